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

/// The endomorphism of secp256k1.
pub static SECP256K1: Endomorphism = Endomorphism {
    beta: Uint::from_hex("7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee"),
    a: [
        Uint::from_hex("3086d221a7d46bcde86c90e49284eb15"),
        Uint::from_hex("114ca50f7a8e2f3f657c1108d9d44cfd8"),
    ],
    b: [
        Uint::from_hex("e4437ed6010e88286f547fa90abfe4c3"),
        Uint::from_hex("3086d221a7d46bcde86c90e49284eb15"),
    ],
    ratios: [
        Uint::from_hex("3086d221a7d46bcde86c90e49284eb153daa8a1471e8ca7fe893209a45dbb031"),
        Uint::from_hex("e4437ed6010e88286f547fa90abfe4c4221208ac9df506c61571b4ae8ac47f71"),
    ],
    bits: 128,
};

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
