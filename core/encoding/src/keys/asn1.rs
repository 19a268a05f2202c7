//! DER values in a form that slice patterns can match, so that a parser reads like its grammar.

use super::fault::{self, Fault, Result};
use super::oid::Oid;
use crate::field::Uint;
use crate::scheme::asn1::{OCTET_STRING, SEQUENCE, push_integer, push_value};
use alloc::vec::Vec;
use der::asn1::AnyRef;
use der::{Decode, EncodingRules, ErrorKind, Header, Reader, SliceReader, Tag, TagNumber, Tagged};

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
    /// The contents of a `[0]` that stands in place of an OCTET STRING's tag.
    Implicit(&'a [u8]),
    Other,
}

/// The first value of `bytes`, and what follows it.
fn split_value(bytes: &[u8]) -> der::Result<(Value<'_>, &[u8])> {
    let mut reader = SliceReader::new(bytes)?;
    let any = AnyRef::decode(&mut reader)?;
    let contents = any.value();
    let value = match any.tag() {
        Tag::Integer => Value::Integer(contents),
        Tag::BitString => Value::Bits(contents),
        Tag::OctetString => Value::Octets(contents),
        Tag::Null if contents.is_empty() => Value::Null,
        Tag::ObjectIdentifier => Value::Id(Oid::from_bytes(contents)?),
        Tag::Sequence => Value::Sequence(contents),
        Tag::ContextSpecific { number: TagNumber(0), constructed: false } => {
            Value::Implicit(contents)
        }
        Tag::ContextSpecific { number, .. } => Value::Context(number.value(), contents),
        _ => Value::Other,
    };
    Ok((value, reader.read_slice(reader.remaining_len())?))
}

/// The first value of a file, and what follows it.
pub fn outermost(der: &[u8]) -> Result<(Value<'_>, &[u8])> {
    split_value(der).map_err(at_top)
}

fn at_top(error: der::Error) -> Fault {
    if let ErrorKind::Incomplete { .. } = error.kind() { fault::CUT_OFF } else { fault::MALFORMED }
}

/// The DER of values in BER, which may leave a length open and give an OCTET STRING in pieces.
pub fn from_ber(ber: &[u8], depth_left: usize) -> Result<Vec<u8>> {
    let mut reader = SliceReader::new_with_encoding_rules(ber, EncodingRules::Ber)?;
    let mut der = Vec::new();
    // Zeros end the contents whose length was left open, and a line break may end a file.
    while let Some(tag) = reader.peek_byte().filter(|tag| !b"\0\r\n ".contains(tag)) {
        let header = Header::decode(&mut reader).map_err(at_top)?;
        let contents = reader.read_slice(header.length()).map_err(at_top)?;
        let inner = || from_ber(contents, depth_left.checked_sub(1).ok_or(fault::MALFORMED)?);
        match (header.is_constructed(), header.tag()) {
            (false, _) => push_value(tag, contents, &mut der),
            (true, Tag::OctetString) => push_value(OCTET_STRING, &joined(&inner()?)?, &mut der),
            (true, _) => push_value(tag, &inner()?, &mut der),
        }
    }
    Ok(der)
}

/// The bytes of the OCTET STRINGs that make up `pieces`.
pub fn joined(pieces: &[u8]) -> Result<Vec<u8>> {
    let bytes = |piece| if let Value::Octets(bytes) = piece { Some(bytes) } else { None };
    let pieces: Option<Vec<_>> = fields(pieces)?.into_iter().map(bytes).collect();
    Ok(pieces.ok_or(fault::MALFORMED)?.concat())
}

/// The values that make up `contents`.
pub fn fields(mut contents: &[u8]) -> Result<Vec<Value<'_>>> {
    let mut values = Vec::new();
    while !contents.is_empty() {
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
        _ => Err(fault::MALFORMED),
    }
}

/// The bytes of a BIT STRING that has no unused bits.
pub fn whole_bytes(contents: &[u8]) -> Result<&[u8]> {
    contents.strip_prefix(&[0]).ok_or(fault::MALFORMED)
}

/// The DER of a value, from its tag and the pieces of its contents.
pub fn tagged(tag: u8, contents: &[&[u8]]) -> Vec<u8> {
    let mut der = Vec::new();
    push_value(tag, &contents.concat(), &mut der);
    der
}

pub fn sequence(fields: &[&[u8]]) -> Vec<u8> {
    tagged(SEQUENCE, fields)
}

pub fn id(oid: Oid) -> Vec<u8> {
    tagged(6, &[oid.as_bytes()])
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
