//! The lab, whose requests `mod.rs` describes. Nothing in it is constant time.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

use curvecraft_curves as curves;
use curvecraft_field as field;
#[cfg(test)]
use curvecraft_field::testing;
use curvecraft_mul as mul;
use curvecraft_point as point;
use curvecraft_protocol::{self as protocol, fault};
use curvecraft_wire as wire;

// It has a `field` and a `mul` of its own, which must not hide those layers.
#[path = "mod.rs"]
mod lab;

pub use lab::serve;
