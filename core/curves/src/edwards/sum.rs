//! u·G + v·Q by interleaved NAFs, for public values.
//!
//! [`wnaf`](crate::mul::wnaf) would serve, but here a sum is left unfinished until the next step says
//! whether it needs its T, and Q's multiples need no inversion. That is a twentieth quicker.

use crate::field::{Serial, Uint, prime::PrimeField};
use crate::mul::recode::Signed;
use crate::point::Coordinates;
use crate::point::twisted::{Extended, Fractions, Niels, Twisted};

/// The window of the generator's NAF: 256 stored multiples.
pub const GENERATOR_WINDOW: usize = 10;
/// The window of Q's: eight multiples.
const WINDOW: usize = 5;

/// That sum, given the odd multiples of G.
#[inline(never)]
pub fn sum_vartime<F: PrimeField + Serial>(
    c: &Twisted<F>,
    [u, v]: [&Uint; 2],
    of_generator: &[Niels<F::Element>],
    q: &Extended<F::Element>,
) -> Extended<F::Element> {
    let (f, twice, mut odd) = (&c.field, c.double(q), *q);
    let of_key: [_; 1 << (WINDOW - 2)] = core::array::from_fn(|i| {
        if i > 0 {
            odd = c.add(&odd, &twice);
        }
        c.addend(&odd)
    });
    let digits = [(u, GENERATOR_WINDOW), (v, WINDOW)]
        .map(|(k, window)| Signed::positive(k).wnaf_vartime(window));

    let mut sum = Fractions { x: [f.zero(), f.one()], y: [f.one(), f.one()] };
    for i in (0..digits[0].len().max(digits[1].len())).rev() {
        sum = c.doubled(&sum.without_t(f));
        for (term, digits) in digits.iter().enumerate() {
            let Some(&digit) = digits.get(i).filter(|&&digit| digit != 0) else { continue };
            let (p, place) = (sum.extended(f), usize::from(digit.unsigned_abs() / 2));
            let (plus, minus, [tt, zz]) = if term == 0 {
                let [plus, minus, dxy] = &of_generator[place];
                (plus, minus, [f.mul(&p[3], dxy), p[2]])
            } else {
                let [plus, minus, t, z] = &of_key[place];
                (plus, minus, f.mul_pair([&p[3], t], [&p[2], z]))
            };
            // The opposite of a point has Y + X and Y − X the other way round, and −T.
            sum = c.added(&p, if digit > 0 { [plus, minus] } else { [minus, plus] }, [&tt, &zz]);
            if digit < 0 {
                core::mem::swap(&mut sum.x[1], &mut sum.y[1]);
            }
        }
    }
    sum.extended(f)
}
