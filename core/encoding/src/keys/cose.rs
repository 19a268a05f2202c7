//! COSE_Key (RFC 9052, section 7, and RFC 9053, section 7), as WebAuthn gives keys.

use super::fault::{Fault, Result};
use super::read::{Item, Role};
use super::write::{Key, Kind};
use super::{Part, PartKind, oid};
use crate::curves::named::{self, Named};
use alloc::{string::ToString, vec, vec::Vec};
use minicbor::{Decoder, Encoder, data::Type, decode, encode::write::Cursor};

// Labels.
const KTY: i64 = 1;
const ALG: i64 = 3;
const CRV: i64 = -1;
const X: i64 = -2;
const Y: i64 = -3;
const D: i64 = -4;

// Their values.
const OKP: i64 = 1;
const EC2: i64 = 2;
const X25519: i64 = 4;
const ED25519: i64 = 6;
const EDDSA: i64 = -8;

/// More than the bytes of any key that is written.
const LONGEST: usize = 160;

/// No key has more entries with numbers for labels.
const MOST_ENTRIES: usize = 24;

#[derive(Clone, Copy)]
enum Value<'a> {
    Number(i64),
    Bytes(&'a [u8]),
    Sign(bool),
    Other,
}

type Entries<'a> = Vec<(i64, Value<'a>)>;

fn find<'a>(entries: &Entries<'a>, label: i64) -> Option<Value<'a>> {
    entries.iter().find(|entry| entry.0 == label).map(|entry| entry.1)
}

impl From<decode::Error> for Fault {
    fn from(error: decode::Error) -> Self {
        if error.is_end_of_input() { Self::CutOff } else { Self::Cose }
    }
}

/// Whether `file` opens with a map of a few entries, as no text does.
pub fn is_cose(file: &[u8]) -> bool {
    matches!(file.first(), Some(0xa2..=0xb7 | 0xbf))
}

/// The key that `file` opens with. In WebAuthn's data a map of extensions may follow it.
pub fn items(file: &[u8]) -> Result<Vec<Item>> {
    let (mut decoder, mut items) = (Decoder::new(file), Vec::new());
    while items.is_empty()
        || !file[decoder.position()..].iter().all(|byte| b"\0\r\n ".contains(byte))
    {
        let entries = entries(&mut decoder)?;
        if items.is_empty() || !entries.is_empty() {
            let role = if find(&entries, D).is_some() { Role::Secret } else { Role::Public };
            items.push(Item { role, parts: key(&entries) });
        }
    }
    Ok(items)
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
                return Err(Fault::Cose);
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
        Bool => Value::Sign(decoder.bool()?),
        Break => return Err(Fault::Cose),
        _ => decoder.skip().map(|()| Value::Other)?,
    })
}

fn key(entries: &Entries) -> Result<Vec<Part>> {
    use Value::*;
    let [kty, crv, x, y, d] = [KTY, CRV, X, Y, D].map(|label| find(entries, label));
    let (name, point) = match (kty, crv) {
        (Some(Number(EC2)), Some(Number(crv))) => {
            let is_it = |curve: &&Named| curve.cose.is_some_and(|[number, _]| number == crv);
            let curve = named::ALL.into_iter().find(is_it).ok_or(Fault::CoseCurve(crv))?;
            (curve.name.into(), point(curve.params.field_bytes(), x, y)?)
        }
        (Some(Number(OKP)), Some(Number(crv))) => {
            let algorithm = match crv {
                X25519 => oid::X25519,
                ED25519 => oid::ED25519,
                5 => return Err(Fault::Algorithm("X448")),
                7 => return Err(Fault::Algorithm("Ed448")),
                _ => return Err(Fault::CoseCurve(crv)),
            };
            (algorithm.to_string(), x.map(bytes).transpose()?.map(<[u8]>::to_vec))
        }
        (Some(Number(3)), _) => return Err(Fault::RSA),
        (Some(Number(4)), _) => return Err(Fault::Algorithm("symmetric")),
        (Some(Number(5..=7)), _) => return Err(Fault::Algorithm("post-quantum")),
        _ => return Err(Fault::Cose),
    };
    let mut parts = vec![(PartKind::Curve, name.into_bytes())];
    match (d.map(bytes).transpose()?, point) {
        (None, None) => return Err(Fault::Cose),
        (None, Some(point)) => parts.push((PartKind::Public, point)),
        (Some(secret), point) => {
            parts.push((PartKind::Secret, secret.to_vec()));
            parts.extend(point.map(|point| (PartKind::PublicPart, point)));
        }
    }
    Ok(parts)
}

fn bytes<'a>(value: Value<'a>) -> Result<&'a [u8]> {
    if let Value::Bytes(bytes) = value { Ok(bytes) } else { Err(Fault::Cose) }
}

/// The SEC 1 point with these coordinates, which some writers give as signed or shortened numbers.
fn point(length: usize, x: Option<Value>, y: Option<Value>) -> Result<Option<Vec<u8>>> {
    let fitted = |value| {
        let digits = bytes(value)?;
        let digits = &digits[digits.iter().take_while(|&&digit| digit == 0).count()..];
        let padding = length.checked_sub(digits.len()).ok_or(Fault::Cose)?;
        Ok::<_, Fault>([&vec![0; padding], digits].concat())
    };
    Ok(match (x, y) {
        (None, None) => None,
        (Some(x), Some(Value::Sign(odd))) => Some([vec![2 + u8::from(odd)], fitted(x)?].concat()),
        (Some(x), Some(y)) => Some([vec![4], fitted(x)?, fitted(y)?].concat()),
        _ => return Err(Fault::Cose),
    })
}

/// The public key in CTAP's canonical order, with the usual algorithm of a curve that signs.
pub fn encode(key: &Key) -> Result<Vec<u8>> {
    let (kty, crv, alg, coordinates) = match key.kind {
        Kind::Ed25519 => (OKP, ED25519, Some(EDDSA), vec![key.public]),
        Kind::X25519 => (OKP, X25519, None, vec![key.public]),
        Kind::Weierstrass(curve) => {
            let [crv, alg] = curve.cose.ok_or(Fault::Unnamed("COSE"))?;
            let xy = key.public.get(1..).ok_or(Fault::BadRequest)?;
            (EC2, crv, Some(alg), xy.chunks(curve.params.field_bytes()).collect())
        }
    };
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
    write().map_err(|_: minicbor::encode::Error<_>| Fault::BadRequest)?;
    Ok(encoder.writer().get_ref()[..encoder.writer().position()].to_vec())
}
