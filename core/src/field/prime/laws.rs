//! The test that every prime field has to pass, against big integers.

use super::PrimeField;
use crate::field::{Lanes, Uint};
use crate::testing::{Seeded, big, uint};
use num_bigint::BigUint;

/// Checks every operation of `f`, the field of `p` that keeps a as a·2^shift.
///
/// Half of the operands are divided by 2^shift first, so that their runs of ones and zeros lie in
/// the limbs themselves. Loose operands come from the extremes of the settled ones.
pub fn check<F: PrimeField + Lanes>(f: &F, p: &Uint, shift: usize, count: usize) {
    let m = big(p);
    let unshift = (BigUint::from(1u8) << shift).modinv(&m).unwrap();
    let mut values: Vec<_> = Seeded(p.0[0]).below(p, count).iter().map(big).collect();
    values.splice(
        0..0,
        values
            .iter()
            .map(|value| value * &unshift % &m)
            .collect::<Vec<_>>(),
    );
    let extremes = (0..7).flat_map(|i| (0..7).map(move |j| (i, j)));
    for (i, j) in extremes.chain((0..values.len()).map(|i| (i, 7 * i + 3))) {
        let value = |index: usize, lane: usize| &values[(index + lane) % values.len()];
        let [a, b] = [i, j].map(|index| f.pack(|lane| uint(value(index, lane))));
        let expect =
            |name: &str, result: F::Element, model: &dyn Fn(&BigUint, &BigUint) -> BigUint| {
                let (mut lanes, mut zeros) = (Vec::new(), Vec::new());
                f.unpack(&result, &mut lanes);
                f.unpack(
                    &f.select(f.is_zero(&result), &f.one(), &f.zero()),
                    &mut zeros,
                );
                for lane in 0..F::WIDTH {
                    let (a, b) = (value(i, lane), value(j, lane));
                    let expected = model(a, b) % &m;
                    assert_eq!(
                        big(&lanes[lane]),
                        expected,
                        "{name} of {a:x} and {b:x} modulo {m:x}"
                    );
                    assert_eq!(
                        zeros[lane] == Uint::ONE,
                        expected == BigUint::ZERO,
                        "{name} is zero"
                    );
                }
            };
        let (sum, difference) = (f.add_loose(&a, &b), f.sub_loose(&a, &b));
        expect("add", f.add(&a, &b), &|a, b| a + b);
        expect("sub", f.sub(&a, &b), &|a, b| a + &m - b);
        expect("negate", f.negate(&sum), &|a, b| 2u8 * &m - a - b);
        expect("half", f.half(&a), &|a, _| a * ((&m + 1u8) >> 1));
        expect("mul", f.mul(&a, &b), &|a, b| a * b);
        expect("square", f.square(&a), &|a, _| a * a);
        expect("loose difference", difference, &|a, b| a + &m - b);
        expect("loose add", f.add(&sum, &sum), &|a, b| 2u8 * (a + b));
        expect("loose sub", f.sub(&difference, &sum), &|_, b| {
            2u8 * (&m - b)
        });
        expect("loose mul", f.mul(&sum, &difference), &|a, b| {
            (a + b) * (a + &m - b)
        });
        expect("loose square", f.square(&sum), &|a, b| (a + b).pow(2));
        let [first, second] = f.mul_pair([&a, &b], [&sum, &difference]);
        expect("first product", f.half(&first), &|a, b| {
            a * b * ((&m + 1u8) >> 1)
        });
        expect("second product", second, &|a, b| (a + b) * (a + &m - b));
        let [first, second] = f.square_pair(&sum, &difference);
        expect("first square", first, &|a, b| (a + b).pow(2));
        expect("second square", second, &|a, b| (a + &m - b).pow(2));
        if i % 16 < 2 && j % 7 == 3 {
            expect("invert", f.invert(&a), &|a, _| {
                a.modinv(&m).unwrap_or_default()
            });
            expect("invert_vartime", f.invert_vartime(&a), &|a, _| {
                a.modinv(&m).unwrap_or_default()
            });
        }
    }
}
