//! The arithmetic and the schemes of curvecraft.
//!
//! Each layer imports only those before it: [`field`], [`point`], [`mul`], [`curves`],
//! [`scheme`], [`encoding`], [`wire`].
//! A function takes the same time and touches the same memory whatever its operands, unless their
//! types are public ones or its name ends in `_vartime`.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

pub mod fault;
pub mod numbered;

pub mod curves;
pub mod encoding;
pub mod field;
#[cfg(feature = "lab")]
pub mod lab;
pub mod mul;
pub mod point;
pub mod scheme;
pub mod wire;

#[cfg(test)]
mod testing;
