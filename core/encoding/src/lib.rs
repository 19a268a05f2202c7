//! Formats that no one scheme owns.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

use curvecraft_curves as curves;
use curvecraft_field as field;
use curvecraft_protocol::numbered;
use curvecraft_scheme as scheme;
#[cfg(test)]
use {curvecraft_field::testing, curvecraft_wire as wire};

pub mod keys;
