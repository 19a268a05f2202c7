//! Undoes what editors, shells and environment variables do to text.
//!
//! The text holds a secret in base64, and its layout is public. So a branch may ask whether a
//! character is white space or punctuation, or whether a whole marker stands at some place, and may
//! ask nothing that tells one base64 digit from another. The tests here go through [`Choice`],
//! since the optimiser would turn plain comparisons into range checks and early exits.

use crate::field::Choice;
use alloc::{vec, vec::Vec};
use base64ct::{Base64Unpadded, Encoding};

fn equal(byte: u8, other: u8) -> Choice {
    Choice::is_zero(u64::from(byte ^ other))
}

/// Whether `byte` is one of `marks`, which is public if they are no base64 digits.
pub fn is_any(byte: u8, marks: &[u8]) -> bool {
    let none = Choice::from_bit(0);
    let any = marks.iter().fold(none, |any, &mark| any | equal(byte, mark));
    any.declassify()
}

/// Whether `text` starts with `marker`, which is public.
pub fn starts_with(text: &[u8], marker: &[u8]) -> bool {
    let difference = text.iter().zip(marker).fold(0, |any, (a, b)| any | (a ^ b));
    text.len() >= marker.len() && equal(difference, 0).declassify()
}

/// What stands before the first `marker`, and what after it.
pub fn split_once<'a>(text: &'a [u8], marker: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = (0..text.len()).find(|&at| starts_with(&text[at..], marker))?;
    Some((&text[..at], &text[at + marker.len()..]))
}

pub fn contains(text: &[u8], marker: &[u8]) -> bool {
    split_once(text, marker).is_some()
}

/// The file as printable ASCII in lines. Any other character becomes a space, as a byte-order mark
/// or a no-break space should. Zeros are dropped: UTF-16 that was read as UTF-8 is full of them.
pub fn normalise(file: &[u8]) -> Vec<u8> {
    let units = file.as_chunks().0.iter();
    let ascii: Vec<u8> = match utf16_order(file) {
        Some(read) => units.filter_map(|&unit| printable(read(unit))).collect(),
        None => Vec::from_iter(file.iter().filter_map(|&byte| printable(byte.into()))),
    };
    unescape(&ascii)
}

/// How to read a code unit, if the file is UTF-16: it has a byte-order mark, or else a zero byte in
/// its first character.
fn utf16_order(file: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    let is_zero = |at| file.get(at).is_some_and(|&byte| is_any(byte, b"\0"));
    if starts_with(file, b"\xff\xfe") || is_zero(1) {
        Some(u16::from_le_bytes)
    } else if starts_with(file, b"\xfe\xff") || is_zero(0) {
        Some(u16::from_be_bytes)
    } else {
        None
    }
}

fn printable(unit: u16) -> Option<u8> {
    let in_range = unit.wrapping_sub(b' '.into()) <= u16::from(b'~' - b' ');
    // Every base64 digit is in range.
    if Choice::from_bit(in_range.into()).declassify() {
        return Some(unit as u8);
    }
    match u8::try_from(unit) {
        Ok(0) => None,
        Ok(b'\n' | b'\r') => Some(b'\n'),
        _ => Some(b' '),
    }
}

/// Resolves the escapes that a string picks up in JSON or a shell, however often it was quoted.
fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        let backslashes = text.iter().take_while(|&&c| is_any(c, b"\\")).count();
        if backslashes == 0 {
            plain.push(*first);
            text = rest;
            continue;
        }
        // What follows a backslash belongs to the layout.
        let (escape, after) = text.split_at(backslashes);
        let (meaning, after): (&[u8], _) = match after {
            [b'n' | b'r' | b't' | b'\n', after @ ..] => (b" ", after),
            [b'/', after @ ..] => (b"/", after),
            [b'u', b'0', b'0', b'2', b'b' | b'B', after @ ..] => (b"+", after),
            [b'u', b'0', b'0', b'3', b'd' | b'D', after @ ..] => (b"=", after),
            _ => (escape, after),
        };
        plain.extend(meaning);
        text = after;
    }
    plain
}

/// The bytes of `text`, which is base64 or base64url, padded or not.
pub fn decode_base64(mut text: &[u8]) -> Option<Vec<u8>> {
    while let [rest @ .., last] = text
        && is_any(*last, b"=")
    {
        text = rest;
    }
    let swap = |digit, from, to: u8| equal(digit, from).select(to.into(), digit.into()) as u8;
    let standard = |&digit| swap(swap(digit, b'-', b'+'), b'_', b'/');
    let digits: Vec<u8> = text.iter().map(standard).collect();
    let mut bytes = vec![0; digits.len()];
    let length = Base64Unpadded::decode(&digits, &mut bytes).ok()?.len();
    bytes.truncate(length);
    Some(bytes)
}

/// The bytes of hexadecimal `text`, which may start with `0x` and have its digits grouped.
pub fn decode_hex(text: &[u8]) -> Option<Vec<u8>> {
    base16ct::mixed::decode_vec(hex_digits(text)).ok()
}

/// What is left of `text` without a `0x` and what may part the digits.
fn hex_digits(text: &[u8]) -> Vec<u8> {
    let mut digits: Vec<u8> = text.iter().copied().filter(|&c| !is_any(c, b" \n\"':")).collect();
    // No hexadecimal digit is an x.
    if digits.len() >= 2 && is_any(digits[1], b"xX") && starts_with(&digits, b"0") {
        digits.drain(..2);
    }
    digits
}

/// The bytes of a bare key as text: hexadecimal if it can be, where a number may lack its first zero.
pub fn decode_bare(text: &[u8]) -> Option<Vec<u8>> {
    let text = normalise(text);
    let digits = hex_digits(&text);
    base16ct::mixed::decode_vec([&b"0"[..digits.len() % 2], &digits].concat()).ok().or_else(|| {
        decode_base64(&Vec::from_iter(text.iter().copied().filter(|&c| !is_any(c, b" \n\"'"))))
    })
}
