//! The intrinsics of the kernels that need AVX-512 or VPCLMULQDQ.
//!
//! Those kernels import them from here, so that a test build can give them a software twin of each.

#[cfg(feature = "avx512-twin")]
mod twin;

#[cfg(not(feature = "avx512-twin"))]
pub(super) use core::arch::x86_64::*;
#[cfg(feature = "avx512-twin")]
pub(super) use twin::*;

/// Whether this is such a test build.
pub const IS_TWIN: bool = cfg!(feature = "avx512-twin");

/// All ones in the words for which `mask` has a one. The optimiser is kept from knowing that, or it
/// would turn an AND into a masked load, which need not touch the memory of the other words.
///
/// # Safety
///
/// The CPU has AVX-512 F and DQ.
#[inline]
#[cfg_attr(not(feature = "avx512-twin"), target_feature(enable = "avx512f,avx512dq"))]
#[allow(unused_mut, unused_unsafe, reason = "each is needed in one of the two builds")]
pub(super) unsafe fn spread(mask: u8) -> __m512i {
    // SAFETY: the caller vouches for the CPU.
    let mut ones = unsafe { _mm512_movm_epi64(mask) };
    #[cfg(not(feature = "avx512-twin"))]
    // SAFETY: the block holds no instruction.
    unsafe {
        core::arch::asm!("/* {0} */", inout(zmm_reg) ones, options(pure, nomem, nostack));
    }
    ones
}
