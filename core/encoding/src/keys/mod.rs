//! Key files: PKCS#8, SEC1, SPKI, certificates, COSE and OpenSSH, in binary or in text.
//!
//! This service knows syntax only. It lists what a file says, as [`Part`]s; the caller, which has
//! the curve, checks that the keys are valid and that the parts agree.
//!
//! A request is a [`KeyFileOperation`] and then fields, each a 32-bit little-endian length and that
//! many bytes. An answer is a zero byte and then fields. A refusal is a one, the package's error
//! code, a space and a message.

mod asn1;
mod cipher;
mod clues;
mod cose;
mod explicit;
mod fault;
mod file;
mod oid;
mod password;
mod pem;
mod read;
mod ssh;
mod text;
mod write;

#[cfg(test)]
mod tests;

use crate::numbered::{Numbered, numbered};
use alloc::{format, vec, vec::Vec};
use base64ct::{Base64UrlUnpadded, Encoding};
use curvecraft_protocol::Reader;
use fault::{Fault, Result};
use password::Password;
use write::{Key, Structure};

numbered! {
    /// The first byte of a request.
    KeyFileOperation {
        /// A file, and perhaps a password → for each part, its [`PartKind`] and then its bytes.
        Read,
        /// A [`FileFormat`], a [`Structure`] and 1 for explicit parameters, in one field; a dotted
        /// OID; a secret key; a public key; and perhaps a password and 32 random bytes → the file.
        Write,
        /// Bytes → their unpadded base64url.
        ToBase64url,
        /// Base64 in either alphabet → its bytes.
        FromBase64,
        /// A bare key in hexadecimal or base64 → its bytes.
        FromBare,
        /// A message → [`clues::digests`].
        Digests,
        /// A point → [`clues::curves_of_vartime`].
        CurvesOf,
    }
}

numbered! {
    /// The encodings that can be written.
    FileFormat { Pem, Der, Cose, Openssh }
}

/// The longest field but a message: 1 MiB.
const LIMIT: usize = 1 << 20;

/// One thing that a file says about its key.
type Part = (PartKind, Vec<u8>);

numbered! {
    /// What a [`Part`] holds.
    PartKind {
        /// The curve's dotted OID, or the export name of the curve that explicit parameters equal.
        Curve,
        /// A big-endian scalar of any length, or the secret of Ed25519 or X25519.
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
        Ok(fields) => fields.iter().fold(vec![0], |mut answer, field| {
            answer.extend((field.len() as u32).to_le_bytes());
            answer.extend(field);
            answer
        }),
        Err(fault) => format!("\x01{} {fault}", fault.code()).into_bytes(),
    }
}

fn answer(request: &[u8]) -> Result<Vec<Vec<u8>>> {
    use KeyFileOperation::*;
    let (reader, mut fields) = (Reader::new(request), Vec::new());
    let operation = reader.read().ok().and_then(Numbered::numbered).ok_or(Fault::BadRequest)?;
    while !reader.rest().is_empty() {
        fields.push(reader.read::<&[u8]>().or(Err(Fault::BadRequest))?);
    }
    let read = |file, password: Password| {
        let parts = file::read(file, &password)?.into_iter();
        Ok(parts.flat_map(|(kind, bytes)| [vec![kind as u8], bytes]).collect())
    };
    match (operation, &fields[..]) {
        (Digests, [message]) => Ok(clues::digests(message)),
        _ if fields.iter().any(|field| field.len() > LIMIT) => Err(Fault::TooLong),
        (Read, [file]) => read(file, Password::default()),
        (Read, [file, password]) => read(file, Password::new(password)),
        (Write, [[format, structure, explicit], oid, secret, public, sealing @ ..]) => {
            let oid = str::from_utf8(oid).ok().and_then(oid::Oid::parse);
            let key = oid.and_then(|oid| Key::new(oid, secret, public));
            let (Some(key), Some(format), Some(structure)) =
                (key, FileFormat::numbered(*format), Structure::numbered(*structure))
            else {
                return Err(Fault::BadRequest);
            };
            Ok(vec![write(&key, (format, structure, *explicit == 1), sealing)?])
        }
        (ToBase64url, [bytes]) => Ok(vec![Base64UrlUnpadded::encode_string(bytes).into_bytes()]),
        (FromBase64, [text]) => Ok(vec![text::decode_base64(text).ok_or(Fault::Base64)?]),
        (FromBare, [text]) => Ok(vec![text::decode_bare(text).ok_or(Fault::Base64)?]),
        (CurvesOf, [point]) => Ok(clues::curves_of_vartime(point)),
        _ => Err(Fault::BadRequest),
    }
}

fn write(
    key: &Key,
    (format, structure, is_explicit): (FileFormat, Structure, bool),
    sealing: &[&[u8]],
) -> Result<Vec<u8>> {
    let plain = || key.encode(structure, is_explicit);
    let (label, der) = match (format, sealing) {
        (FileFormat::Cose, []) => return cose::encode(key),
        (FileFormat::Openssh, []) => return ssh::encode(key),
        (_, []) => (key.label(structure), plain()),
        (FileFormat::Pem | FileFormat::Der, [password, random]) => {
            let random = bytemuck::try_from_bytes(random).or(Err(Fault::BadRequest))?;
            ("ENCRYPTED PRIVATE KEY", password::seal(&plain(), password, random))
        }
        _ => return Err(Fault::BadRequest),
    };
    Ok(if format == FileFormat::Pem { pem::encode(label, &der) } else { der })
}
