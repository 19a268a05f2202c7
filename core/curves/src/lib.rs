//! Curves: their parameters, the types of their scalars and points, and their tuned paths.
//!
//! A scheme sees a [`Curve`], which is a [`Group`]. Below that, [`engine`] holds what all
//! families share, and each family gives it its methods.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

use crate as curves;
use curvecraft_field as field;
use curvecraft_mul as mul;
use curvecraft_point as point;
use curvecraft_protocol::{self as protocol, fault};

pub mod binary;
pub mod edwards;
pub mod engine;
pub mod fields;
mod group;
pub mod maps;
pub mod moduli;
pub mod montgomery;
pub mod named;
mod open;
mod params;
mod points;
pub mod prime;
mod scalar;
pub mod sec1;
pub mod weierstrass;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use group::{Encoding, Group};
pub use maps::Suite;
pub use moduli::open;
pub use params::{Family, Params, Xy};
pub use points::{Point, SecretPoint};
pub use scalar::{Mark, NonZero, Order, Public, PublicScalar, Scalar, Secret};
pub use sec1::{Claim, Compressed, Sec1Group};

use alloc::boxed::Box;

/// An opened curve: its group, and what its form adds to that.
pub trait Curve: Group {
    /// The names of the kernels in use, such as `adx`, `avx512-ifma`, `simd128` or `portable`.
    fn kernels(&self) -> &[&'static str];
    /// Builds the tables that the first operations would otherwise build.
    fn build_tables(&self);
    /// Whether its elements, in the widest vectors that a single operation uses, are short enough
    /// for the wire's `SHALLOW_STACK`.
    fn has_short_elements(&self) -> bool {
        false
    }

    /// Its group, if that is encoded as SEC 1 says.
    fn sec1(&self) -> Option<&dyn Sec1Group> {
        None
    }
    /// All its points, if it is a twisted Edwards curve.
    fn edwards(&self) -> Option<&dyn edwards::EdwardsGroup> {
        None
    }
}

/// A tuned curve, which threads may share.
pub type Tuned = Box<dyn Curve + Send + Sync>;
