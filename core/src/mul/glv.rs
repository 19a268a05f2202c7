//! Halving the doublings with an endomorphism: Gallant, Lambert and Vanstone, "Faster Point
//! Multiplication on Elliptic Curves with Efficient Endomorphisms".

use super::recode::Signed;
use crate::field::Uint;

/// The map (x, y) → (βx, y) on a curve with a = 0, which multiplies by some λ.
///
/// (a₁, −b₁) and (a₂, b₂) are a reduced basis of the pairs (a, b) with a + bλ ≡ 0 modulo n. All four
/// numbers are positive, and n has at most 256 bits.
pub struct Endomorphism {
    /// β, a cube root of one.
    pub beta: Uint,
    /// a₁ and a₂.
    pub a: [Uint; 2],
    /// b₁ and b₂.
    pub b: [Uint; 2],
    /// b₂/n and b₁/n, times 2^384 and rounded.
    pub ratios: [Uint; 2],
    /// The most bits in a half of a split scalar.
    pub bits: usize,
}

impl Endomorphism {
    /// Short k₁ and k₂ with k₁ + k₂λ ≡ k: what is left of (k, 0) after the nearest pair.
    pub fn split(&self, k: &Uint) -> [Signed; 2] {
        let [c1, c2] = self
            .ratios
            .map(|ratio| k.wrapping_mul(&ratio).shr(383).wrapping_add(&Uint::ONE).shr(1));
        let k1 =
            k.wrapping_sub(&c1.wrapping_mul(&self.a[0])).wrapping_sub(&c2.wrapping_mul(&self.a[1]));
        let k2 = c1.wrapping_mul(&self.b[0]).wrapping_sub(&c2.wrapping_mul(&self.b[1]));
        [k1, k2].map(|half| Signed::from_twos_complement(&half))
    }
}
