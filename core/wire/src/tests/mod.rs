//! The schemes, through requests, on a slow model of prime curves.

mod encodings;
mod group;
mod model;
mod requests;
mod signatures;

use super::{Request, answer, results};
use crate::curves::Curve;
use crate::fault::{Fault, Result};
use crate::scheme::ecdsa::EcdsaOperation;
use crate::scheme::keypair::KeypairOperation;
use crate::scheme::sm2::Sm2Operation;
use crate::scheme::{hash::Hash, signature::Format};

/// The settings of ECDSA and of SM2.
#[derive(Clone, Copy)]
struct Settings<'a> {
    /// SM2's ID, or `None` for ECDSA.
    id: Option<&'a [u8]>,
    prehashed: bool,
    format: Format,
    low_s: bool,
    numbered: bool,
    entropy: &'a [u8],
    is_last: bool,
    state: &'a [u8],
}

const ECDSA: Settings = Settings {
    id: None,
    prehashed: false,
    format: Format::Compact,
    low_s: false,
    numbered: false,
    entropy: &[],
    is_last: true,
    state: &[],
};

const SM2: Settings = Settings { id: Some(b"alice"), ..ECDSA };

impl Settings<'_> {
    fn head(&self, ecdsa: EcdsaOperation, sm2: Sm2Operation) -> Request {
        let common = |hash: Hash| [hash as u8, self.prehashed.into(), self.format as u8];
        let (is_last, state) = (self.is_last, self.state);
        match self.id {
            Some(id) => Request::for_piece(sm2, is_last, state, &common(Hash::Sm3)).fields(&[id]),
            None => Request::for_piece(ecdsa, is_last, state, &common(Hash::Sha256))
                .bytes(&[self.low_s.into()]),
        }
    }

    fn sign(&self) -> Request {
        let head = self.head(EcdsaOperation::Sign, Sm2Operation::Sign);
        head.bytes(&[self.numbered.into()]).fields(&[self.entropy])
    }

    fn verify(&self) -> Request {
        self.head(EcdsaOperation::Verify, Sm2Operation::Verify)
    }

    fn recover(&self) -> Request {
        Self { low_s: false, ..*self }.head(EcdsaOperation::Recover, Sm2Operation::Verify)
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

fn keypair(operation: KeypairOperation, compressed: bool) -> Request {
    Request::new(operation, &[compressed.into()])
}

fn public_key(curve: &dyn Curve, secret: &[u8]) -> Vec<u8> {
    outcome(curve, keypair(KeypairOperation::PublicKey, false), &[secret]).unwrap()
}

fn hex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}
