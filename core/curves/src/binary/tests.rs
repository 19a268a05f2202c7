//! The binary curves' groups against the affine law.

use super::blinding::Blinding;
use super::methods::{BinaryMethods, Method};
use crate::curves::fields::{FieldUser, Fields};
use crate::curves::tests::check_group;
use crate::curves::{Family, Params, Tuned, Xy, engine::Methods, moduli, named, open};
use crate::fault::Fault;
use crate::field::binary::BinaryField;
use crate::field::binary::laws::Model;
use crate::field::{Field, Serial, Uint, arch::Kernels};
use crate::mul::tau::{Digits, Tau};
use crate::testing::{Eight, Plain, Seeded};

/// a·b/c in some field, whose type is hidden so that the tests are compiled once.
type Ratio = Box<dyn Fn(&Uint, &Uint, &Uint) -> Uint>;

fn ratio_in<F: Serial + 'static>(f: F) -> Ratio {
    Box::new(move |a, b, c| {
        let product = f.mul(&f.element(a), &f.element(b));
        f.integer(&if *c == Uint::ONE {
            product
        } else {
            f.mul(&product, &f.invert(&f.element(c)))
        })
    })
}

struct TunedRatio;

impl FieldUser for TunedRatio {
    type Output = Ratio;

    fn prime<F, L>(self, _: Fields<F, L>) -> Ratio {
        unreachable!()
    }

    fn binary<F: Serial + 'static, L>(self, fields: Fields<F, L>) -> Ratio {
        ratio_in(fields.serial)
    }
}

fn xor(terms: &[Uint]) -> Uint {
    Uint(core::array::from_fn(|i| terms.iter().fold(0, |sum, term| sum ^ term.0[i])))
}

/// The affine group law. `None` is infinity.
struct Law {
    ratio: Ratio,
    a: Uint,
}

impl Law {
    fn over(field: Model, a: Uint) -> Self {
        Self { ratio: ratio_in(field), a }
    }

    fn add(&self, p: Option<Xy>, q: Option<Xy>) -> Option<Xy> {
        let (Some(p), Some(q)) = (p, q) else {
            return p.or(q);
        };
        if p.x == q.x && (p != q || p.x == Uint::ZERO) {
            return None;
        }
        let (ratio, one) = (&self.ratio, &Uint::ONE);
        let slope = if p == q {
            xor(&[p.x, ratio(&p.y, one, &p.x)])
        } else {
            ratio(&xor(&[p.y, q.y]), one, &xor(&[p.x, q.x]))
        };
        let x = xor(&[ratio(&slope, &slope, one), slope, p.x, q.x, self.a]);
        let y = xor(&[ratio(&slope, &xor(&[p.x, x]), one), x, p.y]);
        Some(Xy { x, y })
    }

    /// 0·P, 1·P, …, (count − 1)·P.
    fn multiples(&self, p: Xy, count: usize) -> Vec<Option<Xy>> {
        core::iter::successors(Some(None), |sum| Some(self.add(*sum, Some(p))))
            .take(count)
            .collect()
    }

    fn multiply(&self, k: &Uint, p: Xy) -> Option<Xy> {
        let step = |sum, i| self.add(self.add(sum, sum), k.bit(i).declassify().then_some(p));
        (0..k.bits_vartime()).rev().fold(None, step)
    }
}

fn negate(p: Xy) -> Xy {
    Xy { x: p.x, y: xor(&[p.x, p.y]) }
}

fn word(k: usize) -> Uint {
    Uint::from_word(k as u64)
}

