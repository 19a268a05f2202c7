//! Koblitz curves, where a is 0 or 1 and b is 1, and the Frobenius map τ replaces doubling
//! (Solinas, "Efficient Arithmetic on Koblitz Curves").
//!
//! τ² = μτ − 2, with μ = 1 if a = 1 and −1 if a = 0. So σ = μτ has σ² = σ − 2 on every curve. The
//! arithmetic here is in ℤ\[σ\], and only the signs of the digits that leave it depend on μ.

mod naf;
pub mod regular;

pub use naf::Digits;

use crate::field::Uint;
use crate::mul::recode::Signed;

/// r₀ + r₁σ, small.
type Small = [i64; 2];

const fn times([a, b]: Small, [c, d]: Small) -> Small {
    [a * c - 2 * b * d, a * d + b * (c + d)]
}

/// A quotient by σ, for an even r₀.
#[inline(always)]
const fn over_sigma([r0, r1]: Small) -> Small {
    [r1 + (r0 >> 1), -(r0 >> 1)]
}

/// The bits beyond need that a quotient by δ is estimated with.
const GUARD: usize = 16;

/// Reduces scalars modulo δ = 1 + τ + … + τ^(m−1), which maps the subgroup of odd order to infinity.
/// That halves the length of their expansions.
#[derive(Clone)]
pub struct Tau {
    /// μ = −1.
    flipped: bool,
    /// The length of the norm of δ. That norm is n if the cofactor is 2 or 4.
    bits: usize,
    /// ±δ and ±σδ in two's complement, with the signs that give 1 positive coordinates over them.
    basis: [[Uint; 2]; 2],
    /// Those coordinates, times 2^(bits + GUARD).
    ratios: [Uint; 2],
}

impl Tau {
    /// For the curve over GF(2^degree), with a degree up to 576, whose `a` is 0 or 1.
    pub fn new(degree: usize, a: u64) -> Self {
        let delta = (0..degree).fold([Uint::ZERO; 2], |sum, _| {
            let [r0, r1] = times_tau(sum, a);
            [r0.wrapping_add(&Uint::ONE), r1]
        });
        Self::modulo(delta, a)
    }

    /// The same for points of any order, with τ^m − 1 in place of δ. Its norm counts all the points.
    pub fn whole_curve(degree: usize, a: u64) -> Self {
        let [r0, r1] = (0..degree).fold([Uint::ONE, Uint::ZERO], |power, _| times_tau(power, a));
        Self::modulo([r0.wrapping_sub(&Uint::ONE), r1], a)
    }

    fn modulo(delta: [Uint; 2], a: u64) -> Self {
        let mut basis = [delta, times_tau(delta, 1)];
        // Cramer's rule. The determinant is the norm.
        let [[d0, d1], [e0, e1]] = basis;
        let norm = d0.wrapping_mul(&e1).wrapping_sub(&d1.wrapping_mul(&e0));
        let bits = norm.bits_vartime();
        let mut ratios = [e1, negate(&d1)];
        for (ratio, vector) in ratios.iter_mut().zip(&mut basis) {
            let numerator = Signed::from_twos_complement(ratio);
            if numerator.negative.declassify() {
                *vector = vector.map(|r| negate(&r));
            }
            *ratio = scaled_quotient_vartime(&numerator.magnitude, bits + GUARD, &norm);
        }
        Self { flipped: a == 0, bits, basis, ratios }
    }

