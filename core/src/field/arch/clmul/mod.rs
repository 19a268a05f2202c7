//! The binary fields' kernels on x86-64.

mod paired;
mod quad;
mod vectors;

pub use paired::Paired;
pub use quad::Quad;

use super::{Extension, Kernels, scan};
use crate::field::binary::kernel::SerialKernel;
use bytemuck::Pod;

/// PCLMULQDQ, with AVX2.
#[derive(Clone, Copy)]
pub struct Pclmul(());

impl Pclmul {
    /// The kernel, if it may run.
    pub fn new(kernels: Kernels) -> Option<Self> {
        kernels.has(Extension::Pclmul).then_some(Self(()))
    }
}

impl SerialKernel for Pclmul {
    const NAMES: &'static [&'static str] = &["pclmulqdq"];

    #[inline(always)]
    fn scan<T: Pod>(self, table: &[T], index: u32) -> T {
        // SAFETY: `self` proves AVX2.
        unsafe { scan::avx2(table, index) }
    }
}
