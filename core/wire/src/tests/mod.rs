//! The schemes, through requests, on a slow model of prime curves.

mod encodings;
mod group;
mod model;
mod requests;
mod signatures;

use super::answer;
use crate::curves::Curve;
use crate::fault::{Fault, Result};
use crate::protocol::*;

/// The settings of ECDSA and of SM2.
#[derive(Clone, Copy)]
struct Settings<'a> {
    /// SM2's ID, or `None` for ECDSA.
    id: Option<&'a [u8]>,
    prehashed: bool,
    format: Format,
    low_s: bool,
    nonce: Nonce<'a>,
    position: Position<'a>,
}

const ECDSA: Settings = Settings {
    id: None,
    prehashed: false,
    format: Format::Compact,
    low_s: false,
    nonce: Nonce::DETERMINISTIC,
    position: Position::WHOLE,
};

const SM2: Settings = Settings { id: Some(b"alice"), ..ECDSA };

impl Settings<'_> {
    fn convention(&self) -> Convention {
        let hash = if self.id.is_some() { Hash::Sm3 } else { Hash::Sha256 };
        let input = if self.prehashed { Input::Digest } else { Input::Message };
        Convention { hash, input, format: self.format }
    }

    fn sign(&self) -> Request {
        let (convention, Self { low_s, nonce, position, .. }) = (self.convention(), *self);
        match self.id {
            Some(id) => Request::at(position, Sm2Operation::Sign { convention, id, nonce }),
            None => Request::at(position, EcdsaOperation::Sign { convention, low_s, nonce }),
        }
    }

    fn verify(&self) -> Request {
        let (convention, Self { low_s, position, .. }) = (self.convention(), *self);
        match self.id {
            Some(id) => Request::at(position, Sm2Operation::Verify { convention, id }),
            None => Request::at(position, EcdsaOperation::Verify { convention, low_s }),
        }
    }

    fn recover(&self) -> Request {
        Request::new(EcdsaOperation::Recover { convention: self.convention(), compressed: false })
    }
}

/// The result of each item of `request`.
fn ask(curve: &dyn Curve, request: &Request) -> Vec<Result<Vec<u8>>> {
    results(&answer(curve, &request.0, &[]))
}

/// The one result of `request` with these fields.
fn outcome(curve: &dyn Curve, request: Request, fields: &[&[u8]]) -> Result<Vec<u8>> {
    let [result] = ask(curve, &request.fields(fields)).try_into().unwrap();
    result
}

/// The result of an operation that has no items.
fn result_of<'a>(curve: &dyn Curve, operation: impl Operation<'a>) -> Result<Vec<u8>> {
    outcome(curve, Request::new(operation), &[])
}

fn public_key(curve: &dyn Curve, secret_key: &[u8]) -> Vec<u8> {
    result_of(curve, KeypairOperation::PublicKey { compressed: false, secret_key }).unwrap()
}

fn hex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}
