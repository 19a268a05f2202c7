//! The test that every prime field has to pass, against big integers.

use super::PrimeField;
use crate::field::{Lanes, Uint};
use crate::testing::{Seeded, big, uint};
use num_bigint::BigUint;

/// An operation's name, and what it makes of a and b modulo m.
type Law = (&'static str, fn(&BigUint, &BigUint, &BigUint) -> BigUint);

/// In the order of [`results`].
const LAWS: [Law; 17] = [
    ("add", |a, b, _| a + b),
    ("sub", |a, b, m| a + m - b),
    ("negate", |a, b, m| 2u8 * m - a - b),
    ("half", |a, _, m| a * ((m + 1u8) >> 1)),
    ("mul", |a, b, _| a * b),
    ("square", |a, _, _| a * a),
    ("loose difference", |a, b, m| a + m - b),
    ("loose add", |a, b, _| 2u8 * (a + b)),
    ("loose sub", |_, b, m| 2u8 * (m - b)),
    ("loose mul", |a, b, m| (a + b) * (a + m - b)),
    ("loose square", |a, b, _| (a + b).pow(2)),
    ("first product", |a, b, m| a * b * ((m + 1u8) >> 1)),
    ("second product", |a, b, m| (a + b) * (a + m - b)),
    ("first square", |a, b, _| (a + b).pow(2)),
    ("second square", |a, b, m| (a + m - b).pow(2)),
    ("invert", |a, _, m| a.modinv(m).unwrap_or_default()),
    ("invert_vartime", |a, _, m| a.modinv(m).unwrap_or_default()),
];

/// For each law, the result in each lane, then whether each is zero. Inversions are optional.
fn results<F: PrimeField + Lanes>(f: &F, operands: [&[Uint]; 2], invert: bool) -> Vec<Uint> {
    let [a, b] = operands.map(|lanes| f.pack(|lane| lanes[lane]));
    let (sum, difference) = (f.add_loose(&a, &b), f.sub_loose(&a, &b));
    let products = f.mul_pair([&a, &b], [&sum, &difference]);
    let mut results = vec![
        f.add(&a, &b),
        f.sub(&a, &b),
        f.negate(&sum),
        f.half(&a),
        f.mul(&a, &b),
        f.square(&a),
        difference,
        f.add(&sum, &sum),
        f.sub(&difference, &sum),
        f.mul(&sum, &difference),
        f.square(&sum),
        f.half(&products[0]),
        products[1],
    ];
    results.extend(f.square_pair(&sum, &difference));
    if invert {
        results.extend([f.invert(&a), f.invert_vartime(&a)]);
    }
    let mut values = Vec::new();
    for result in &results {
        f.unpack(result, &mut values);
        f.unpack(&f.select(f.is_zero(result), &f.one(), &f.zero()), &mut values);
    }
    values
}

/// Checks every operation of `f`, the field of `p` that keeps a as a·2^shift.
///
/// Half of the operands are divided by 2^shift first, so that their runs of ones and zeros lie in
/// the limbs themselves. Loose operands come from the extremes of the settled ones.
pub fn check<F: PrimeField + Lanes>(f: &F, p: &Uint, shift: usize, count: usize) {
    compare(&|operands, invert| results(f, operands, invert), F::WIDTH, p, shift, count);
}

type Results<'a> = &'a dyn Fn([&[Uint]; 2], bool) -> Vec<Uint>;

fn compare(results: Results, width: usize, p: &Uint, shift: usize, count: usize) {
    let m = big(p);
    let unshift = (BigUint::from(1u8) << shift).modinv(&m).unwrap();
    let plain = Seeded(p.0[0]).below(p, count);
    let mut values: Vec<_> =
        plain.iter().map(|value| uint(&(big(value) * &unshift % &m))).collect();
    values.extend(plain);
    let extremes = (0..7).flat_map(|i| (0..7).map(move |j| (i, j)));
    for (i, j) in extremes.chain((0..values.len()).map(|i| (i, 7 * i + 3))) {
        let [a, b]: [Vec<_>; 2] =
            [i, j].map(|start| (start..start + width).map(|k| values[k % values.len()]).collect());
        let results = results([&a, &b], i % 16 < 2 && j % 7 == 3);
        for ((name, law), found) in LAWS.iter().zip(results.chunks(2 * width)) {
            for lane in 0..width {
                let (a, b) = (big(&a[lane]), big(&b[lane]));
                let expected = law(&a, &b, &m) % &m;
                assert_eq!(big(&found[lane]), expected, "{name} of {a:x} and {b:x} modulo {m:x}");
                assert_eq!(
                    found[width + lane] == Uint::ONE,
                    expected == BigUint::ZERO,
                    "{name} is zero"
                );
            }
        }
    }
}
