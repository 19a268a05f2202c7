//! A SEQUENCE of two unsigned INTEGERs in DER (X.690), of at most 255 bytes inside.
//!
//! This one shape is all the ASN.1 that a curve needs. The `der` crate, which reads key files,
//! would add a twentieth to each curve's download; the tests hold this file to its verdicts.

use super::push_integer;
use crate::field::Uint;
use alloc::vec::Vec;

const SEQUENCE: u8 = 0x30;
const INTEGER: u8 = 0x02;
/// Comes before a length of 128 to 255. A shorter length stands alone.
const LONG_FORM: u8 = 0x81;

/// The contents of the value that `bytes` begin with, and what follows it.
fn split_value(bytes: &[u8], tag: u8) -> Option<(&[u8], &[u8])> {
    match bytes.strip_prefix(&[tag])? {
        [length @ ..=0x7f, rest @ ..] | [LONG_FORM, length @ 0x80..=0xff, rest @ ..] => {
            rest.split_at_checked(usize::from(*length))
        }
        _ => None,
    }
}

/// The magnitude of the INTEGER that `bytes` begin with, and what follows it.
fn split_integer(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (contents, rest) = split_value(bytes, INTEGER)?;
    match contents {
        // A zero may lead only to keep the next byte from reading as a sign.
        [0, 0x80..=0xff, ..] => Some((&contents[1..], rest)),
        [0] | [1..=0x7f, ..] => Some((contents, rest)),
        _ => None,
    }
}

/// The two big-endian magnitudes, if `bytes` are their one encoding and nothing more.
pub fn decode_vartime(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (contents, after) = split_value(bytes, SEQUENCE)?;
    let (first, contents) = split_integer(contents)?;
    let (second, contents) = split_integer(contents)?;
    (contents.is_empty() && after.is_empty()).then_some((first, second))
}

/// Appends two public integers of fewer than [`Uint::BITS`] bits.
pub fn encode_vartime(integers: [&Uint; 2], out: &mut Vec<u8>) {
    // With room for the sign bit.
    let length = |integer: &Uint| integer.bits_vartime() / 8 + 1;
    let total = (4 + length(integers[0]) + length(integers[1])) as u8;
    match total {
        ..0x80 => out.extend_from_slice(&[SEQUENCE, total]),
        _ => out.extend_from_slice(&[SEQUENCE, LONG_FORM, total]),
    }
    for integer in integers {
        out.extend_from_slice(&[INTEGER, length(integer) as u8]);
        push_integer(integer, length(integer), out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Seeded, big};
    use der::{Decode, Encode, asn1::UintRef};

    fn library_decode(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        match Vec::<UintRef>::from_der(bytes).ok()?[..] {
            [r, s] => Some((r.as_bytes(), s.as_bytes())),
            _ => None,
        }
    }

    fn encoded(r: &Uint, s: &Uint) -> Vec<u8> {
        let mut out = Vec::new();
        encode_vartime([r, s], &mut out);
        out
    }

    #[test]
    fn writes_what_the_library_writes_at_every_length() {
        let mut seeded = Seeded(1);
        for bits in 1..=577 {
            for other in [1, 8, 485, bits] {
                let (r, s) = (seeded.uniform(bits), seeded.uniform(other));
                let magnitudes = [big(&r).to_bytes_be(), big(&s).to_bytes_be()];
                let pair = magnitudes.iter().map(|m| UintRef::new(m).unwrap());
                let bytes = encoded(&r, &s);
                assert_eq!(bytes, pair.collect::<Vec<_>>().to_der().unwrap());
                let [r, s] = &magnitudes;
                assert_eq!(decode_vartime(&bytes), Some((&r[..], &s[..])));
            }
        }
    }

    #[test]
    fn accepts_what_the_library_accepts_one_change_away() {
        let agree = |bytes: &[u8]| {
            assert_eq!(decode_vartime(bytes), library_decode(bytes), "{bytes:02x?}");
        };
        let mut seeded = Seeded(2);
        for bits in [1, 8, 16, 256, 488, 496, 521] {
            let good = encoded(&seeded.uniform(bits), &seeded.runs(bits));
            for at in 0..=good.len() {
                agree(&good[..at]);
                for byte in 0..=255 {
                    let (head, tail) = good.split_at(at);
                    agree(&[head, &[byte], tail].concat());
                    agree(&[head, &[byte], tail.get(1..).unwrap_or_default()].concat());
                }
            }
        }
    }

    #[test]
    fn refuses_every_other_spelling() {
        assert!(decode_vartime(&[0x30, 6, 2, 1, 1, 2, 1, 1]).is_some());
        let spellings: [&[u8]; 8] = [
            &[0x30, 0x81, 6, 2, 1, 1, 2, 1, 1],
            &[0x30, 0x82, 0, 6, 2, 1, 1, 2, 1, 1],
            &[0x30, 0x80, 2, 1, 1, 2, 1, 1, 0, 0],
            &[0x30, 7, 2, 0x81, 1, 1, 2, 1, 1],
            &[0x30, 7, 2, 2, 0, 1, 2, 1, 1],
            &[0x30, 6, 2, 1, 1, 2, 1, 0x81],
            &[0x30, 5, 2, 0, 2, 1, 1],
            &[0x30, 9, 2, 1, 1, 2, 1, 1, 2, 1, 1],
        ];
        for bytes in spellings {
            assert_eq!(decode_vartime(bytes), None, "{bytes:02x?}");
        }
    }
}
