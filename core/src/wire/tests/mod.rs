//! The schemes and encodings, through requests, on a slow model of prime curves.

mod encodings;
mod model;
mod requests;
mod signatures;

use super::{Item, Operation, Request, Status, answer, read_records};
use crate::curves::Group;

/// The status and the bytes of each record that answers `request`.
fn ask(group: &dyn Group, request: &Request) -> Vec<(u8, Vec<u8>)> {
    let answer = answer(group, &request.to_bytes(), &[]);
    let records = read_records(&answer);
    records.map(|(status, bytes)| (status, bytes.to_vec())).collect()
}

/// The outcome of `request` on this item alone.
fn outcome(group: &dyn Group, request: &Request, item: Item) -> Result<Vec<u8>, u8> {
    let request = Request { items: vec![item], ..request.clone() };
    match &ask(group, &request)[..] {
        [(0, bytes)] => Ok(bytes.clone()),
        [(status, bytes)] if bytes.is_empty() => Err(*status),
        records => panic!("one item got {records:?}"),
    }
}

fn fault(status: Status) -> Result<Vec<u8>, u8> {
    Err(status as u8)
}

fn plain(operation: Operation) -> Request<'static> {
    Request::new(operation, &[])
}

fn flagged(operation: Operation, flags: u8) -> Request<'static> {
    Request { flags, ..plain(operation) }
}

fn signing<'a>(secret: &'a [u8], message: &'a [u8]) -> Item<'a> {
    Item { secret, message, ..Item::default() }
}

fn verifying<'a>(signature: &'a [u8], message: &'a [u8], public: &'a [u8]) -> Item<'a> {
    Item { signature, message, public, secret: &[] }
}

fn public_key(group: &dyn Group, secret: &[u8]) -> Vec<u8> {
    outcome(group, &plain(Operation::PublicKey), signing(secret, &[])).unwrap()
}

fn hex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}
