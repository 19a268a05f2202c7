//! Key files: PKCS#8, SEC1, SPKI and certificates, as DER or in text.
//!
//! This service knows syntax only. It lists what a file says, as [`Part`]s; the caller, which has
//! the curve, checks that the keys are valid and that the parts agree.
//!
//! | Request | Answer |
//! | --- | --- |
//! | `Read`, a file | its parts: for each, its [`PartKind`] and a field |
//! | `Write`, a [`Structure`], 1 for PEM or 0 for DER, then as fields a dotted OID, a secret key (empty for SPKI) and a public key | the file |
//! | `ToBase64url`, bytes | their unpadded base64url |
//! | `FromBase64`, base64 in either alphabet | its bytes |
//!
//! A field is a 32-bit little-endian length, then that many bytes. An answer follows a zero byte.
//! A refusal is a one, the package's error code, a space and a message.

mod asn1;
mod explicit;
mod fault;
mod file;
mod oid;
mod pem;
mod read;
mod text;
mod write;

#[cfg(test)]
mod tests;

use crate::numbered::{Numbered, numbered};
use alloc::{format, vec::Vec};
use base64ct::{Base64UrlUnpadded, Encoding};
use fault::{Fault, Result};
use write::Structure;

numbered! {
    /// The first byte of a request.
    KeyFileOperation { Read, Write, ToBase64url, FromBase64 }
}

/// The longest request after its first byte: 1 MiB.
const LIMIT: usize = 1 << 20;

/// One thing that a file says about its key.
type Part = (PartKind, Vec<u8>);

numbered! {
    /// What a [`Part`] holds.
    PartKind {
        /// The curve's dotted OID, or the export name of the curve that explicit parameters equal.
        Curve,
        /// A big-endian scalar of any length.
        Secret,
        /// The SEC1 point stored with the secret before it.
        PublicPart,
        /// A SEC1 point that stands alone, or in a certificate.
        Public,
        /// ASCII text that seems to be a JWK.
        Json,
    }
}

/// Answers one request. Any bytes get an answer.
pub fn serve(request: &[u8]) -> Vec<u8> {
    match answer(request) {
        Ok(answer) => [&[0], &answer[..]].concat(),
        Err(fault) => format!("\x01{} {fault}", fault.code()).into_bytes(),
    }
}

fn answer(request: &[u8]) -> Result<Vec<u8>> {
    use KeyFileOperation::*;
    let (&operation, rest) = request.split_first().ok_or(Fault::BadRequest)?;
    match (KeyFileOperation::numbered(operation).ok_or(Fault::BadRequest)?, rest) {
        _ if rest.len() > LIMIT => Err(Fault::TooLong),
        (Read, file) => {
            let mut answer = Vec::new();
            for (kind, bytes) in file::read(file)? {
                answer.push(kind as u8);
                answer.extend((bytes.len() as u32).to_le_bytes());
                answer.extend(bytes);
            }
            Ok(answer)
        }
        (Write, [structure, as_pem @ (0 | 1), fields @ ..]) => {
            write_file(*structure, *as_pem == 1, fields).ok_or(Fault::BadRequest)
        }
        (ToBase64url, bytes) => Ok(Base64UrlUnpadded::encode_string(bytes).into_bytes()),
        (FromBase64, base64) => text::decode_base64(base64).ok_or(Fault::Base64),
        _ => Err(Fault::BadRequest),
    }
}

fn write_file(structure: u8, as_pem: bool, fields: &[u8]) -> Option<Vec<u8>> {
    let structure = Structure::numbered(structure)?;
    let (curve, fields) = split_field(fields)?;
    let (secret, fields) = split_field(fields)?;
    let (public, []) = split_field(fields)? else {
        return None;
    };
    let curve = oid::Oid::new(str::from_utf8(curve).ok()?).ok()?;
    let der = structure.encode(&curve, secret, public).ok()?;
    Some(if as_pem { pem::encode(structure.label(&curve), &der) } else { der })
}

fn split_field(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}
