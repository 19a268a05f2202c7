//! The binary fields' kernel in WebAssembly SIMD128 (`simd/binary.c`).
//!
//! Unlike the others, it needs and gives elements that are reduced below the field's degree.

use super::scan;
use crate::field::Choice;
use crate::field::binary::Polynomial;
use crate::field::binary::kernel::{Kernel, SerialKernel, Vectors};
use bytemuck::Pod;
use core::arch::wasm32::*;
use core::mem::MaybeUninit;

/// Products from `i8x16.swizzle`.
#[derive(Clone, Copy)]
pub struct Swizzle;

/// What was compiled for one polynomial. Each routine reads an element behind each of its other
/// arguments and writes one behind the first, or two for `mul_both`.
struct Routines {
    mul: unsafe extern "C" fn(*mut u8, *const u8, *const u8),
    mul_both: unsafe extern "C" fn(*mut u8, *const u8, *const u8, *const u8),
    square: unsafe extern "C" fn(*mut u8, *const u8),
}

/// The routines for `P`, whose elements have `H` vectors.
const fn routines<P: Polynomial, const H: usize>() -> Routines {
    assert!(H == P::DEGREE.div_ceil(128));
    macro_rules! by_exponents {
        ($(($degree:literal, $next:literal))*) => {
            match (P::DEGREE, P::TERMS.exponents[0]) {
                $(($degree, $next) => {
                    unsafe extern "C" {
                        #[link_name = concat!("gf_", $degree, "_", $next, "_mul")]
                        fn mul(result: *mut u8, a: *const u8, b: *const u8);
                        #[link_name = concat!("gf_", $degree, "_", $next, "_mul_both")]
                        fn mul_both(results: *mut u8, a: *const u8, b: *const u8, c: *const u8);
                        #[link_name = concat!("gf_", $degree, "_", $next, "_square")]
                        fn square(result: *mut u8, a: *const u8);
                    }
                    Routines { mul, mul_both, square }
                })*
                _ => panic!("no routines for this polynomial"),
            }
        };
    }
    by_exponents! { (163, 7) (163, 8) (233, 74) (239, 158) (283, 12) (409, 87) (571, 10) }
}

impl Kernel for Swizzle {
    #[inline(always)]
    fn mul<P: Polynomial, const H: usize>(self, [a, b]: [&[v128; H]; 2]) -> [v128; H] {
        let mut product = MaybeUninit::<[v128; H]>::uninit();
        // SAFETY: `routines` has checked the length of an element, and the routine fills `product`.
        unsafe {
            (const { routines::<P, H>() }.mul)(
                product.as_mut_ptr().cast(),
                a.as_ptr().cast(),
                b.as_ptr().cast(),
            );
            product.assume_init()
        }
    }

    #[inline(always)]
    fn mul_both<P: Polynomial, const H: usize>(
        self,
        a: &[v128; H],
        [b, c]: [&[v128; H]; 2],
    ) -> [[v128; H]; 2] {
        let mut products = MaybeUninit::<[[v128; H]; 2]>::uninit();
        // SAFETY: as in `mul`.
        unsafe {
            (const { routines::<P, H>() }.mul_both)(
                products.as_mut_ptr().cast(),
                a.as_ptr().cast(),
                b.as_ptr().cast(),
                c.as_ptr().cast(),
            );
            products.assume_init()
        }
    }

    #[inline(always)]
    fn square<P: Polynomial, const H: usize>(self, a: &[v128; H]) -> [v128; H] {
        let mut square = MaybeUninit::<[v128; H]>::uninit();
        // SAFETY: as in `mul`.
        unsafe {
            (const { routines::<P, H>() }.square)(square.as_mut_ptr().cast(), a.as_ptr().cast());
            square.assume_init()
        }
    }
}

impl SerialKernel for Swizzle {
    const NAMES: &'static [&'static str] = &["simd128"];

    #[inline(always)]
    fn scan<T: Pod>(self, table: &[T], index: u32) -> T {
        scan::simd128(table, index)
    }
}

impl Vectors for Swizzle {
    type Vector = v128;
    type Mask = Choice;

    #[inline(always)]
    fn splat(self, [low, high]: [u64; 2]) -> v128 {
        u64x2(low, high)
    }

    #[inline(always)]
    fn spread(self, mask: Choice) -> v128 {
        u64x2_splat(mask.mask())
    }

    #[inline(always)]
    fn is_zero(self, a: v128) -> Choice {
        Choice::is_zero(u64x2_extract_lane::<0>(a) | u64x2_extract_lane::<1>(a))
    }

    #[inline(always)]
    fn xor(self, a: v128, b: v128) -> v128 {
        v128_xor(a, b)
    }

    #[inline(always)]
    fn and(self, a: v128, b: v128) -> v128 {
        v128_and(a, b)
    }

    #[inline(always)]
    fn shl(self, a: v128, count: usize) -> v128 {
        u64x2_shl(a, count as u32)
    }

    #[inline(always)]
    fn shr(self, a: v128, count: usize) -> v128 {
        u64x2_shr(a, count as u32)
    }

    #[inline(always)]
    fn straddle(self, a: v128, b: v128) -> v128 {
        u64x2_shuffle::<1, 2>(a, b)
    }
}
