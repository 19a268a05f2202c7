//! COSE_Key (RFC 9052, section 7, and RFC 9053, section 7), as WebAuthn gives keys.

use super::entry::{ALGORITHMS, Entry, Key, point_of, to_length};
use super::fault::{self, Fault, Result};
use super::key_type::KeyType;
use crate::protocol::ErrorCode;
use alloc::{format, vec::Vec};
use minicbor::{Decoder, Encoder, data::Type, decode, encode::write::Cursor};

// Labels.
const KTY: i64 = 1;
const KID: i64 = 2;
const ALG: i64 = 3;
const CRV: i64 = -1;
const X: i64 = -2;
const Y: i64 = -3;
const D: i64 = -4;

// Their values.
const OKP: i64 = 1;
const EC2: i64 = 2;

/// More than the bytes of any key that is written.
const LONGEST: usize = 160;

/// No key has more entries with numbers for labels.
const MOST_ENTRIES: usize = 24;

#[derive(Clone, Copy)]
enum Value<'a> {
    Number(i64),
    Bytes(&'a [u8]),
    Text(&'a str),
    Sign(bool),
    Other,
}

type Entries<'a> = Vec<(i64, Value<'a>)>;

fn find<'a>(entries: &Entries<'a>, label: i64) -> Option<Value<'a>> {
    entries.iter().find(|entry| entry.0 == label).map(|entry| entry.1)
}

impl From<decode::Error> for Fault {
    fn from(error: decode::Error) -> Self {
        if error.is_end_of_input() { fault::CUT_OFF } else { fault::COSE }
    }
}

/// Whether `file` opens with a map of a few entries, as no text does.
pub fn is_cose(file: &[u8]) -> bool {
    matches!(file.first(), Some(0xa2..=0xb7 | 0xbf))
}

/// The key that `file` opens with. In WebAuthn's data a map of extensions may follow it.
pub fn read(file: &[u8], found: &mut Vec<Entry>) -> Result<()> {
    let mut decoder = Decoder::new(file);
    while !file[decoder.position()..].iter().all(|byte| b"\0\r\n ".contains(byte)) {
        let entries = entries(&mut decoder)?;
        if found.is_empty() || !entries.is_empty() {
            found.push(Entry::of("COSE", key(&entries)));
        }
    }
    Ok(())
}

/// The entries of a map that have numbers for labels.
fn entries<'a>(decoder: &mut Decoder<'a>) -> Result<Entries<'a>> {
    let (mut left, mut entries) = (decoder.map()?, Entries::new());
    while left != Some(0) {
        if left.is_none() && decoder.datatype()? == Type::Break {
            decoder.set_position(decoder.position() + 1);
            break;
        }
        if let (Value::Number(label), value) = (value(decoder)?, value(decoder)?) {
            if find(&entries, label).is_some() || entries.len() == MOST_ENTRIES {
                return Err(fault::COSE);
            }
            entries.push((label, value));
        }
        left = left.map(|left| left - 1);
    }
    Ok(entries)
}

fn value<'a>(decoder: &mut Decoder<'a>) -> Result<Value<'a>> {
    use Type::*;
    Ok(match decoder.datatype()? {
        U8 | U16 | U32 | U64 | I8 | I16 | I32 | I64 => Value::Number(decoder.i64()?),
        Bytes => Value::Bytes(decoder.bytes()?),
        String => Value::Text(decoder.str()?),
        Bool => Value::Sign(decoder.bool()?),
        Break => return Err(fault::COSE),
        _ => decoder.skip().map(|()| Value::Other)?,
    })
}

fn key(entries: &Entries) -> Result<Key> {
    use Value::*;
    let [kty, kid, alg, crv, x, y, d] =
        [KTY, KID, ALG, CRV, X, Y, D].map(|label| find(entries, label));
    let (kty, crv) = match (kty, crv) {
        (Some(Number(kty @ (OKP | EC2))), Some(Number(crv))) => (kty, crv),
        (Some(Number(3)), _) => return Err(fault::algorithm("RSA")),
        (Some(Number(4)), _) => return Err(fault::algorithm("symmetric")),
        (Some(Number(5..=7)), _) => return Err(fault::algorithm("post-quantum")),
        _ => return Err(fault::COSE),
    };
    let is_it = |row: &KeyType| kty_of(row) == kty && row.cose.is_some_and(|cose| cose.0 == crv);
    let key_type = KeyType::find(is_it).ok_or_else(|| {
        let message = format!("the key's curve, number {crv} in COSE, is not supported");
        Fault::new(ErrorCode::UnknownCurve, "other-curve", message)
    })?;
    let point = match (kty, x, y) {
        (OKP, Some(Bytes(x)), _) => Some(x.to_vec()),
        (EC2, Some(Bytes(x)), Some(Bytes(y))) => point_of(&key_type, x, y),
        (EC2, Some(Bytes(x)), Some(Sign(odd))) => to_length(x, key_type.coordinate_length())
            .map(|x| [&[2 + u8::from(odd)], &x[..]].concat()),
        _ => None,
    };
    let secret = match (d, &point, x.or(y)) {
        (Some(Bytes(secret)), Some(_), _) | (Some(Bytes(secret)), _, None) => Some(secret),
        (None, Some(_), _) => None,
        _ => return Err(fault::COSE),
    };
    let named = ALGORITHMS.iter().find(|row| matches!(alg, Some(Number(n)) if row.2.contains(&n)));
    Ok(Key {
        kid: if let Some(Text(kid)) = kid { Some(kid.into()) } else { None },
        hash: named.map(|row| row.0),
        ..Key::new(Some(key_type.name), secret, point.as_deref())
    })
}

fn kty_of(key_type: &KeyType) -> i64 {
    if key_type.curve().is_some() { EC2 } else { OKP }
}

/// The public key in CTAP's canonical order, with the usual algorithm of a curve that signs.
pub fn encode(key_type: &KeyType, public_key: &[u8]) -> Result<Vec<u8>> {
    let (crv, alg) = key_type.cose.ok_or_else(|| fault::unnamed("COSE", key_type.name))?;
    let (kty, coordinates) = (kty_of(key_type), Vec::from_iter(key_type.coordinates(public_key)));
    let numbers = [Some((KTY, kty)), alg.map(|alg| (ALG, alg)), Some((CRV, crv))];
    let numbers = numbers.iter().flatten();
    let mut encoder = Encoder::new(Cursor::new([0; LONGEST]));
    let mut write = || {
        encoder.map((numbers.clone().count() + coordinates.len()) as u64)?;
        for &(label, number) in numbers.clone() {
            encoder.i64(label)?.i64(number)?;
        }
        for (label, coordinate) in [X, Y].into_iter().zip(&coordinates) {
            encoder.i64(label)?.bytes(coordinate)?;
        }
        Ok(())
    };
    write().map_err(|_: minicbor::encode::Error<_>| fault::BAD_REQUEST)?;
    Ok(encoder.writer().get_ref()[..encoder.writer().position()].to_vec())
}
