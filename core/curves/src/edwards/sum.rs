//! Sums of multiples by interleaved NAFs, in a time that depends on the scalars alone.
//!
//! [`wnaf`](crate::mul::wnaf) would serve, but here a sum is left unfinished until the next step says
//! whether it needs its T, and new multiples need no inversion. That is a twentieth quicker.

use crate::field::{Serial, prime::PrimeField};
use crate::mul::{recode::Signed, wnaf::Term};
use crate::point::Coordinates;
use crate::point::twisted::{Extended, Fractions, Twisted};
use alloc::vec::Vec;

/// The window of the generator's NAF: 256 stored multiples.
pub const GENERATOR_WINDOW: usize = 10;
/// The window for any other point: eight multiples.
const WINDOW: usize = 5;
const MULTIPLES: usize = 1 << (WINDOW - 2);

/// The sum of the terms whose multiples are `stored`, and of k·Q for each k and Q of the `others`.
#[inline(never)]
pub fn sum_vartime<F: PrimeField + Serial>(
    c: &Twisted<F>,
    stored: &[Term<Twisted<F>>],
    others: &[(Signed, Extended<F::Element>)],
) -> Extended<F::Element> {
    let f = &c.field;
    let (mut nafs, mut addends) = (Vec::new(), Vec::with_capacity(others.len() * MULTIPLES));
    for (k, q) in others {
        nafs.push(k.wnaf_vartime(WINDOW));
        let (twice, mut odd) = (c.double(q), *q);
        for i in 0..MULTIPLES {
            if i > 0 {
                odd = c.add(&odd, &twice);
            }
            addends.push(c.addend(&odd));
        }
    }
    let digits: Vec<&[i16]> =
        nafs.iter().chain(stored.iter().map(|term| &term.digits)).map(Vec::as_slice).collect();

    let mut sum = Fractions { x: [f.zero(), f.one()], y: [f.one(), f.one()] };
    for i in (0..digits.iter().map(|digits| digits.len()).max().unwrap_or(0)).rev() {
        sum = c.doubled(&sum.without_t(f));
        for (term, digits) in digits.iter().enumerate() {
            let Some(&digit) = digits.get(i).filter(|&&digit| digit != 0) else { continue };
            let (p, place) = (sum.extended(f), usize::from(digit.unsigned_abs() / 2));
            let (plus, minus, [tt, zz]) = if term < others.len() {
                let [plus, minus, t, z] = &addends[term * MULTIPLES + place];
                (plus, minus, f.mul_pair([&p[3], t], [&p[2], z]))
            } else {
                let [plus, minus, dxy] = &stored[term - others.len()].multiples[place];
                (plus, minus, [f.mul(&p[3], dxy), p[2]])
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