/// Checks these groups, all of one curve and the fastest first.
fn check_named(groups: &[Tuned], ratio: Ratio) {
    let params = Plain::of(&*groups[0]).params();
    let law = Law { ratio, a: params.a };
    let mut random = Seeded(31).below(&params.n, 4).split_off(5);
    random.retain(|k| *k != Uint::ZERO);
    let q = law.multiply(&random[2], params.generator).unwrap();

    // Every scalar within 64 of 0 and of n, and some others.
    let small = || (1..=64).map(word);
    let scalars: Vec<_> =
        (small().chain(small().map(|k| params.n.wrapping_sub(&k)))).chain(random.clone()).collect();
    let [of_g, of_q] = [params.generator, q].map(|p| {
        let mut points: Vec<_> = law.multiples(p, 65).into_iter().flatten().collect();
        points.extend(points.clone().iter().map(|p| negate(*p)));
        points.extend(random.iter().flat_map(|k| law.multiply(k, p)));
        points
    });

    // (0, √b) has order 2. With cofactor 4, a = 0 and b = 1, so (1, 0) has order 4.
    let root = Model(params.modulus).sqrt(&params.b);
    let [x, y] = if params.h == word(2) { [Uint::ZERO, root] } else { [Uint::ONE, Uint::ZERO] };
    let torsion = law.multiples(Xy { x, y }, params.h.0[0] as usize + 1);
    assert_eq!(torsion.last(), Some(&None));
    let good = || [None].into_iter().chain(of_q[..12].iter().copied().map(Some));
    let outside: Vec<_> = (torsion.iter().flatten())
        .flat_map(|t| good().flat_map(|p| law.add(Some(*t), p)))
        .collect();

    for (rank, group) in groups.iter().map(|curve| Plain::of(&**curve)).enumerate() {
        // The slower kernels run the same methods, so they take a sample.
        let stride = if rank == 0 { 1 } else { 13 };
        let xs: Vec<_> = of_q.iter().map(|p| p.x).collect();
        if rank == 0 {
            assert_eq!(group.mul_base(&scalars), of_g);
            assert_eq!(group.mul_x(&scalars, &vec![q; scalars.len()]), xs);
        }
        let table = group.prepare_vartime(&q);
        assert!(table.len() <= 256_000);
        for (i, k) in scalars.iter().enumerate().rev().step_by(stride) {
            assert_eq!(group.mul_base(&[*k]), [of_g[i]]);
            assert_eq!(group.mul_x(&[*k], &[q]), [xs[i]]);
            assert_eq!(group.check(&of_q[i]), Ok(()));
            assert_eq!(group.decompress(&xs[i], group.y_bit(&of_q[i])), Ok(of_q[i]));
            assert_eq!(group.sum_vartime(k, k, &q), law.add(Some(of_g[i]), Some(of_q[i])));
        }

        let (v, vq) = (random[3], Some(of_q[128 + 3]));
        let vd = group.order().mul(&v, &random[2]);
        group.check_sum([Uint::ZERO, v], (&q, &table), vq);
        group.check_sum([vd, Uint::ZERO], (&q, &table), vq);
        group.check_sum([vd, v], (&q, &table), law.add(vq, vq));
        group.check_sum([group.order().negate(&vd), v], (&q, &table), None);
        let claim = [vd, Uint::ZERO, group.order().reduce(&vq.unwrap().x, params.field_bits())];
        assert!(!group.verify_prepared_vartime(&claim, &table[1..]));

        for point in &outside {
            assert_eq!(group.check(point), Err(Fault::PointOutsideSubgroup));
            for bit in [false, true] {
                assert_eq!(group.decompress(&point.x, bit), Err(Fault::PointOutsideSubgroup));
            }
        }
        let [x, y] = [q.x, q.y].map(|c| xor(&[c, params.modulus]));
        assert_eq!(group.check(&Xy { x, ..q }), Err(Fault::PointUnreduced));
        assert_eq!(group.check(&Xy { y, ..q }), Err(Fault::PointUnreduced));
        assert_eq!(group.decompress(&x, false), Err(Fault::PointUnreduced));
        assert_eq!(group.check(&Xy { y: of_g[0].y, ..q }), Err(Fault::PointOffCurve));
    }
}

