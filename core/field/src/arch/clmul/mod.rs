//! The binary fields' kernels on x86-64.

mod paired;
mod quad;
mod twofold;
mod vectors;

pub use paired::Paired;
pub use quad::Quad;
pub use twofold::Twofold;

use super::{Extension, Kernels, scan};
use crate::field::{Uint, binary::kernel::SerialKernel};
use alloc::vec::Vec;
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

/// The element whose lane i is `lane(i)`. Its vector j has words 2j and 2j + 1 of each.
fn pack<V: Pod, const H: usize>(lane: impl Fn(usize) -> Uint) -> [V; H] {
    let (mut element, width) = ([V::zeroed(); H], size_of::<V>() / 16);
    let words: &mut [[u64; 2]] = bytemuck::cast_slice_mut(&mut element);
    for (lane, value) in (0..width).map(lane).enumerate() {
        for j in 0..H {
            words[j * width + lane] = [value.0[2 * j], value.0[2 * j + 1]];
        }
    }
    element
}

/// Appends the value in each lane of such an element.
fn unpack<V: Pod, const H: usize>(element: &[V; H], values: &mut Vec<Uint>) {
    let (words, width): (&[[u64; 2]], _) = (bytemuck::cast_slice(element), size_of::<V>() / 16);
    values.extend((0..width).map(|lane| {
        let mut value = Uint::ZERO;
        for j in 0..H {
            [value.0[2 * j], value.0[2 * j + 1]] = words[j * width + lane];
        }
        value
    }));
}
