//! The requests and answers between TypeScript and the core. Each is declared here once, and
//! `typescript.rs` prints the other side from the same declarations.
//!
//! ```text
//! request = context Position Scheme operation item*
//! answer  = (Outcome length contents)*     a record for each item, or one for the whole request
//! ```
//!
//! The context depends on the [`Service`]: a curve's row, a [`LabContext`], or nothing for key
//! files. An operation is its number and then its settings. [`Wire`] gives the bytes of each type.

#![no_std]

extern crate alloc;

pub mod declare;
mod envelope;
pub mod fault;
mod hashes;
mod keys;
mod lab;
mod request;
mod schemes;
mod wire;

pub use declare::{Numbered, Operation};
pub use envelope::*;
pub use hashes::Hash;
pub use keys::*;
pub use lab::*;
pub use request::{Request, results};
pub use schemes::*;
pub use wire::{Bytes, Raw, Reader, Short, Text, Wire};

/// Every declaration, for the generator.
pub const ALL: &[&[declare::Declaration]] =
    &[envelope::DECLARED, hashes::DECLARED, schemes::DECLARED, lab::DECLARED, keys::DECLARED];
