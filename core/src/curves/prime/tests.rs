//! The prime curves' fields against big integers, and their groups against the affine law.

use super::*;
use crate::curves::{Claim, Family, Group, Params, Point, PointFault};
use crate::field::Secrecy;
use crate::field::prime::{Modulus, Portable, laws};
use crate::mul::booth_table::{BoothTable, Shape};
use crate::point::Coordinates;
use crate::testing::{Seeded, big, check_sum, uint};

/// The affine group law on big integers. `None` is infinity.
struct Model<'a>(&'a Params);

impl Model<'_> {
    fn add(&self, p: Option<Point>, q: Option<Point>) -> Option<Point> {
        let (Some(p), Some(q)) = (p, q) else {
            return p.or(q);
        };
        let [x1, y1, x2, y2, m] = [&p.x, &p.y, &q.x, &q.y, &self.0.modulus].map(big);
        let slope = if p == q {
            (3u8 * &x1 * &x1 + big(&self.0.a)) * (2u8 * &y1).modinv(&m)?
        } else {
            (y2 + &m - &y1) * (&x2 + &m - &x1).modinv(&m)?
        };
        let x = (&slope * &slope + 2u8 * &m - &x1 - x2) % &m;
        let y = (slope * (x1 + &m - &x) + &m - y1) % &m;
        Some(Point { x: uint(&x), y: uint(&y) })
    }

    /// 0·G, 1·G, …, (count − 1)·G.
    fn multiples(&self, count: usize) -> Vec<Option<Point>> {
        let next = |p: &Option<Point>| Some(self.add(*p, Some(self.0.generator)));
        core::iter::successors(Some(None), next).take(count).collect()
    }
}

fn prime_curves() -> impl Iterator<Item = &'static named::Named> {
    named::ALL.into_iter().filter(|curve| curve.family == Family::Prime)
}

/// Each curve of this build, on the best kernels and on the portable ones.
fn tuned_curves() -> impl Iterator<Item = Tuned> {
    prime_curves()
        .flat_map(|curve| {
            [Kernels::detect(), Kernels::PORTABLE].map(|kernels| open(curve.index(), kernels))
        })
        .flatten()
}

/// Checks the field of `P` in every representation that this CPU runs.
#[allow(dead_code, reason = "a build may have no prime curve")]
pub fn check_fields<P: Fields>() {
    assert_eq!(P::PAIRS.is_some(), cfg!(simd128_kernels));
    let shift = |width| (P::BITS + 4).next_multiple_of(width);
    laws::check(&P::saturated(Portable), &P::P, P::BITS.next_multiple_of(64), 300);
    laws::check(&P::unsaturated(), &P::P, shift(29), 200);
    #[cfg(target_arch = "x86_64")]
    {
        let kernels = Kernels::detect();
        if let Some(adx) = crate::field::arch::adx::Adx::new(kernels) {
            laws::check(&P::saturated(adx), &P::P, P::BITS.next_multiple_of(64), 300);
        }
        if let (Some(paired), Some(eightfold)) = (P::paired(kernels), P::eightfold(kernels)) {
            laws::check(&paired, &P::P, shift(52), 200);
            laws::check(&eightfold, &P::P, shift(52), 60);
        }
    }
}

#[cfg(feature = "p256")]
#[test]
fn the_more_general_reductions_serve_p256_too() {
    use crate::field::prime::reduction::{Friendly, General, Montgomery};
    use crate::field::prime::{Prime, Saturated};
    use primes::P256;
    laws::check(&Saturated::<P256, Montgomery<General>, _, 4>::new(Portable), &P256::P, 256, 100);
    laws::check(&Saturated::<P256, Montgomery<Friendly>, _, 4>::new(Portable), &P256::P, 256, 100);
    laws::check(&Modulus::new(&P256::P).field(), &P256::P, 256, 100);
}

