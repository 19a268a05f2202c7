//! Looks through text that holds a key.
//!
//! The text holds a secret in base64, and its layout is public. So a branch may ask whether a
//! character is white space or punctuation, or whether a whole marker stands at some place, and may
//! ask nothing that tells one base64 digit from another. The tests here go through [`Choice`],
//! since the optimiser would turn plain comparisons into range checks and early exits.

use crate::field::Choice;
use alloc::{string::String, vec, vec::Vec};
use base64ct::{Base64Unpadded, Encoding};
use bstr::ByteVec;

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

/// Whether two strings are equal, which is all that shows of them.
pub fn are_equal(one: &[u8], other: &[u8]) -> bool {
    one.len() == other.len() && starts_with(one, other)
}

/// What stands before the first `marker`, and what after it.
pub fn split_once<'a>(text: &'a [u8], marker: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = (0..text.len()).find(|&at| starts_with(&text[at..], marker))?;
    Some((&text[..at], &text[at + marker.len()..]))
}

pub fn contains(text: &[u8], marker: &[u8]) -> bool {
    split_once(text, marker).is_some()
}

/// Whether `byte` is ASCII that shows, as every base64 digit is.
pub fn is_printable(byte: u8) -> bool {
    Choice::from_bit((byte.wrapping_sub(b'!') <= b'~' - b'!').into()).declassify()
}

/// The text of a file, in the encoding that its byte-order mark names. A zero is no part of it.
pub fn decode(file: &[u8]) -> String {
    encoding_rs::UTF_8.decode(file).0.replace('\0', "")
}

/// The text without one level of the escapes that it picks up in an environment variable.
pub fn unescape(text: &str) -> String {
    String::from_utf8_lossy(&Vec::unescape_bytes(text)).replace('\u{a0}', " ")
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

/// The bytes of hexadecimal `text`.
pub fn decode_hex(text: &[u8]) -> Option<Vec<u8>> {
    base16ct::mixed::decode_vec(hex_digits(text)).ok()
}

/// What is left of hexadecimal `text` without a `0x` and what may part the digits.
pub fn hex_digits(text: &[u8]) -> Vec<u8> {
    let mut digits = without(text, b" \t\r\n\"':");
    // No hexadecimal digit is an x.
    if digits.len() >= 2 && is_any(digits[1], b"xX") && starts_with(&digits, b"0") {
        digits.drain(..2);
    }
    digits
}

pub fn without(text: &[u8], marks: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|&c| !is_any(c, marks)).collect()
}