    /// k − qδ for a k below the norm N. Each coordinate of k/δ is rounded down, and then up again if
    /// `round_up` returns 1, given the coordinate's number, its last whole bit and the bit below.
    /// If those errors are at most e, the result's norm is hardly above 4e²N.
    fn reduce(&self, k: &Uint, round_up: impl Fn(usize, u64, u64) -> u64) -> Remainder {
        let dropped = (self.bits / 2).saturating_sub(GUARD);
        let point = self.bits + GUARD - dropped;
        let top = k.shr(dropped);
        let mut remainder = [*k, Uint::ZERO];
        for i in 0..2 {
            let scaled = top.wrapping_mul(&self.ratios[i]);
            let up = round_up(i, scaled.window(point, 1), scaled.window(point - 1, 1));
            let quotient = scaled.shr(point).wrapping_add(&Uint::from_word(up));
            for (r, step) in remainder.iter_mut().zip(&self.basis[i]) {
                *r = r.wrapping_sub(&quotient.wrapping_mul(step));
            }
        }
        Remainder::new(&remainder, self.bits / 2 + 5)
    }
}

fn negate(x: &Uint) -> Uint {
    Uint::ZERO.wrapping_sub(x)
}

/// r₀ + r₁σ in two's complement, times the τ of the curve with this `a`.
fn times_tau([r0, r1]: [Uint; 2], a: u64) -> [Uint; 2] {
    let times_sigma = [negate(&r1.wrapping_add(&r1)), r0.wrapping_add(&r1)];
    if a == 0 { times_sigma.map(|r| negate(&r)) } else { times_sigma }
}

/// ⌊numerator·2^shift / denominator⌋, by long division.
fn scaled_quotient_vartime(numerator: &Uint, shift: usize, denominator: &Uint) -> Uint {
    let (mut quotient, mut rest) = (Uint::ZERO, Uint::ZERO);
    for i in (0..numerator.bits_vartime() + shift).rev() {
        rest = rest.wrapping_add(&rest);
        rest.0[0] |= i.checked_sub(shift).map_or(0, |i| numerator.window(i, 1));
        if let (smaller, 0) = rest.borrowing_sub(denominator) {
            rest = smaller;
            quotient.insert(i, 1);
        }
    }
    quotient
}

/// What is left of a scalar while its digits are taken: Σ limbs\[j\]·2^(32j).
///
/// The coordinates of a limb lie in [0, 2^32), but those of the last are signed, in ±2^31.
struct Remainder {
    limbs: [Small; 10],
    count: usize,
}

impl Remainder {
    /// The digits taken at a time. The higher limbs are a multiple of σ^32, so the lowest alone
    /// decides each of these digits, if a digit depends on no more than the remainder modulo σ^12.
    const STRIDE: usize = 20;

    /// 2^32/σ^STRIDE, where 2/σ = 1 − σ. Its coordinates are below 2^23.
    const SCALE: Small = {
        let (mut scale, mut i) = ([1 << (32 - Self::STRIDE), 0], 0);
        while i < Self::STRIDE {
            scale = times(scale, [1, -1]);
            i += 1;
        }
        scale
    };

    /// From coordinates in two's complement that fit in `bits` bits.
    fn new(coordinates: &[Uint; 2], bits: usize) -> Self {
        let count = bits.div_ceil(32);
        let mut limbs = [[0; 2]; 10];
        for j in 0..count {
            limbs[j] = [0, 1].map(|i| coordinates[i].window(32 * j, 32) as i64);
        }
        limbs[count - 1] = limbs[count - 1].map(|r| i64::from(r as i32));
        Self { limbs, count }
    }

    /// [`Self::STRIDE`] times: `take` subtracts a digit that leaves r₀ even, and σ is divided out.
    #[inline(always)]
    fn advance(&mut self, mut take: impl FnMut(usize, Small) -> Small) {
        let mut carry = (0..Self::STRIDE).fold(self.limbs[0], |low, i| over_sigma(take(i, low)));
        for j in 1..self.count {
            let [r0, r1] = times(self.limbs[j], Self::SCALE);
            let sum = [r0 + carry[0], r1 + carry[1]];
            self.limbs[j - 1] = sum.map(|r| r & 0xffff_ffff);
            carry = sum.map(|r| r >> 32);
        }
        self.limbs[self.count - 1] = carry;
    }
}

#[cfg(test)]
mod tests;
