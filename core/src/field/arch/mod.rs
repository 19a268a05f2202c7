//! Every intrinsic, `asm!` block and call into C. No other module of the core may use `unsafe`.

#[cfg(target_arch = "x86_64")]
pub mod adx;
mod barrier;
#[cfg(target_arch = "x86_64")]
pub mod ifma;
mod kernels;
pub mod pairs;
pub mod scan;

#[cfg(feature = "valgrind")]
pub use barrier::classify;
pub use barrier::{declassify, opaque};
pub use kernels::{Kernel, Kernels};