#[test]
fn named_curves_follow_the_affine_law() {
    for curve in named::ALL.into_iter().filter(|curve| curve.params.family == Family::Binary) {
        let groups: Vec<_> = Kernels::each()
            .into_iter()
            .flat_map(|kernels| open(curve.number, kernels, Some(&[7; 32])))
            .collect();
        if !groups.is_empty() {
            check_named(
                &groups,
                moduli::with_fields(curve.number, Kernels::detect(), TunedRatio).unwrap(),
            );
        }
    }
}

/// A curve and all its finite points, if their number is 2 or 4 times a prime.
fn tiny_curve(modulus: usize, a: usize, b: usize) -> Option<(Params, Vec<Xy>)> {
    let (f, [a, b]) = (Model(word(modulus)), [a, b].map(word));
    let mut points = vec![Xy { x: Uint::ZERO, y: f.sqrt(&b) }];
    // With y = xz, the equation is z² + z = x + a + b/x².
    let size = 1 << f.degree();
    let mut roots = vec![Vec::new(); size];
    for z in (0..size).map(word) {
        roots[f.add(&f.square(&z), &z).0[0] as usize].push(z);
    }
    for x in (1..size).map(word) {
        let sum = f.add(&f.add(&x, &a), &f.mul(&b, &f.square(&f.invert(&x))));
        points.extend(roots[sum.0[0] as usize].iter().map(|z| Xy { x, y: f.mul(&x, z) }));
    }
    let h = if a == Uint::ZERO { 4 } else { 2 };
    let n = (points.len() + 1) / h;
    let generator = Law::over(f, a).multiply(&word(h), points[9])?;
    let params = Params {
        family: Family::Binary,
        modulus: f.0,
        a,
        b,
        generator,
        n: word(n),
        h: word(h),
        excludes_minus_one: false,
    };
    (2..n).all(|d| !n.is_multiple_of(d)).then_some((params, points))
}

/// Koblitz curves with a = 1 and a = 0, then others with a = 0, a = 1 and a general a.
fn tiny_curves() -> impl Iterator<Item = (Params, Vec<Xy>)> {
    let random = |modulus, a| (2..).find_map(|b| tiny_curve(modulus, a, b));
    [
        tiny_curve(0x805, 1, 1),
        tiny_curve(0x201b, 0, 1),
        random(0x211, 0),
        random(0x83, 1),
        random(0x83, 7),
    ]
    .into_iter()
    .map(Option::unwrap)
}

#[test]
fn every_scalar_and_point_on_tiny_curves() {
    for (params, points) in tiny_curves() {
        let (field, n) = (Model(params.modulus), params.n.0[0] as usize);
        let multiples = Law::over(field, params.a).multiples(params.generator, n);
        let good: Vec<_> = multiples.iter().flatten().copied().collect();
        let curve = super::curve(&params, Fields::alone(field, &[]), &[1; 32]);
        let group = Plain::of(&curve);
        let scalars: Vec<_> = (1..n).map(word).collect();
        assert_eq!(group.mul_base(&scalars), good);
        // Every scalar, each with another point, and on the smaller curves with every point.
        for offset in 0..if n < 100 { n - 1 } else { 1 } {
            let d = |k: usize| (k + offset) % (n - 1) + 1;
            let keys: Vec<_> = (1..n).map(|k| good[d(k) - 1]).collect();
            let expected: Vec<_> = (1..n).map(|k| good[k * d(k) % n - 1].x).collect();
            assert_eq!(group.mul_x(&scalars, &keys), expected);
        }

        let (q, table) = (good[4], group.prepare_vartime(&good[4]));
        for k in 0..n {
            // By turns a sum that is infinity, a doubling, and any other.
            let u = [5 * (n - k), 5 * k, k * k][k % 3] % n;
            let (sum, [u, v]) = (multiples[(u + 5 * k) % n], [u, k].map(word));
            assert_eq!(group.sum_vartime(&u, &v, &q), sum);
            let r = word(sum.unwrap_or_default().x.0[0] as usize % n);
            assert_eq!(group.verify_prepared_vartime(&[u, v, r], &table), sum.is_some());
        }

        for point in &points {
            let expected =
                if good.contains(point) { Ok(*point) } else { Err(Fault::PointOutsideSubgroup) };
            assert_eq!(group.check(point).map(|()| *point), expected);
            assert_eq!(group.decompress(&point.x, group.y_bit(point)), expected);
        }
        for x in (0..128).map(word) {
            let on_curve: Vec<_> = points.iter().filter(|point| point.x == x).collect();
            assert_eq!(
                group.decompress(&x, true) == Err(Fault::PointOffCurve),
                on_curve.is_empty()
            );
            for point in (0..128).map(|y| Xy { x, y: word(y) }) {
                assert_eq!(
                    group.check(&point) != Err(Fault::PointOffCurve),
                    on_curve.contains(&&point)
                );
            }
        }
    }
}

