//! A type for each prime and polynomial of the table, and the way from a curve's number to its
//! fields and its tuned path. `core/build` writes them from `curves.json`.

#![allow(unused, clippy::match_single_binding, reason = "a build may have any curves, or none")]

use super::fields::{self, FieldUser, InWords, Shared};
use super::open::{Open, OpenEdwards, OpenWeierstrass};
use super::{Tuned, named};
use crate::field::arch::Kernels;
use crate::field::arch::pairs::{Pairs, pairs_of};
use crate::field::binary::{Maps, Polynomial};
use crate::field::prime::{Folded, Golden, Prime, PrimeField, Saturated, Words};
use crate::field::{Serial, Uint};

include!(concat!(env!("OUT_DIR"), "/moduli.rs"));

#[cfg(test)]
mod tests;
