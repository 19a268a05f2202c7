//! Curve25519's fields against big integers, and both curves' lanes against single operations.

use super::{Clamped, CurvePoint, Edwards, EdwardsGroup, Encoded, Equation, point_bytes, read_u};
use crate::curves::{Curve, Point, Scalar, SecretPoint, fields::Fields, named::CURVE25519, open};
use crate::curves::{Params, Xy, moduli::Curve448, named::CURVE448};
use crate::fault::Fault;
use crate::field::arch;
use crate::field::prime::{Folded, Portable, Prime, PrimeField, Small, Unsaturated, Words, laws};
use crate::field::prime::{Golden, Modulus};
use crate::field::{Field, Serial, Uint};
use crate::point::{Coordinates, twisted::Twisted};
use crate::testing::{Eight, Seeded, big};

#[derive(Clone, Copy)]
struct P;

impl Prime for P {
    const HEX: &'static str = "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed";
}

/// Random operands never reach the wraps, so these are the ends of what an element may be.
fn check_extremes(words: impl Words) {
    const MAX: u64 = u64::MAX;
    let (f, p) = (Folded::<P, _>::new(words), big(&P::P));
    laws::check(&f, &P::P, 256, 250);
    let lows = [0, 1, 18, 19, 37, 38, 2047, MAX - 38, MAX - 37, MAX - 19, MAX - 18, MAX];
    let tops = [MAX >> 1, (1 << 63) + 38, MAX].map(|top| [MAX, MAX, top]);
    let highs = [&[[0, 0, 0], [0, 0, 1 << 63]][..], &tops].concat();
    let elements: Vec<_> = highs.iter().flat_map(|&[b, c, d]| lows.map(|a| [a, b, c, d])).collect();
    let is_settled = |a: &[u64; 4]| a[3] <= (1 << 63) + 38;
    let (value, k) =
        (|a: &[u64; 4]| big(&Uint::from_words(a)), Small { word: 121_666, element: f.zero() });
    for (a, b) in elements.iter().flat_map(|a| elements.iter().map(move |b| (a, b))) {
        let (x, y) = (value(a), value(b));
        let (sum, difference) = (&x + &y, &x + 4u8 * &p - &y);
        let settled = [
            (f.add(a, b), sum.clone()),
            (f.sub(a, b), difference.clone()),
            (f.mul(a, b), &x * &y),
            (f.square(a), &x * &x),
        ];
        assert!(settled.iter().all(|(found, _)| is_settled(found)));
        let mut cases = settled.to_vec();
        if is_settled(a) && is_settled(b) {
            cases.extend([(f.add_loose(a, b), sum), (f.sub_loose(a, b), difference)]);
        }
        cases.push((f.mul_and_add_multiple([a, b], a, &k, b)[1], &x + k.word * &y));
        for (found, expected) in cases {
            assert_eq!(big(&f.integer(&found)), expected % &p, "{a:x?} {b:x?}");
        }
    }
}

#[test]
fn folded_fields_agree_with_big_integers() {
    assert_eq!(P::P, CURVE25519.params.modulus);
    check_extremes(Portable);
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = arch::adx::Adx::new(arch::Kernels::detect()) {
        check_extremes(adx);
    }
}

/// On the fields with the fewest spare bits, whose debug assertions check every operand's bounds.
fn check_lanes<F: PrimeField + Serial + Copy>(params: &Params, f: F) {
    let alone = Edwards::new(params, 6, Fields::alone(f, &[]));
    let both =
        Edwards::new(params, 6, Fields { serial: f, lanes: Some(Eight(f)), kernels: vec![] });
    compare(&alone, &both);
}

