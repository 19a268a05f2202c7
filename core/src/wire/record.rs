//! The format of answers. `js/src/wire/protocol.ts` holds the same numbers.
//!
//! ```text
//! answer = record*                one for each item, or a single one that refuses the request
//! record = status length bytes    status and length in one byte each
//! ```

use crate::curves::PointFault;
use crate::encoding::{point::KeyFault, signature::SignatureFault};
use alloc::vec::Vec;

/// How an item fared. Its value is its number in answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Well.
    Ok,
    /// The signature is well formed and wrong, or no key is behind it.
    Mismatch,
    /// See [`SignatureFault::Form`].
    SignatureForm,
    /// See [`SignatureFault::Range`].
    SignatureRange,
    /// See [`SignatureFault::Recovery`].
    SignatureRecovery,
    /// See [`KeyFault::Form`].
    KeyForm,
    /// See [`KeyFault::Hybrid`].
    KeyHybrid,
    /// See [`PointFault::Unreduced`].
    KeyUnreduced,
    /// See [`PointFault::OffCurve`].
    KeyOffCurve,
    /// See [`PointFault::OutsideSubgroup`].
    KeyOutsideSubgroup,
    /// The secret key has the wrong length or is out of range.
    SecretKey,
    /// A tiny curve admits no signature, or a large cofactor no recovery id.
    NoSignature,
    /// n divides the cofactor, so ECDH with the cofactor has no result.
    NoSharedSecret,
    /// The request is out of format, or asks what its curve cannot do.
    BadRequest,
    /// This build lacks the curve, or the curve awaits its seed.
    Closed,
}

impl From<KeyFault> for Status {
    fn from(fault: KeyFault) -> Self {
        match fault {
            KeyFault::Form => Self::KeyForm,
            KeyFault::Hybrid => Self::KeyHybrid,
            KeyFault::Point(PointFault::Unreduced) => Self::KeyUnreduced,
            KeyFault::Point(PointFault::OffCurve) => Self::KeyOffCurve,
            KeyFault::Point(PointFault::OutsideSubgroup) => Self::KeyOutsideSubgroup,
        }
    }
}

impl From<SignatureFault> for Status {
    fn from(fault: SignatureFault) -> Self {
        match fault {
            SignatureFault::Form => Self::SignatureForm,
            SignatureFault::Range => Self::SignatureRange,
            SignatureFault::Recovery => Self::SignatureRecovery,
        }
    }
}

/// The answer that refuses a whole request.
pub(super) fn refusal(status: Status) -> Vec<u8> {
    alloc::vec![status as u8, 0]
}

/// Appends the bytes of an item's record, at most 255, or fails having appended none.
pub(super) type Write<'a> = &'a mut dyn FnMut(usize, &mut Vec<u8>) -> Result<(), Status>;

/// The answer for items with these statuses so far. `write` is called for each that is still
/// [`Status::Ok`], with the number of such items before it.
pub(super) fn records(statuses: &[Status], write: Write) -> Vec<u8> {
    let mut answer = Vec::with_capacity(72 * statuses.len());
    let mut passed = 0;
    for &status in statuses {
        let start = answer.len();
        answer.extend_from_slice(&[status as u8, 0]);
        if status == Status::Ok {
            match write(passed, &mut answer) {
                Ok(()) => answer[start + 1] = (answer.len() - start - 2) as u8,
                Err(status) => answer[start] = status as u8,
            }
            passed += 1;
        }
    }
    answer
}

/// The status byte and the bytes of each record in an answer, for callers in Rust.
pub fn read_records(mut answer: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    core::iter::from_fn(move || {
        let (&[status, length], rest) = answer.split_first_chunk()?;
        let bytes;
        (bytes, answer) = rest.split_at_checked(length.into())?;
        Some((status, bytes))
    })
}
