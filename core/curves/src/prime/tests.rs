//! The prime curves' fields against big integers, and their groups against the affine law.

use crate::curves::fields::{FieldUser, Fields};
use crate::curves::tests::check_group;
use crate::curves::{Family, Params, Tuned, Xy, moduli, named, open};
use crate::fault::Fault;
use crate::field::arch::Kernels;
use crate::field::prime::{Modulus, PrimeField, laws};
use crate::field::{Lanes, Serial, Uint};
use crate::mul::glv;
use crate::testing::{Eight, Plain, Seeded, big, uint};

/// The affine group law on big integers. `None` is infinity.
struct Model<'a>(&'a Params);

impl Model<'_> {
    fn add(&self, p: Option<Xy>, q: Option<Xy>) -> Option<Xy> {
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
        Some(Xy { x: uint(&x), y: uint(&y) })
    }

    /// 0·G, 1·G, …, (count − 1)·G.
    fn multiples(&self, count: usize) -> Vec<Option<Xy>> {
        let next = |p: &Option<Xy>| Some(self.add(*p, Some(self.0.generator)));
        core::iter::successors(Some(None), next).take(count).collect()
    }
}

fn prime_curves() -> impl Iterator<Item = &'static named::Named> {
    named::ALL.into_iter().filter(|curve| curve.params.family == Family::Prime)
}

/// Each curve of this build, on each of these sets of kernels.
fn tuned_curves(sets: &[Kernels]) -> impl Iterator<Item = Tuned> {
    prime_curves().flat_map(|curve| sets.iter().flat_map(|&set| open(curve.number, set, None)))
}

/// Checks the fields that it is given. With `NARROW` those are WebAssembly's.
struct Laws<const NARROW: bool>(Uint);

impl<const NARROW: bool> FieldUser for Laws<NARROW> {
    type Output = ();
    const NARROW: bool = NARROW;
    const PAIRED_BITS: usize = 0;

    fn prime<F: PrimeField + Serial, L: PrimeField + Lanes>(self, fields: Fields<F, L>) {
        let (p, bits) = (&self.0, self.0.bits_vartime());
        let shift = match fields.kernels[0] {
            "avx512-ifma-pairs" => (bits + 4).next_multiple_of(52),
            _ if NARROW => (bits + 4).next_multiple_of(29),
            _ => bits.next_multiple_of(64),
        };
        assert_eq!(fields.kernels[0] == "simd128", NARROW && cfg!(simd128_kernels));
        laws::check(&fields.serial, p, shift, 250);
        if let Some(lanes) = fields.lanes {
            let limb_bits = if L::WIDTH == 8 { 52 } else { 29 };
            laws::check(&lanes, p, (bits + 4).next_multiple_of(limb_bits), 60);
        }
    }

    fn binary<F, L>(self, _: Fields<F, L>) {}
}

#[test]
fn fields_agree_with_big_integers() {
    let best = Kernels::detect();
    for curve in prime_curves().chain([&named::CURVE25519, &named::CURVE448]) {
        moduli::with_fields(curve.number, best, Laws::<true>(curve.params.modulus));
        for kernels in Kernels::each() {
            moduli::with_fields(curve.number, kernels, Laws::<false>(curve.params.modulus));
        }
    }
}

#[cfg(any(feature = "p256", feature = "all-curves"))]
#[test]
fn the_more_general_reductions_serve_p256_too() {
    use crate::field::prime::reduction::{Friendly, General, Montgomery};
    use crate::field::prime::{Portable, Prime, Saturated};
    use moduli::P256;
    laws::check(&Saturated::<P256, Montgomery<General>, _, 4>::new(Portable), &P256::P, 256, 100);
    laws::check(&Saturated::<P256, Montgomery<Friendly>, _, 4>::new(Portable), &P256::P, 256, 100);
    laws::check(&Modulus::new(&P256::P).field(), &P256::P, 256, 100);
}

