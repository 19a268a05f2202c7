//! Four signed 32-bit limbs side by side: in WebAssembly SIMD128, or else in plain Rust.

#[cfg(target_feature = "simd128")]
use core::arch::wasm32::*;
use core::ops::{Add, BitAnd, Mul, Shl, Shr, Sub};

/// The limbs, lowest first. Their arithmetic wraps.
#[derive(Clone, Copy)]
pub struct Quad(
    #[cfg(target_feature = "simd128")] v128,
    #[cfg(not(target_feature = "simd128"))] [i32; 4],
);

/// One of two expressions: that for SIMD128, or the plain one.
macro_rules! either {
    ($simd:expr, $plain:expr) => {{
        #[cfg(target_feature = "simd128")]
        let quad = Quad($simd);
        #[cfg(not(target_feature = "simd128"))]
        let quad = Quad($plain);
        quad
    }};
}

impl Quad {
    /// The limbs `limb(i)` of an element, from `start` on.
    #[inline(always)]
    pub fn from_fn(start: usize, limb: impl Fn(usize) -> i32) -> Self {
        let [a, b, c, d] = [limb(start), limb(start + 1), limb(start + 2), limb(start + 3)];
        either!(i32x4(a, b, c, d), [a, b, c, d])
    }

    /// The same limb four times.
    #[inline(always)]
    pub fn splat(limb: i32) -> Self {
        either!(i32x4_splat(limb), [limb; 4])
    }

    /// The first limbs of a slice, with zeros for any that it lacks.
    #[inline(always)]
    pub fn load(limbs: &[i32]) -> Self {
        // Two at a time, as they were stored: a load that spans two stores has to wait for them.
        let two = |i: usize| match limbs.len().saturating_sub(i) {
            0 => 0,
            1 => u64::from(limbs[i] as u32),
            // SAFETY: both limbs are within the slice.
            _ => unsafe { limbs.as_ptr().add(i).cast::<u64>().read_unaligned() },
        };
        either!(u64x2(two(0), two(2)), bytemuck::cast([two(0), two(2)]))
    }

    /// Writes as many limbs as fit.
    #[inline(always)]
    pub fn store(self, limbs: &mut [i32]) {
        let (all, count): ([i32; 4], _) = (bytemuck::cast(self.0), limbs.len().min(4));
        limbs[..count].copy_from_slice(&all[..count]);
    }

    /// Each limb moved up one place, with the highest of `below` in the first.
    #[inline(always)]
    pub fn up(self, below: Self) -> Self {
        let (a, b) = (below.0, self.0);
        either!(i32x4_shuffle::<3, 4, 5, 6>(a, b), [a[3], b[0], b[1], b[2]])
    }

    /// Each limb moved down one place, with the lowest of `above` in the last.
    #[inline(always)]
    pub fn down(self, above: Self) -> Self {
        let (a, b) = (self.0, above.0);
        either!(i32x4_shuffle::<1, 2, 3, 4>(a, b), [a[1], a[2], a[3], b[0]])
    }
}

macro_rules! operators {
    ($($trait:ident::$name:ident($other:ident: $type:ty) = $simd:ident($operand:expr), |$i:ident| $plain:ident($limb:expr);)*) => {$(
        impl $trait<$type> for Quad {
            type Output = Self;
            #[inline(always)]
            fn $name(self, $other: $type) -> Self {
                either!($simd(self.0, $operand), core::array::from_fn(|$i| self.0[$i].$plain($limb)))
            }
        }
    )*};
}

operators! {
    Add::add(b: Quad) = i32x4_add(b.0), |i| wrapping_add(b.0[i]);
    Sub::sub(b: Quad) = i32x4_sub(b.0), |i| wrapping_sub(b.0[i]);
    Mul::mul(b: Quad) = i32x4_mul(b.0), |i| wrapping_mul(b.0[i]);
    BitAnd::bitand(b: Quad) = v128_and(b.0), |i| bitand(b.0[i]);
    Shl::shl(count: usize) = i32x4_shl(count as u32), |i| shl(count);
    Shr::shr(count: usize) = i32x4_shr(count as u32), |i| shr(count);
}
