//! Prime fields on AVX-512 IFMA, whose products read 52 unsigned bits of each lane.
//!
//! [`Eightfold`] runs eight independent operations. [`Paired`] runs one, with the two products of a
//! pair side by side.

mod lanes;
mod limbs;
mod paired;
mod vector;

pub use lanes::Eightfold;
pub use limbs::LIMB_BITS;
pub use paired::Paired;
