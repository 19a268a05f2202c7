//! DER values in a form that slice patterns can match, so that a parser reads like its grammar.

use super::fault::{Fault, Result};
use super::oid::Oid;
use crate::field::Uint;
use crate::scheme::asn1::{OCTET_STRING, SEQUENCE, push_integer, push_value};
use alloc::vec::Vec;
use der::asn1::{AnyRef, ObjectIdentifier};
use der::{Decode, Reader, SliceReader, Tag, Tagged};

/// No structure that is looked into has more fields than this.
const MOST_FIELDS: usize = 12;

/// One value. A constructed one holds its contents unparsed, for [`fields`].
#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// Its contents, in two's complement.
    Integer(&'a [u8]),
    /// A BIT STRING's contents, for [`whole_bytes`].
    Bits(&'a [u8]),
    Octets(&'a [u8]),
    Null,
    Id(Oid),
    Sequence(&'a [u8]),
    /// A context-specific tag's number and contents.
    Context(u32, &'a [u8]),
    Other,
}

/// The first value of `bytes`, and what follows it.
pub fn split_value(bytes: &[u8]) -> der::Result<(Value<'_>, &[u8])> {
    let mut reader = SliceReader::new(bytes)?;
    let any = AnyRef::decode(&mut reader)?;
    let contents = any.value();
    let value = match any.tag() {
        Tag::Integer => Value::Integer(contents),
        Tag::BitString => Value::Bits(contents),
        Tag::OctetString => Value::Octets(contents),
        Tag::Null if contents.is_empty() => Value::Null,
        Tag::ObjectIdentifier => Value::Id(Oid::of(&ObjectIdentifier::from_bytes(contents)?)),
        Tag::Sequence => Value::Sequence(contents),
        Tag::ContextSpecific { number, .. } => Value::Context(number.value(), contents),
        _ => Value::Other,
    };
    Ok((value, reader.read_slice(reader.remaining_len())?))
}

/// The values that make up `contents`.
pub fn fields(mut contents: &[u8]) -> Result<Vec<Value<'_>>> {
    let mut values = Vec::new();
    while !contents.is_empty() {
        if values.len() == MOST_FIELDS {
            return Err(Fault::Malformed);
        }
        let (value, rest) = split_value(contents)?;
        values.push(value);
        contents = rest;
    }
    Ok(values)
}

/// The one value that makes up `contents`.
pub fn only(contents: &[u8]) -> Result<Value<'_>> {
    match split_value(contents)? {
        (value, []) => Ok(value),
        _ => Err(Fault::Malformed),
    }
}

/// The bytes of a BIT STRING that has no unused bits.
pub fn whole_bytes(contents: &[u8]) -> Result<&[u8]> {
    contents.strip_prefix(&[0]).ok_or(Fault::Malformed)
}

/// The DER of a value, from its tag and the pieces of its contents. The `der` crate's writer would take
/// some kilobytes of the download.
pub fn tagged(tag: u8, contents: &[&[u8]]) -> Vec<u8> {
    let mut der = Vec::new();
    push_value(tag, &contents.concat(), &mut der);
    der
}

pub fn sequence(fields: &[&[u8]]) -> Vec<u8> {
    tagged(SEQUENCE, fields)
}

pub fn octets(bytes: &[u8]) -> Vec<u8> {
    tagged(OCTET_STRING, &[bytes])
}

pub fn bits(bytes: &[u8]) -> Vec<u8> {
    tagged(3, &[&[0], bytes])
}

pub fn integer(value: &Uint) -> Vec<u8> {
    let mut der = Vec::new();
    push_integer(value, &mut der);
    der
}

pub fn small(value: usize) -> Vec<u8> {
    integer(&Uint::from_word(value as u64))
}
