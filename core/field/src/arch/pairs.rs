//! Two products of an unsaturated prime field at once, in WebAssembly SIMD128 (`simd/pairs.c`).

use core::mem::MaybeUninit;

type Mul = unsafe extern "C" fn(*mut i32, *const i32, *const i32, *const i32, *const i32);
type Square = unsafe extern "C" fn(*mut i32, *const i32, *const i32);

/// The kernels that were compiled for one prime.
#[derive(Clone, Copy)]
pub struct Pairs {
    limbs: usize,
    mul: Mul,
    square: Square,
}

impl Pairs {
    /// Wraps the kernels.
    ///
    /// # Safety
    ///
    /// Each reads `limbs` limbs of each operand and writes twice as many behind its first argument.
    pub const unsafe fn new(limbs: usize, mul: Mul, square: Square) -> Self {
        Self { limbs, mul, square }
    }

    /// a·b and c·d.
    #[inline(always)]
    pub fn mul<const N: usize>(
        self,
        [a, b]: [&[i32; N]; 2],
        [c, d]: [&[i32; N]; 2],
    ) -> [[i32; N]; 2] {
        assert!(N == self.limbs);
        let mut products = MaybeUninit::<[[i32; N]; 2]>::uninit();
        // SAFETY: the lengths are those promised to `new`, and the kernel fills `products`.
        unsafe {
            (self.mul)(
                products.as_mut_ptr().cast(),
                a.as_ptr(),
                b.as_ptr(),
                c.as_ptr(),
                d.as_ptr(),
            );
            products.assume_init()
        }
    }

    /// a² and b².
    #[inline(always)]
    pub fn square<const N: usize>(self, a: &[i32; N], b: &[i32; N]) -> [[i32; N]; 2] {
        assert!(N == self.limbs);
        let mut squares = MaybeUninit::<[[i32; N]; 2]>::uninit();
        // SAFETY: as in `mul`.
        unsafe {
            (self.square)(squares.as_mut_ptr().cast(), a.as_ptr(), b.as_ptr());
            squares.assume_init()
        }
    }
}

/// The `Option<Pairs>` of the curve called `$name`, whose prime has `$limbs` limbs.
#[macro_export]
macro_rules! pairs_of {
    ($name:literal, $limbs:expr) => {{
        #[cfg(not(simd128_kernels))]
        let pairs = None;
        #[cfg(simd128_kernels)]
        #[allow(unsafe_code)]
        let pairs = {
            unsafe extern "C" {
                #[link_name = concat!($name, "_mul_pair")]
                fn mul(out: *mut i32, a: *const i32, b: *const i32, c: *const i32, d: *const i32);
                #[link_name = concat!($name, "_square_pair")]
                fn square(out: *mut i32, a: *const i32, b: *const i32);
            }
            // SAFETY: the build script gives the kernels the same count, by the same `limbs_for`.
            Some(unsafe { $crate::arch::pairs::Pairs::new($limbs, mul, square) })
        };
        pairs
    }};
}
pub use pairs_of;
