//! The width-w τ-adic non-adjacent form of a public scalar, and the multiples that its digits name.

use super::{Remainder, Small, Tau, over_sigma};
use crate::field::{Uint, binary::BinaryField};
use crate::point::{Affine, Coordinates, Projective, binary::lambda::Lambda};
use alloc::{vec, vec::Vec};

/// The digits of one width w. An odd digit u, below 2^(w−1) in magnitude, stands for the element
/// of least norm that is u modulo τ^w. With w = 2 that is u itself.
#[derive(Clone)]
pub struct Digits {
    width: usize,
    /// The even integer that σ is, modulo σ^w.
    sigma: i64,
    /// What 1, 3, 5, … stand for.
    representatives: Vec<Small>,
    /// Their places in that list but the first, by rising norm.
    by_norm: Vec<usize>,
}

fn norm([r0, r1]: Small) -> i64 {
    r0 * r0 + r0 * r1 + 2 * r1 * r1
}

impl Digits {
    /// For a width of 2 to 12.
    pub fn new(width: usize) -> Self {
        debug_assert!((2..=12).contains(&width));
        let sigma = (0..width).fold(0, |t, _| (t * t + 2) % (1 << width));
        let mut digits = Self { width, sigma, representatives: Vec::new(), by_norm: Vec::new() };
        let count = 1 << (width - 2);
        // The least norm in a class is at most 4/7 of 2^w, and above 7/4 of r₁².
        let reach = 1 << (width / 2);
        for u in (0..count).map(|i| 2 * i as i64 + 1) {
            let class = (-reach..=reach).map(|r1| [digits.residue([u, -r1]), r1]);
            digits.representatives.extend(class.min_by_key(|&element| norm(element)));
        }
        digits.by_norm.extend(1..count);
        digits.by_norm.sort_unstable_by_key(|&i| (norm(digits.representatives[i]), i));
        digits
    }

    /// The integer in [−2^(w−1), 2^(w−1)) that an element is, modulo σ^w.
    #[inline(always)]
    fn residue(&self, [r0, r1]: Small) -> i64 {
        (r0 + r1 * self.sigma) << (64 - self.width) >> (64 - self.width)
    }

    #[inline(always)]
    fn representative(&self, u: i64) -> Small {
        self.representatives[u.unsigned_abs() as usize / 2].map(|r| r * u.signum())
    }
}

impl Tau {
    /// The digits of a k below the group's order, lowest first and with no zeros on top. Nonzero
    /// ones are at least the width apart.
    pub fn naf_vartime(&self, k: &Uint, digits: &Digits) -> Vec<i16> {
        let mut remainder = self.reduce(k, |_, _, half| half);
        let mut naf = Vec::with_capacity(self.bits + 2 * Remainder::STRIDE);
        while remainder.limbs != [[0; 2]; 10] {
            let mut chunk = [0; Remainder::STRIDE];
            remainder.advance(|i, low| {
                if low[0] & 1 == 0 {
                    return low;
                }
                let u = digits.residue(low);
                let [a0, a1] = digits.representative(u);
                chunk[i] = if self.flipped && i % 2 == 1 { -u } else { u } as i16;
                [low[0] - a0, low[1] - a1]
            });
            naf.extend(chunk);
        }
        while naf.last() == Some(&0) {
            naf.pop();
        }
        naf
    }

    /// The [r₀, r₁] such that the odd digit `u` stands for r₀ + r₁τ.
    pub fn representative(&self, digits: &Digits, u: i16) -> [i64; 2] {
        let [r0, r1] = digits.representative(u.into());
        [r0, if self.flipped { -r1 } else { r1 }]
    }

    /// The multiples of a public P that the digits 1, 3, 5, … stand for, if n > 2^(w + 1).
    ///
    /// Each costs one addition: it is ±P plus τ^j of ± a multiple with a smaller norm.
    pub fn naf_multiples_vartime<F: BinaryField>(
        &self,
        c: &Lambda<F>,
        p: &Projective<F::Element>,
        digits: &Digits,
    ) -> Vec<Affine<F::Element>> {
        let mut points = vec![*p; digits.representatives.len()];
        for &i in &digits.by_norm {
            let [r0, r1] = digits.representatives[i];
            // The unit that leaves a multiple of σ², where σ is 2 modulo σ².
            let unit = 2 - ((r0 + 2 * r1) & 3);
            let (mut rest, mut count) = ([r0 - unit, r1], 0);
            while rest[0] & 1 == 0 {
                (rest, count) = (over_sigma(rest), count + 1);
            }
            let v = digits.residue(rest);
            debug_assert_eq!(digits.representative(v), rest);
            let mut high = c.frobenius(&points[v.unsigned_abs() as usize / 2], count);
            if (v < 0) != (self.flipped && count % 2 == 1) {
                high = c.negate(&high);
            }
            points[i] = c.add_distinct(&high, &if unit < 0 { c.negate(p) } else { *p });
        }
        c.normalize_vartime(&points)
    }
}
