//! A prime that is known at compile time, and the constants that its fields derive from it.

use super::divstep::Inverter;
use super::modulus::neg_inverse;
use crate::field::arch::pairs::Pairs;
use crate::field::{Lanes, Uint};

/// A type that stands for a prime p.
pub trait Prime: Copy + Send + Sync + 'static {
    /// p in hexadecimal.
    const HEX: &'static str;
    /// Its SIMD128 kernels, in a WebAssembly build that has them.
    const PAIRS: Option<Pairs> = None;

    /// p.
    const P: Uint = Uint::from_hex(Self::HEX);
    /// The length of p.
    const BITS: usize = Self::P.bits_vartime();
    /// −1/p modulo 2^64.
    const NEG_INVERSE: u64 = neg_inverse(Self::P.0[0]);
    /// The 16 highest bits of p. Estimates of quotients by p count in units of 2^(BITS − 16).
    const TOP: i64 = Self::P.window(Self::BITS - 16, 16) as i64;
    /// A little less than 2^32/p, in those units.
    const RECIPROCAL: i64 = (1 << 32) / (Self::TOP + 1);
    /// What inverts modulo p.
    const INVERTER: &'static Inverter = &Inverter::new(&Self::P, Self::NEG_INVERSE);

    /// 1/a for a reduced a, and zero for zero.
    fn invert(a: &Uint) -> Uint {
        Self::INVERTER.divide(&Uint::ONE, a)
    }

    /// The same for a public a.
    fn invert_vartime(a: &Uint) -> Uint {
        Self::INVERTER.divide_vartime(&Uint::ONE, a)
    }
}

/// 1/a in each of at most eight lanes. It gives their product to `invert`, which is one of a
/// [`Prime`]'s two inversions, and takes the result apart again.
pub fn invert_lanes<F: Lanes>(f: &F, a: &F::Element, invert: fn(&Uint) -> Uint) -> F::Element {
    let (zero, levels) = (f.is_zero(a), F::WIDTH.ilog2() as usize);
    let (mut product, mut partners) = (f.select(zero, &f.one(), a), [*a; 3]);
    for level in 0..levels {
        partners[level] = f.exchange(&product, 1 << level);
        product = f.mul(&product, &partners[level]);
    }
    let inverse = invert(&f.first(&product));
    let inverse = partners[..levels].iter().fold(f.pack(|_| inverse), |a, b| f.mul(&a, b));
    f.select(zero, &f.zero(), &inverse)
}
