//! The little DER that signatures and ciphertexts need. It reads lengths by the `der` crate, whose
//! general reader and writer would add two kilobytes to every curve's download.

use crate::field::Uint;
use alloc::vec::Vec;
use der::{Decode, Length, Reader, SliceReader};

pub const SEQUENCE: u8 = 0x30;
pub const OCTET_STRING: u8 = 0x04;
pub const INTEGER: u8 = 0x02;

/// The contents of the value with this tag at the start of `bytes`, and what follows it.
#[inline(never)]
pub fn read_value(tag: u8, bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let bytes = bytes.strip_prefix(&[tag])?;
    let mut reader = SliceReader::new(bytes).ok()?;
    let length = u32::from(Length::decode(&mut reader).ok()?);
    bytes.get(u32::from(reader.position()) as usize..)?.split_at_checked(length as usize)
}

/// The same where the length may have any number of digits.
pub fn read_loose_value(tag: u8, bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (digits, rest) = match bytes.strip_prefix(&[tag])? {
        [count @ 0x81..=0xff, rest @ ..] => rest.split_at_checked((count - 0x80).into())?,
        short @ [0..=0x7f, ..] => short.split_at(1),
        _ => return None,
    };
    let append = |length: usize, &digit: &u8| Some(length.checked_mul(256)? + usize::from(digit));
    rest.split_at_checked(digits.iter().try_fold(0, append)?)
}

/// The magnitude of a minimal, unsigned INTEGER, and what follows it.
#[inline(never)]
pub fn read_integer(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match read_value(INTEGER, bytes)? {
        ([] | [0x80..=0xff, ..] | [0, 0..0x80, ..], _) => None,
        ([0, magnitude @ ..] | magnitude, rest) => Some((magnitude, rest)),
    }
}

/// Appends a value.
#[inline(never)]
pub fn push_value(tag: u8, contents: &[u8], out: &mut Vec<u8>) {
    let length = contents.len() as u32;
    let mut head = [tag, length as u8, 0, 0, 0, 0];
    let mut digits = 0;
    if length >= 0x80 {
        digits = 4 - length.leading_zeros() as usize / 8;
        head[1] = 0x80 | digits as u8;
        head[2..].copy_from_slice(&(length << (32 - 8 * digits)).to_be_bytes());
    }
    out.extend_from_slice(&head[..2 + digits]);
    out.extend_from_slice(contents);
}

/// Appends the INTEGER of a public `value`, with room for a sign bit of zero.
#[inline(never)]
pub fn push_integer(value: &Uint, out: &mut Vec<u8>) {
    let mut bytes = [0; 1 + Uint::BITS / 8];
    value.write_be_bytes(&mut bytes[1..]);
    push_value(INTEGER, &bytes[(Uint::BITS / 8) - value.bits_vartime() / 8..], out);
}