/// The formulas and methods that a named curve only reaches in lanes or by rare chance.
#[test]
fn every_sum_on_tiny_curves() {
    for (params, _) in tiny_curves() {
        let (field, n) = (Model(params.modulus), params.n.0[0] as usize);
        let multiples = Law::over(field, params.a).multiples(params.generator, n);
        let fields = Fields { serial: field, lanes: Some(Eight(field)), kernels: vec![] };
        let curve = super::curve(&params, fields, &[1; 32]);
        let (group, g) = (Plain::of(&curve), params.generator);
        check_group(group, &multiples);
        let table = group.prepare_vartime(&g);
        for i in 0..n {
            let u = [n - i, i, i * i][i % 3] % n;
            group.check_sum([word(u), word(i)], (&g, &table), multiples[(u + i) % n]);
        }
    }
}

#[test]
fn the_multiples_of_every_naf_width_are_what_their_digits_stand_for() {
    // The Koblitz curves over GF(2^17) and GF(2^19), through any point of large order.
    for (modulus, a) in [(0x2_0009, 1), (0x8_0027, 0)] {
        let (field, a) = (Model(word(modulus)), word(a));
        let (law, tau) = (Law::over(field, a), Tau::new(field.degree(), a.0[0]));
        let sum = |x: &Uint| field.add(&field.add(x, &a), &field.square(&field.invert(x)));
        let x = (2..).map(word).find(|x| !field.trace(&sum(x)).declassify()).unwrap();
        let generator = law
            .multiply(&word(4), Xy { x, y: field.mul(&x, &field.half_trace(&sum(&x))) })
            .unwrap();
        let params = Params { modulus: field.0, a, generator, ..named::K163.params };
        let m = BinaryMethods::new(field, &params, Method::Frobenius(tau.clone(), 4), &[1; 32]);
        let image = Xy { x: field.square(&generator.x), y: field.square(&generator.y) };
        let times = |r: i64, p| {
            law.multiply(&Uint::from_word(r.unsigned_abs()), if r < 0 { negate(p) } else { p })
        };
        for digits in (2..=12).map(Digits::new) {
            for (i, multiple) in tau
                .naf_multiples_vartime(&m.curve, &m.import(&[generator]), &digits)
                .iter()
                .enumerate()
            {
                let ([r0, r1], [x, y]) =
                    (tau.representative(&digits, 2 * i as i16 + 1), m.curve.xy(multiple));
                assert_eq!(Some(Xy { x, y }), law.add(times(r0, generator), times(r1, image)));
            }
        }
    }
}

#[test]
fn blinding_factors_are_fresh_and_follow_the_seed() {
    let field = Model(named::K163.params.modulus);
    let mut drawn = Vec::new();
    for (seed, user) in [([1; 32], 1), ([1; 32], 4), ([2; 32], 1)] {
        let blinding = Blinding::new(&seed, user);
        drawn.extend([blinding.draw(&field), blinding.draw(&field)]);
        drawn.extend(blinding.draw(&Eight(field)));
    }
    for (i, factor) in drawn.iter().enumerate() {
        assert!(factor.bits_vartime() == 163 && !drawn[..i].contains(factor));
    }
}
