//! What requests and answers are made of. It lies below every other crate.

#![no_std]
#![deny(unsafe_code)]

pub mod fault;
pub mod numbered;