#[test]
fn scalars_near_zero_and_the_order() {
    for curve in tuned_curves(&[Kernels::detect(), Kernels::PORTABLE]) {
        let group = Plain::of(&*curve);
        let params = group.params();
        let small = Model(params).multiples(65);
        let (scalars, expected): (Vec<_>, Vec<_>) = (1..=64)
            .flat_map(|k| {
                let (point, k) = (small[k].unwrap(), Uint::from_word(k as u64));
                let opposite = Xy { x: point.x, y: params.modulus.wrapping_sub(&point.y) };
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
    for curve in tuned_curves(&Kernels::each()) {
        let group = Plain::of(&*curve);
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
    for curve in tuned_curves(&Kernels::each()) {
        let group = Plain::of(&*curve);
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
            group.check_sum([u, v], (&q, &table), expected);
        }
    }
}

#[test]
fn the_endomorphism_splits_scalars_in_halves() {
    let (map, n) = (&glv::SECP256K1, Modulus::new(&named::SECP256K1.params.n));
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
fn tiny_curve(p: u64, a: u64, above_p: bool) -> (Params, Vec<Xy>) {
    let found = (1..p).find_map(|b| {
        let pairs = (0..p).flat_map(|x| (0..p).map(move |y| [x, y]));
        let on_curve = pairs.filter(|[x, y]| y * y % p == (x * x * x + a * x + b) % p);
        let points: Vec<_> =
            on_curve.map(|xy| xy.map(Uint::from_word)).map(|[x, y]| Xy { x, y }).collect();
        let n = points.len() as u64 + 1;
        let smooth = !(4 * a * a * a + 27 * b * b).is_multiple_of(p);
        (smooth && (n > p) == above_p && (2..n).all(|d| !n.is_multiple_of(d))).then(|| {
            let [modulus, a, b, n, h] = [p, a, b, n, 1].map(Uint::from_word);
            (
                Params {
                    family: Family::Prime,
                    modulus,
                    a,
                    b,
                    generator: points[0],
                    n,
                    h,
                    excludes_minus_one: false,
                },
                points,
            )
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
        let (f, word) = (modulus.field(), |k: usize| Uint::from_word(k as u64));
        let scalars: Vec<_> = (0..n).map(word).collect();
        for window in 2..=6 {
            let curve = super::curve(&params, window, None, Fields::alone(f, &[]));
            assert_eq!(Plain::of(&curve).any_base_multiples(&scalars), multiples);
        }

        let fields = Fields { serial: f, lanes: Some(Eight(f)), kernels: vec![] };
        let curve = super::curve(&params, 4, None, fields);
        let (group, q) = (Plain::of(&curve), multiples[5].unwrap());
        check_group(group, &multiples);
        let table = group.prepare_vartime(&q);
        for (u, v) in (0..n).flat_map(|u| (0..n).map(move |v| (u, v))) {
            group.check_sum([word(u), word(v)], (&q, &table), multiples[(u + 5 * v) % n]);
        }

        for (x, y) in (0..=p).flat_map(|x| (0..=p).map(move |y| (x, y))) {
            let point = Xy { x: Uint::from_word(x), y: Uint::from_word(y) };
            let fault = if x == p || y == p { Fault::PointUnreduced } else { Fault::PointOffCurve };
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

/// The lanes of a full-size curve, on any CPU.
#[test]
fn lanes_agree_with_single_operations() {
    for (curve, map) in [(named::P224, None), (named::SECP256K1, Some(&glv::SECP256K1))] {
        let (params, modulus) = (&curve.params, Modulus::new(&curve.params.modulus));
        let f = modulus.field();
        let alone = super::curve(params, 5, map, Fields::alone(f, &[]));
        let both = super::curve(
            params,
            5,
            map,
            Fields { serial: f, lanes: Some(Eight(f)), kernels: vec![] },
        );
        let (alone, both) = (Plain::of(&alone), Plain::of(&both));
        let scalars = Seeded(8).below(&params.n, 4);
        let expected = alone.any_base_multiples(&scalars);
        assert_eq!(both.any_base_multiples(&scalars), expected);
        assert!(scalars.iter().flat_map(|k| both.any_base_multiples(&[*k])).eq(expected.clone()));
        assert_eq!(both.mul(&scalars, &vec![params.generator; scalars.len()]), expected);
    }
}
