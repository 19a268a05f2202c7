//! Requests and answers for callers in Rust: the tests, the checks and the fuzzers.

use super::Operation;
use crate::fault::{Fault, Result};
use crate::numbered::Numbered;
use crate::scheme::call::{Outcome, Reader};
use alloc::vec::Vec;

/// A request that is being written, without its curve.
#[derive(Clone)]
pub struct Request(pub Vec<u8>);

impl Request {
    /// For whole messages, with these settings of a byte each.
    pub fn new(operation: impl Operation, settings: &[u8]) -> Self {
        Self::for_piece(operation, true, &[], settings)
    }

    /// For a piece of a message, which follows `state`.
    pub fn for_piece(
        operation: impl Operation,
        is_last: bool,
        state: &[u8],
        settings: &[u8],
    ) -> Self {
        let head = Self([&operation.numbers()[..], &[0; 4], &[is_last.into()]].concat());
        head.fields(&[state]).bytes(settings)
    }

    /// With these further settings of a byte each.
    pub fn bytes(mut self, settings: &[u8]) -> Self {
        self.0.extend(settings);
        self
    }

    /// With these further fields.
    pub fn fields(mut self, fields: &[&[u8]]) -> Self {
        for field in fields {
            self.0.extend((field.len() as u32).to_le_bytes());
            self.0.extend(*field);
        }
        self
    }

    /// Its answer from the tuned curve with this number.
    pub fn send(&self, curve: usize) -> Vec<u8> {
        super::serve(&[&[curve as u8], &self.0[..]].concat(), &[]).answer
    }
}

/// What each record of an answer holds: a result or the state of a message, or else a fault.
pub fn results(answer: &[u8]) -> Vec<Result<Vec<u8>>> {
    let (reader, mut results) = (Reader::new(answer), Vec::new());
    while let (Ok(outcome), Ok(bytes)) = (reader.choice(), reader.field()) {
        results.push(match outcome {
            Outcome::Failed => Err(Fault::ALL[usize::from(bytes[0])]),
            _ => Ok(bytes.to_vec()),
        });
    }
    results
}
