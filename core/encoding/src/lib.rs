//! Formats that no one scheme owns.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

use curvecraft_curves as curves;
use curvecraft_field as field;
use curvecraft_protocol as protocol;
use curvecraft_scheme as scheme;

pub mod keys;
