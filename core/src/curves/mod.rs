//! Curves: their parameters, and the field, coordinates and methods that each is tuned with.

mod batch;
pub mod binary;
mod group;
pub mod named;
pub mod prime;

pub use group::{Claim, Group, Params, Point, PointFault};
pub use named::Family;

use crate::field::arch::Kernels;
use alloc::boxed::Box;

/// A tuned curve, which threads may share.
pub type Tuned = Box<dyn Group + Send + Sync>;

/// The tuned path of the curve at `index` in [`named::ALL`], on the best of `kernels`; `None` if
/// this build leaves it out. This is the one place where kernels are chosen. It builds no table.
///
/// `seed` comes from the platform's CSPRNG. The binary curves randomise their coordinates from it,
/// and the prime curves ignore it.
pub fn open(index: usize, kernels: Kernels, seed: &[u8; 32]) -> Option<Tuned> {
    prime::open(index, kernels).or_else(|| binary::open(index, kernels, seed))
}