/// With a point T of order h, the key a·G + i·T and the R = r·G + j·T make s = r + k·a true just where
/// h divides j + k·i, and always true times the cofactor.
fn check_equations(group: &dyn EdwardsGroup, scalars: &[Scalar], ys: &[Uint]) {
    let (params, order) = (group.params(), group.order());
    let (modulus, h) = (Modulus::new(&params.modulus), params.h.0[0] as usize);
    let (f, with_y) = (modulus.field(), |y: &Uint| Encoded::new(y, point_bytes(params)));
    let c = Twisted::new(modulus.field(), [&params.a, &params.b], &params.modulus);
    let import = |CurvePoint(xy)| c.point_at(&[f.element(&xy.x), f.element(&xy.y)]);
    let y = if h == 8 {
        "5fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826"
    } else {
        "0"
    };
    let torsion = import(group.decode_vartime(&with_y(&Uint::from_hex(y))).unwrap());
    let encode = |k: Scalar, count: usize| {
        let start = import(group.public_points(&[k])[0]);
        let sum = (0..count).fold(start, |sum, _| c.add(&sum, &torsion));
        let [x, y] = c.xy(&sum, &f.invert(&sum[2])).map(|a| f.integer(&a));
        CurvePoint(Xy { x, y }).encode(params)
    };
    let (mut seeded, mut cases) = (Seeded(8), Vec::new());
    for case in 0..h * h {
        let [a, r, special] = [1, 5, 7].map(|step| scalars[step * case % scalars.len()]);
        let random = order.reduce(&seeded.uniform(order.bits()), order.bits());
        let (k, i, is_false) =
            (if case % 3 == 0 { special } else { random }, case % h, case % 7 == 6);
        // Every other R cancels the key's torsion.
        let twist = k.integer().0[0] as usize % h * i;
        let j = if (case / h).is_multiple_of(2) { (h * h - twist) % h } else { case / h };
        let s = order.add(&r, &order.mul(&k, &a));
        let s = if is_false { order.add(&s, &Scalar::ONE) } else { s };
        let verdicts = [(j + twist).is_multiple_of(h) && !is_false, !is_false];
        cases.push((encode(a, i), encode(r, j), s.declassify(), k.declassify(), verdicts.map(Ok)));
    }
    // Among them come keys and Rs that are off the curve.
    let off_curve = ys.iter().map(with_y).filter(|bytes| group.decode_vartime(bytes).is_err());
    for (i, bytes) in off_curve.take(4).enumerate() {
        let mut case = cases[5 * i];
        match i % 2 {
            0 => (case.0, case.4) = (bytes, [Err(Fault::PointOffCurve); 2]),
            _ => (case.1, case.4) = (bytes, [Ok(false); 2]),
        }
        cases.insert(5 * i, case);
    }
    let equations: Vec<_> =
        cases.iter().map(|(key, r, s, k, _)| Equation { key, r, s: *s, k: *k }).collect();
    for cofactored in [false, true] {
        let expected: Vec<_> = cases.iter().map(|case| case.4[usize::from(cofactored)]).collect();
        for size in [1, 35] {
            let found =
                equations.chunks(size).flat_map(|some| group.verify_vartime(some, cofactored));
            assert_eq!(Vec::from_iter(found), expected);
        }
        for (equation, expected) in equations.iter().zip(expected).step_by(9) {
            let table = group.decode_vartime(equation.key).map(|key| group.prepare_vartime(&key));
            let found =
                table.map(|table| group.verify_prepared_vartime(equation, &table, cofactored));
            assert_eq!(found, expected);
        }
    }
}

/// Holds batches and single operations on `other` to those on `plain`.
fn compare(plain: &dyn Curve, other: &dyn Curve) {
    let [alone, both] = [plain, other].map(|curve| curve.edwards().unwrap());
    let (params, order, mut seeded) = (alone.params(), alone.order(), Seeded(25519));
    let scalars: Vec<Scalar> =
        seeded.below(&params.n, 5).iter().map(|k| order.reduce(k, order.bits())).collect();
    let encode =
        |points: Vec<CurvePoint>| Vec::from_iter(points.iter().map(|p| p.encode(params).to_vec()));
    let expected = encode(alone.public_points(&scalars));
    assert_eq!(encode(both.public_points(&scalars)), expected);
    assert!(scalars.iter().flat_map(|k| encode(both.public_points(&[*k]))).eq(expected.clone()));

    // Random encodings, most of which have a torsion part, and the small ones 0 and 1.
    let random = (0..40).map(|_| seeded.uniform(params.field_bits()));
    let numbers: Vec<_> = [Uint::ZERO, Uint::ONE].into_iter().chain(random).collect();
    check_equations(both, &scalars, &numbers);

    let bytes = Vec::from_iter(numbers.iter().map(|number| super::write_u(params, number)));
    let secrets: Vec<_> = bytes.iter().rev().map(|bytes| Clamped::new(params, bytes)).collect();
    let u: Vec<_> = bytes.iter().map(|bytes| read_u(params, bytes).unwrap()).collect();
    assert_eq!(both.mul_u(&secrets, &u), alone.mul_u(&secrets, &u));
    let base = Uint::from_word(if *params == CURVE448.params { 5 } else { 9 });
    assert_eq!([both.public_u(&secrets[0])], *alone.mul_u(&secrets[..1], &[base]));

    let publish = |points: Vec<SecretPoint>| Vec::from_iter(points.iter().map(|p| p.declassify()));
    let (points, squares) =
        (alone.mul_base(&scalars), Vec::from_iter(scalars.iter().map(|k| order.mul(k, k))));
    let expected: Vec<Option<Point>> = publish(alone.mul_base(&squares));
    assert_eq!(publish(alone.mul(&scalars, &points)), expected);
    assert_eq!(publish(both.mul(&scalars, &points)), expected);
}

#[test]
fn lanes_agree_with_single_operations() {
    check_lanes(&CURVE25519.params, Folded::<P, _>::new(Portable));
    check_lanes(&CURVE25519.params, Unsaturated::<P, 9>::FIELD);
    check_lanes(&CURVE448.params, Golden::<Curve448, _>::new(Portable));
    check_lanes(&CURVE448.params, Unsaturated::<Curve448, 16>::FIELD);
}

#[test]
fn every_kernel_agrees_with_the_portable_one() {
    for curve in [&CURVE25519, &CURVE448] {
        // A build may lack the curve.
        let Some(plain) = open(curve.number, arch::Kernels::PORTABLE, None) else { continue };
        for kernels in arch::Kernels::each() {
            compare(&*plain, &*open(curve.number, kernels, None).unwrap());
        }
    }
}
