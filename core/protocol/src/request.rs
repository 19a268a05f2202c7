//! Requests and answers for callers in Rust: the tests, the checks and the fuzzers.

use crate::fault::{Fault, Result};
use crate::{Failure, Numbered, Operation, Outcome, Position, Reader, Wire};
use alloc::vec::Vec;

/// A request that is being written, without its context.
#[derive(Clone)]
pub struct Request(pub Vec<u8>);

impl Request {
    /// The only request of a call.
    pub fn new<'a>(operation: impl Operation<'a>) -> Self {
        Self::at(Position::WHOLE, operation)
    }

    /// One of several.
    pub fn at<'a, O: Operation<'a>>(position: Position, operation: O) -> Self {
        Self([position.to_bytes(), O::SCHEME.to_bytes(), operation.to_bytes()].concat())
    }

    /// With a further item.
    pub fn item<'a>(mut self, item: impl Wire<'a>) -> Self {
        item.write(&mut self.0);
        self
    }

    /// With further items, given as their byte strings in a row.
    pub fn fields(mut self, fields: &[&[u8]]) -> Self {
        fields.iter().for_each(|field| field.write(&mut self.0));
        self
    }

    /// The whole request, for the curve in this row.
    pub fn for_curve(&self, row: usize) -> Vec<u8> {
        [&[row as u8], &self.0[..]].concat()
    }
}

/// What each record of an answer holds: a result or the state of a message, or else a fault. A
/// failure that is no scheme's counts as [`Fault::BadRequest`].
pub fn results(answer: &[u8]) -> Vec<Result<Vec<u8>>> {
    let (reader, mut results) = (Reader::new(answer), Vec::new());
    while let (Ok(outcome), Ok(bytes)) = (reader.read(), reader.read::<&[u8]>()) {
        results.push(match outcome {
            Outcome::Failed => Err(fault_in(bytes).unwrap_or(Fault::BadRequest)),
            _ => Ok(bytes.to_vec()),
        });
    }
    results
}

fn fault_in(record: &[u8]) -> Option<Fault> {
    let failure: Failure = Reader::new(record).read().ok()?;
    Fault::ALL.iter().copied().find(|fault| fault.at(failure.index) == failure)
}
