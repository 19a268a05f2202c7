//! k·P in constant time, from a τ-adic expansion whose every digit is 1 or −1.
//!
//! A window of w such digits is never zero and names one of 2^(w−1) multiples or its negative, so
//! every scalar takes the same additions. It is the τ-adic form of the signed digits in Hamburg's
//! "Fast and compact elliptic-curve cryptography".

use super::{Remainder, Small, Tau};
use crate::field::{Choice, Lanes, Uint, binary::BinaryField};
use crate::point::{Affine, Coordinates, Projective, binary::lambda::Lambda};
use alloc::vec::Vec;

/// The digits that an expansion needs beyond the length of n.
///
/// A remainder has an absolute value of about 2√n at most. The tests show that every odd one up to
/// 0.55·2^(length/2), with the parity that the length dictates, has an expansion of that length.
pub(super) const EXTRA_DIGITS: usize = 4;

/// Subtracts from an odd element the digit that leaves it odd after a division by σ. Returns that,
/// and 1 for the digit 1 or 0 for −1.
#[inline(always)]
pub(super) fn take_digit([r0, r1]: Small) -> (Small, u64) {
    let bit = ((r0 >> 1) ^ r1) & 1;
    ([r0 + 1 - 2 * bit, r1], bit as u64)
}

impl Tau {
    /// The bits bᵢ of k ≡ Σ (2bᵢ − 1)τ^i, in `length` ≥ bits + [`EXTRA_DIGITS`] digits. Higher bits
    /// mean nothing.
    pub(super) fn signs(&self, k: &Uint, length: usize) -> Uint {
        // Modulo 2, δ is 1 and any such sum is 1 + (length − 1)σ. That fixes the quotient's parities.
        let parities = [!k.0[0] & 1, !length as u64 & 1];
        let mut remainder = self.reduce(k, |i, last, _| last ^ parities[i]);
        let mut signs = Uint::ZERO;
        for start in (0..length).step_by(Remainder::STRIDE) {
            let mut chunk = if self.flipped { 0xaaaaa } else { 0 };
            remainder.advance(|i, low| {
                let (rest, bit) = take_digit(low);
                chunk ^= bit << i;
                rest
            });
            signs.insert(start, chunk);
        }
        // The last remainder is ±1. It is itself the last digit, where the rule took its negative.
        signs.0[(length - 1) / 64] ^= 1 << ((length - 1) % 64);
        signs
    }
}

/// Appends (τ^(w−1) ± τ^(w−2) ± … ± 1)·P to `points`, in the order in which the signs count up from
/// all minus. 2^(w−1) + w − 2 additions and a doubling, none exceptional if n > 2^(w + 3).
pub fn extend_multiples<F: BinaryField>(
    points: &mut Vec<Projective<F::Element>>,
    c: &Lambda<F>,
    p: &Projective<F::Element>,
    window: usize,
) {
    let (start, minus) = (points.len(), c.negate(p));
    points.push((1..window).fold(*p, |sum, _| c.add_distinct(&c.frobenius(&sum, 1), &minus)));
    let mut step = c.double(p);
    for j in 0..window - 1 {
        for below in start..start + (1 << j) {
            points.push(c.add_distinct(&points[below], &step));
        }
        step = c.frobenius(&step, 1);
    }
}

/// k·P for the secret k < n of each lane, from the normalised `multiples` of [`extend_multiples`].
/// `lift` gives the first multiple its Z, which is where a caller can randomise.
///
/// The sum and the difference of an addition's operands are multiples of P by some l digits ±1.
/// Those are odd, so not zero, and their norm is below 6·2^l. Only where that may reach n is the
/// addition the complete one.
pub fn multiply<F: BinaryField + Lanes>(
    c: &Lambda<F>,
    tau: &Tau,
    scalars: &[Uint],
    multiples: &[Affine<F::Element>],
    lift: impl Fn(&Affine<F::Element>) -> Projective<F::Element>,
) -> Projective<F::Element> {
    let (f, window) = (&c.field, multiples.len().ilog2() as usize + 1);
    let length = (tau.bits + EXTRA_DIGITS).next_multiple_of(window);
    let signs: Vec<_> = scalars.iter().map(|k| tau.signs(k, length)).collect();
    let multiple = |done| multiple(c, multiples, &signs, length - done, window);
    let (mut sum, mut done) = (lift(&multiple(window)), 2 * window);
    sum = f.enter(
        #[inline(always)]
        || {
            // All inline, so that the sum stays in registers.
            let mut sum = sum;
            while done + 4 <= tau.bits {
                let q = self::multiple(c, multiples, &signs, length - done, window);
                sum = c.add_affine_inline(&c.frobenius(&sum, window), &q);
                done += window;
            }
            sum
        },
    );
    while done <= length {
        sum = c.add(&c.frobenius(&sum, window), &c.lift(&multiple(done)));
        done += window;
    }
    sum
}

/// What the `window` signs from `start` on stand for, in each lane.
#[inline(always)]
fn multiple<F: BinaryField + Lanes>(
    c: &Lambda<F>,
    multiples: &[Affine<F::Element>],
    signs: &[Uint],
    start: usize,
    window: usize,
) -> Affine<F::Element> {
    let bits = |lane: usize| signs[lane].window(start, window);
    let negative = |lane: usize| Choice::from_bit(bits(lane) >> (window - 1) ^ 1);
    let index = |lane| (bits(lane) ^ negative(lane).mask()) as u32 & (multiples.len() as u32 - 1);
    c.negate_if(c.field.mask(negative), &c.field.lookup(multiples, index))
}
