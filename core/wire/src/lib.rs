//! The curves as a service: bytes in, bytes out.
//!
//! Nothing is kept between requests but the opened curves, so the hash of a long message and the
//! table of a prepared key live with the caller.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

#[cfg(test)]
use crate as wire;
use curvecraft_curves as curves;
use curvecraft_field as field;
#[cfg(test)]
use curvecraft_field::testing;
use curvecraft_protocol::{self as protocol, fault};
use curvecraft_scheme as scheme;

mod contents;
mod registry;
mod schemes;

pub use contents::{Contents, Everything};
pub use registry::{kernels, use_kernels};

use crate::curves::Curve;
use crate::fault::Result;
use crate::protocol::{Outcome, Reader};
use crate::scheme::call::Call;
use crate::scheme::stream::Next;
use alloc::vec::Vec;

/// The stack that a single operation stays within, unless long elements fill vector lanes.
pub const SHALLOW_STACK: usize = 24 << 10;
/// The stack that any request to any service stays within: well under the 192 KB that Node leaves a
/// Worker once JavaScript has used all its own. A batch on P-521 in AVX-512 needs most.
pub const DEEP_STACK: usize = 80 << 10;

/// An answer, and how far down the stack it may have left secrets.
pub struct Served {
    /// Its records.
    pub answer: Vec<u8>,
    /// Whether it stayed within [`SHALLOW_STACK`], and not only within [`DEEP_STACK`].
    pub is_shallow: bool,
}

impl From<Vec<u8>> for Served {
    fn from(answer: Vec<u8>) -> Self {
        Self { answer, is_shallow: false }
    }
}

/// Answers a request on a tuned curve. `table` is empty, or that of a prepared key. Any bytes give
/// an answer.
pub fn serve(request: &[u8], table: &[u8]) -> Served {
    serve_only::<Everything>(request, table)
}

/// The same in a binary that links no more than the contents `C`.
pub fn serve_only<C: Contents>(request: &[u8], table: &[u8]) -> Served {
    let reader = Reader::new(request);
    let served =
        registry::curve::<C>(&reader).and_then(|curve| carry_out::<C>(curve, &reader, table));
    served.unwrap_or_else(|fault| fault.at(None).to_answer().into())
}

/// The same on any curve, for a request without its context.
pub fn answer(curve: &dyn Curve, request: &[u8], table: &[u8]) -> Vec<u8> {
    let served = carry_out::<Everything>(curve, &Reader::new(request), table);
    served.map_or_else(|fault| fault.at(None).to_answer(), |served| served.answer)
}

fn carry_out<'a, C: Contents>(
    curve: &'a dyn Curve,
    reader: &'a Reader<'a>,
    table: &'a [u8],
) -> Result<Served> {
    let call = Call::new(curve, reader.read()?, reader, table);
    let answer = schemes::serve::<C>(reader, &call);
    let answer = match call.stream.take_next() {
        Some(Next::More(state)) => Outcome::More.with(&state),
        Some(Next::Again(state)) => Outcome::Again.with(&state),
        None => answer?,
    };
    Ok(Served { answer, is_shallow: call.items_read() <= 1 && curve.has_short_elements() })
}

#[cfg(test)]
mod tests;
