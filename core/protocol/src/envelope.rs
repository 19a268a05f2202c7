//! What every request and every answer has.

use crate::declare::protocol;
use crate::{Bytes, Wire};
use alloc::vec::Vec;

protocol! {
    /// A part of the core that answers requests. Each is a WebAssembly module of its own.
    choice Service { Curve, Lab, Keys }

    /// Whose operation a request asks for.
    choice Scheme {
        Setup, Keypair, Ecdh, Group, Oprf, Dsa, Ecdsa, Sm2, Sm2Encryption, Sm2Exchange, Schnorr, Eddsa, Xdh, Lab,
        Keys,
    }

    /// Where a request stands in a call that takes several.
    #[derive(Copy)]
    record Position<'a> {
        /// The index that its first item has in the caller's batch.
        first: u32,
        /// Whether it holds the last piece of its message.
        is_last: bool,
        /// What the last piece was answered with. It is empty at the start of a message.
        state: Bytes<'a>,
    }

    /// What a record of an answer holds.
    choice Outcome {
        /// The result.
        Done,
        /// A [`Failure`].
        Failed,
        /// The state to send with the message's next piece.
        More,
        /// The state to send with the message's first piece, as it is needed once more.
        Again,
    }

    /// The `code` of a `CurvecraftError`.
    choice ErrorCode {
        InvalidArgument = "INVALID_ARGUMENT",
        InvalidSecretKey = "INVALID_SECRET_KEY",
        InvalidPublicKey = "INVALID_PUBLIC_KEY",
        InvalidSignature = "INVALID_SIGNATURE",
        InvalidKeyFile = "INVALID_KEY_FILE",
        DecryptionFailed = "DECRYPTION_FAILED",
        UnknownCurve = "UNKNOWN_CURVE",
        Unsupported = "UNSUPPORTED",
        LimitExceeded = "LIMIT_EXCEEDED",
        BackendUnavailable = "BACKEND_UNAVAILABLE",
        RandomUnavailable = "RANDOM_UNAVAILABLE",
    }

    /// Why a request or an item has no result.
    #[derive(Copy, Debug, PartialEq)]
    record Failure<'a> {
        code: ErrorCode,
        /// The error's `reason`. Users match on it, so it never changes.
        reason: &'a str,
        /// The cause, for people. It quotes no secret.
        message: &'a str,
        /// The place of the item at fault, if one is.
        index: Option<usize>,
    }
}

impl Position<'_> {
    /// That of a call's only request.
    pub const WHOLE: Self = Self { first: 0, is_last: true, state: &[] };
}

impl Outcome {
    /// Appends a record of this kind, with what `write` appends for its contents.
    pub fn push<T>(self, answer: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        answer.extend_from_slice(&[self as u8, 0, 0, 0, 0]);
        let start = answer.len();
        let result = write(answer);
        let length = (answer.len() - start) as u32;
        answer[start - 4..start].copy_from_slice(&length.to_le_bytes());
        result
    }

    /// An answer of one record of this kind.
    pub fn with(self, contents: &[u8]) -> Vec<u8> {
        let mut answer = Vec::with_capacity(5 + contents.len());
        self.push(&mut answer, |out| out.extend_from_slice(contents));
        answer
    }
}

impl Failure<'_> {
    /// An answer of this one record.
    pub fn to_answer(&self) -> Vec<u8> {
        Outcome::Failed.with(&self.to_bytes())
    }
}