#[test]
fn scalars_near_zero_and_the_order() {
    for group in tuned_curves() {
        let params = group.params();
        let small = Model(params).multiples(65);
        let (scalars, expected): (Vec<_>, Vec<_>) = (1..=64)
            .flat_map(|k| {
                let (point, k) = (small[k].unwrap(), Uint::from_word(k as u64));
                let opposite = Point { x: point.x, y: params.modulus.wrapping_sub(&point.y) };
                [(k, point), (params.n.wrapping_sub(&k), opposite)]
            })
            .unzip();
        let xs: Vec<_> = expected.iter().map(|point| point.x).collect();
        // Two at a time stay out of the lanes.
        for size in [2, 127] {
            let bases: Vec<_> = scalars.chunks(size).flat_map(|k| group.mul_base(k)).collect();
            assert_eq!(bases, expected);
            let generators = |k: &[Uint]| vec![params.generator; k.len()];
            let products: Vec<_> =
                scalars.chunks(size).flat_map(|k| group.mul_x(k, &generators(k))).collect();
            assert_eq!(products, xs);
        }
    }
}

/// For k = n − 2(n mod 2^j), the digits below j and those from j on add up to the same point, if
/// the digits part there: at the table's highest rows, or between two halves of the lanes.
#[test]
fn scalars_whose_parts_meet() {
    for group in tuned_curves() {
        let (params, bits) = (group.params(), group.order().bits());
        let n = big(&params.n);
        let scalars: Vec<_> = (1..bits)
            .filter(|&j| j + 8 > bits || j % 20 == 0 && j.abs_diff(bits / 2) < 30)
            .map(|j| uint(&(2u8 * (&n >> j << j) % &n)))
            .collect();
        for (k, point) in scalars.iter().zip(group.mul_base(&scalars)) {
            assert_eq!(group.mul_base(&[*k]), [point]);
            assert_eq!(group.sum_vartime(k, &Uint::ZERO, &params.generator), Some(point));
        }
    }
}

#[test]
fn the_methods_agree_on_large_scalars() {
    for group in tuned_curves() {
        let (params, n) = (group.params(), group.order());
        let mut scalars = Seeded(5).below(&params.n, 6)[4..].to_vec();
        scalars.retain(|k| *k != Uint::ZERO);
        let points = group.mul_base(&scalars);
        let (d, q) = (scalars[3], points[3]);
        let table = group.prepare_vartime(&q);
        assert!(table.len() <= 256_000);
        let shared = group.mul_x(&scalars, &vec![q; scalars.len()]);
        for ((k, point), shared) in scalars.iter().zip(&points).zip(shared) {
            assert_eq!(group.mul_base(&[*k]), [*point]);
            assert_eq!(group.mul_x(&[d], &[*point]), [shared]);
            assert_eq!(group.check(point), Ok(()));
            assert_eq!(group.decompress(&point.x, group.y_bit(point)), Ok(*point));
            assert_eq!(group.sum_vartime(k, &Uint::ZERO, &q), Some(*point));
        }
        let (v, vd) = (scalars[4], n.mul(&scalars[4], &d));
        let vq = Some(group.mul_base(&[vd])[0]);
        let sums = [
            (Uint::ZERO, vq),
            (vd, Model(params).add(vq, vq)),
            (n.negate(&vd), None),
            (d, Model(params).add(Some(q), vq)),
        ];
        for (u, expected) in sums {
            check_sum(&*group, [u, v], (&q, &table), expected);
        }
    }
}

#[test]
fn the_endomorphism_splits_scalars_in_halves() {
    let (map, n) = (&SECP256K1_ENDOMORPHISM, Modulus::new(&Uint::from_hex(named::SECP256K1.n)));
    let lambda = n.divide(&map.a[0], &map.b[0]);
    for k in Seeded(6).below(n.value(), 2000) {
        let [k1, k2] = map.split(&k).map(|half| {
            assert!(half.magnitude.bits_vartime() <= map.bits);
            if half.negative.declassify() { n.negate(&half.magnitude) } else { half.magnitude }
        });
        assert_eq!(n.add(&k1, &n.mul(&k2, &lambda)), k);
    }
}

