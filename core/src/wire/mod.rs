//! The curves as a service: bytes in, bytes out.
//!
//! A [`Request`] holds one operation and any number of items. Its answer holds a record for each
//! item, with a [`Status`]. Nothing is kept between requests but the opened curves, so the hash of
//! a long message and the table of a prepared key live with the caller.

mod dispatch;
mod operands;
mod record;
mod registry;
mod request;

pub use dispatch::answer;
pub use record::{Status, read_records};
pub use registry::{kernels, use_kernels};
pub use request::{Item, Operation, Request, flag};

use alloc::vec::Vec;

/// Answers a request on a tuned curve: its index in [`named::ALL`](crate::curves::named::ALL) as
/// one byte, then what [`answer`] takes. A binary curve's first request is [`Operation::Seed`].
pub fn serve(request: &[u8], table: &[u8]) -> Vec<u8> {
    let Some((&index, request)) = request.split_first() else {
        return record::refusal(Status::BadRequest);
    };
    match registry::curve(index.into(), request) {
        Ok(curve) => answer(curve.as_ref(), request, table),
        Err(status) => record::refusal(status),
    }
}

/// Whether a request to [`serve`] is a single call, which leaves secrets on less of the stack
/// than a batch does.
pub fn is_single(request: &[u8]) -> bool {
    request::has_one_item(request.get(1..).unwrap_or_default())
}

#[cfg(test)]
mod tests;
