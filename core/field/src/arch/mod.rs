//! Every intrinsic, `asm!` block and call into C. No other module of the core may use `unsafe`.

#[cfg(target_arch = "x86_64")]
pub mod adx;
#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
pub mod avx512;
mod barrier;
#[cfg(target_arch = "x86_64")]
pub mod clmul;
#[cfg(target_arch = "x86_64")]
pub mod ifma;
mod kernels;
pub mod pairs;
#[cfg(target_arch = "aarch64")]
pub mod pmull;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod proven;
pub mod quad;
pub mod scan;
#[cfg(simd128_kernels)]
pub mod swizzle;

#[cfg(feature = "valgrind")]
pub use barrier::classify;
pub use barrier::{declassify, opaque};
pub use kernels::{Extension, Kernels};
