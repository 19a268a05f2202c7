//! Curve25519's fields against big integers, and both curves' lanes against single operations.

use super::{Clamped, Edwards, point_bytes, read_u};
use crate::curves::{Curve, Point, Scalar, SecretPoint, fields::Fields, named::CURVE25519, open};
use crate::curves::{Params, moduli::Curve448, named::CURVE448};
use crate::field::arch;
use crate::field::prime::Golden;
use crate::field::prime::{Folded, Portable, Prime, PrimeField, Small, Unsaturated, Words, laws};
use crate::field::{Field, Serial, Uint};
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

/// Holds batches and single operations on `other` to those on `plain`.
fn compare(plain: &dyn Curve, other: &dyn Curve) {
    let [alone, both] = [plain, other].map(|curve| curve.edwards().unwrap());
    let (params, order, mut seeded) = (alone.params(), alone.order(), Seeded(25519));
    let scalars: Vec<Scalar> =
        seeded.below(&params.n, 5).iter().map(|k| order.reduce(k, order.bits())).collect();
    let encode = |points: Vec<super::CurvePoint>| {
        Vec::from_iter(points.iter().map(|p| p.encode(params).to_vec()))
    };
    let expected = encode(alone.public_points(&scalars));
    assert_eq!(encode(both.public_points(&scalars)), expected);
    assert!(scalars.iter().flat_map(|k| encode(both.public_points(&[*k]))).eq(expected.clone()));

    // Random encodings, most of which have a torsion part, and the small ones 0 and 1.
    let random = (0..40).map(|_| seeded.uniform(params.field_bits()));
    let numbers: Vec<_> = [Uint::ZERO, Uint::ONE].into_iter().chain(random).collect();
    let decode = |y: &Uint| alone.decode_vartime(&y.to_le_bytes()[..point_bytes(params)]).ok();
    let keys: Vec<_> = numbers.iter().filter_map(decode).collect();
    let scalar = |i: usize| scalars[i % scalars.len()].declassify();
    let uv: Vec<_> = (0..keys.len()).map(|i| [scalar(i), scalar(3 * i + 2)]).collect();
    let expected = encode(alone.differences_vartime(&uv, &keys));
    assert_eq!(encode(both.differences_vartime(&uv, &keys)), expected);
    let prepared = |(uv, key)| both.prepared_difference_vartime(uv, &both.prepare_vartime(key));
    assert_eq!(encode(uv.iter().zip(&keys).take(4).filter_map(prepared).collect()), expected[..4]);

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
