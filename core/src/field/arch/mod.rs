//! Every intrinsic, `asm!` block and call into C. No other module of the core may use `unsafe`.

mod barrier;
mod kernels;
pub mod scan;

#[cfg(feature = "valgrind")]
pub use barrier::classify;
pub use barrier::{declassify, opaque};
pub use kernels::{Kernel, Kernels};
