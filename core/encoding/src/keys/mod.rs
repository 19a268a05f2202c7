//! Key files: PKCS#8, SEC1, SPKI, certificates, PKCS#12, JWK, COSE, OpenSSH, Multikey and bare keys.
//!
//! `file` passes over a file once, and has the reader of each format list its entries. `select`
//! makes one key or a set of them. What each format calls a type of key stands in `key_type`.

mod asn1;
mod bare;
mod cipher;
mod clues;
mod cose;
mod entry;
mod explicit;
mod fault;
mod file;
mod json;
mod jwk;
mod key_type;
mod multikey;
mod oid;
mod password;
mod pem;
mod pfx;
mod read;
mod select;
mod ssh;
mod stretch;
mod text;
mod write;

#[cfg(test)]
mod tests;

use crate::protocol::{ErrorCode, Failure, FileKey, FileToRead, KeysOperation};
use crate::protocol::{Outcome, Position, Reader, Scheme, Wire};
use alloc::{format, vec::Vec};
use entry::{Entry, Key};
use fault::{Fault, Result};
use key_type::KeyType;
use password::Password;

/// The longest file: 1 MiB.
const LIMIT: usize = 1 << 20;

/// The most encrypted copies of its key that a file of one key may hold.
const MOST_COPIES: usize = 2;

/// Answers one request. Any bytes get an answer.
pub fn serve(request: &[u8]) -> Vec<u8> {
    let reader = Reader::new(request);
    let result = match (reader.read::<Position>(), reader.read(), reader.read()) {
        (Ok(_), Ok(Scheme::Keys), Ok(operation)) => answer(operation),
        _ => Err(fault::BAD_REQUEST),
    };
    match result {
        Ok(result) => Outcome::Done.with(&result),
        Err(Fault { code, reason, message, index }) => {
            Failure { code, reason, message: &message, index }.to_answer()
        }
    }
}

fn answer(operation: KeysOperation) -> Result<Vec<u8>> {
    let one = |key: Key| record(0, &key).to_bytes();
    match operation {
        KeysOperation::Read { file } => read_one(&file).map(one),
        KeysOperation::ReadSet { file } => {
            let keys = select::all(&entries(&file, usize::MAX)?, &wanted(&file)?)?;
            Ok(Vec::from_iter(keys.iter().map(|(index, key)| record(*index, key))).to_bytes())
        }
        KeysOperation::ReadDer { curve, structure, der } => {
            select::finished(read::exactly(structure, limited(der)?)?, &[named(curve)?]).map(one)
        }
        KeysOperation::ReadBare { curve, half, contents, is_text, encoding } => {
            let key_type = named(curve)?;
            let key = bare::read(&key_type, half, (limited(contents)?, is_text), encoding)?;
            select::finished(key, &[key_type]).map(one)
        }
        KeysOperation::Write { key } => write::file(&key),
        KeysOperation::Digests { message } => Ok(clues::digests(message).to_bytes()),
        KeysOperation::CurvesOf { point } => Ok(clues::curves_of_vartime(point).to_bytes()),
    }
}

fn limited(bytes: &[u8]) -> Result<&[u8]> {
    if bytes.len() > LIMIT { Err(fault::TOO_LONG) } else { Ok(bytes) }
}

fn named(name: &str) -> Result<KeyType> {
    KeyType::find(|row| row.name == name).ok_or(fault::NO_KEY_TYPE)
}

fn wanted(file: &FileToRead) -> Result<Vec<KeyType>> {
    file.curves.iter().copied().map(named).collect()
}

fn entries(file: &FileToRead, most_encrypted: usize) -> Result<Vec<Entry>> {
    let given = file.password.map(limited).transpose()?;
    file::entries(limited(file.contents)?, &Password::new(given, file.max_memory, most_encrypted))
}

/// The one key of a file. If it is no key file, the fault says what bare key it may be.
fn read_one(file: &FileToRead) -> Result<Key> {
    let wanted = wanted(file)?;
    let key = entries(file, MOST_COPIES).and_then(|entries| select::one(&entries, &wanted));
    key.map_err(|mut fault| {
        if fault.code == ErrorCode::InvalidKeyFile
            && let Some(hint) = bare::likeness(&wanted, file.contents)
        {
            fault.message = format!("{}; {hint}", fault.message).into();
        }
        Fault { index: None, ..fault }
    })
}

fn record(index: usize, key: &Key) -> FileKey<'_> {
    let [public_parts, public_keys, certified] =
        [&key.public_parts, &key.public_keys, &key.certified]
            .map(|points| points.iter().map(Vec::as_slice).collect());
    FileKey {
        curve: key.curve.as_deref().unwrap_or_default(),
        secret_key: key.secret.as_deref(),
        public_parts,
        public_keys,
        certified,
        kid: key.kid.as_deref(),
        hash: key.hash,
        format: &key.format,
        index,
    }
}
