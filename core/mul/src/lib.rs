//! Scalar multiplication: one file per method.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

use crate as mul;
use curvecraft_field as field;
#[cfg(test)]
use curvecraft_field::testing;
use curvecraft_point as point;

pub mod booth;
pub mod booth_table;
pub mod buckets;
pub mod fraction;
pub mod glv;
pub mod ladder;
pub mod montgomery;
pub mod multiples;
pub mod recode;
pub mod spread_table;
pub mod tau;
pub mod wnaf;