/// The first curve over F_p with this a whose order is a prime on the given side of p, and its points.
fn tiny_curve(p: u64, a: u64, above_p: bool) -> (Params, Vec<Point>) {
    let found = (1..p).find_map(|b| {
        let pairs = (0..p).flat_map(|x| (0..p).map(move |y| [x, y]));
        let on_curve = pairs.filter(|[x, y]| y * y % p == (x * x * x + a * x + b) % p);
        let points: Vec<_> =
            on_curve.map(|xy| xy.map(Uint::from_word)).map(|[x, y]| Point { x, y }).collect();
        let n = points.len() as u64 + 1;
        let smooth = !(4 * a * a * a + 27 * b * b).is_multiple_of(p);
        (smooth && (n > p) == above_p && (2..n).all(|d| !n.is_multiple_of(d))).then(|| {
            let [modulus, a, b, n, h] = [p, a, b, n, 1].map(Uint::from_word);
            (Params { family: Family::Prime, modulus, a, b, generator: points[0], n, h }, points)
        })
    });
    found.expect("such a curve")
}

#[test]
fn every_operation_on_tiny_curves() {
    for (p, a, above_p) in [
        (97, 94, true),
        (67, 64, false),
        (67, 0, true),
        (79, 0, false),
        (73, 2, false),
        (131, 5, true),
    ] {
        let (params, points) = tiny_curve(p, a, above_p);
        let n = points.len() + 1;
        let multiples = Model(&params).multiples(n);
        let modulus = Modulus::new(&params.modulus);
        let field = (modulus.field(), "portable");
        let open = |window| {
            PrimeCurve::new(&params, Tuning { window, endomorphism: None }, field, Some(field))
        };
        let word = |k: usize| Uint::from_word(k as u64);
        let scalars: Vec<_> = (1..n).map(word).collect();
        for window in 2..=6 {
            assert!(
                open(window)
                    .mul_base(&scalars)
                    .into_iter()
                    .map(Some)
                    .eq(multiples[1..].iter().copied())
            );
        }

        let (group, c) = (open(3), multiplier::Multiplier::new(field.0, &params, None));
        for d in 1..n {
            let q = multiples[d].unwrap();
            let expected: Vec<_> = (1..n).map(|k| multiples[k * d % n].unwrap().x).collect();
            assert_eq!(group.mul_x(&scalars, &vec![q; n - 1]), expected);
            for (i, other) in multiples.iter().enumerate() {
                let lift = |point: Option<Point>| {
                    point.map_or(c.curve.infinity(), |point| c.curve.lift(&c.import(&[point])))
                };
                let sum = c.curve.add(&lift(*other), &c.curve.double(&lift(Some(q))));
                let sum = (sum.z != Uint::ZERO).then(|| c.export(&[sum], Secrecy::Public)[0]);
                assert_eq!(sum, multiples[(i + 2 * d) % n]);
            }
        }
        let q = multiples[5].unwrap();
        let table = group.prepare_vartime(&q);
        let rows = BoothTable::new(
            &c.curve,
            &c.import(&[params.generator]),
            Shape { bits: params.n.bits_vartime(), window: 3 },
        );
        for (u, v) in (0..n).flat_map(|u| (0..n).map(move |v| (u, v))) {
            let (sum, u, v) = (multiples[(u + 5 * v) % n], word(u), word(v));
            check_sum(&group, [u, v], (&q, &table), sum);
            // The way that lanes verify.
            let r = sum.unwrap_or_default().x.reduce_once(&params.n);
            assert_eq!(c.hold_vartime(&rows, &[Claim { u, v, r }], &[q]), [sum.is_some()]);
        }

        for (x, y) in (0..=p).flat_map(|x| (0..=p).map(move |y| (x, y))) {
            let point = Point { x: Uint::from_word(x), y: Uint::from_word(y) };
            let fault = if x == p || y == p { PointFault::Unreduced } else { PointFault::OffCurve };
            assert_eq!(
                group.check(&point),
                if points.contains(&point) { Ok(()) } else { Err(fault) }
            );
            assert_eq!(
                group.decompress(&point.x, y % 2 == 1) == Ok(point),
                points.contains(&point)
            );
        }
    }
}
