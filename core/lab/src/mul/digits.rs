//! The digits that each multiplier reads.

use super::{comb, plan::Plan, table::covered_bits, tau};
use crate::field::Uint;
use crate::lab::curve::Curve;
use crate::mul::recode::{Signed, booth_length};
use crate::protocol::Multiplier;
use alloc::vec::Vec;

/// A scalar in digits.
pub struct Expansion {
    /// Lowest first, with no zeros on top.
    pub digits: Vec<i16>,
    /// For triple-double-add, the exponent of the power of 3 that the digits leave out.
    pub triplings: Option<usize>,
    /// For the comb, whose digits are bits, the distance between those that it reads together.
    pub spacing: Option<usize>,
    /// For GLV, the digits that multiply the point's image.
    pub image_digits: Vec<i16>,
}

/// The digits of a k below n·h.
pub fn digits(curve: &Curve, Plan { multiplier, window }: Plan, k: &Uint) -> Expansion {
    use Multiplier::*;
    let (signed, mut triplings) = (Signed::positive(k), None);
    let mut image_digits = Vec::new();
    let mut digits = match multiplier {
        DoubleAdd | Ladder | StoredBinary | Comb => binary(k),
        Glv => {
            let halves = curve.endomorphism.expect("no other curve gets this multiplier").split(k);
            image_digits = halves[1].wnaf_vartime(window);
            halves[0].wnaf_vartime(window)
        }
        Naf | Wnaf | SplitWnaf => signed.wnaf_vartime(window),
        Booth | BoothTable => (0..booth_length(k.bits_vartime(), window))
            .map(|i| signed.booth(i, window).value_vartime() as i16)
            .collect(),
        Ternary => ternary(k, false),
        BalancedTernary | StoredTernary => ternary(k, true),
        Tnaf => tau::naf(curve, k, window),
        TripleDoubleAdd if *k == Uint::ZERO => Vec::new(),
        TripleDoubleAdd => {
            // The largest power of 3 below k, or 1.
            let thrice = |x: &Uint| Some(x.wrapping_add(x).wrapping_add(x));
            let powers = core::iter::successors(Some(Uint::ONE), thrice).enumerate();
            let below = powers.take_while(|(_, power)| power.is_below(k).declassify());
            let (exponent, power) = below.last().unwrap_or((0, Uint::ONE));
            triplings = Some(exponent);
            binary(&k.wrapping_sub(&power))
        }
    };
    while digits.last() == Some(&0) {
        digits.pop();
    }
    let spacing = || comb::spacing(covered_bits(curve, k.bits_vartime()), window);
    Expansion { digits, triplings, spacing: (multiplier == Comb).then(spacing), image_digits }
}

/// The bits of k, lowest first.
pub fn binary(k: &Uint) -> Vec<i16> {
    (0..k.bits_vartime()).map(|i| k.window(i, 1) as i16).collect()
}

/// The digits 0, 1 and 2; or, if `balanced`, −1 and a carry in place of each 2.
fn ternary(k: &Uint, balanced: bool) -> Vec<i16> {
    /// This many digits fit half a word.
    const CHUNK: u32 = 20;
    let (mut k, mut carry, mut digits) = (*k, 0, Vec::new());
    while k != Uint::ZERO || carry != 0 {
        let mut remainder = 0;
        for word in k.0.iter_mut().rev() {
            let [high, low] = [*word >> 32, *word & 0xffff_ffff].map(|half| {
                let dividend = remainder << 32 | half;
                remainder = dividend % 3u64.pow(CHUNK);
                dividend / 3u64.pow(CHUNK)
            });
            *word = high << 32 | low;
        }
        for _ in 0..CHUNK {
            let digit = (remainder % 3) as i16 + carry;
            carry = i16::from(balanced && digit >= 2);
            digits.push(digit - 3 * carry);
            remainder /= 3;
        }
    }
    digits
}
