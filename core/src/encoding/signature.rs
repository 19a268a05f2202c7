//! Signatures: r and s side by side (IEEE 1363), or in DER (SEC 1, section C.5).

use super::{push_integer, secret};
use crate::curves::Group;
use crate::field::Uint;
use crate::scheme::signature::Signature;
use alloc::vec::Vec;
use der::asn1::UintRef;
use der::{Decode, Encode, Header, Reader, SliceReader, Tag};

/// An encoding of signatures. Its value is its number in requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// r, then s, each as long as n.
    Compact,
    /// A SEQUENCE of the INTEGERs r and s, in its one minimal encoding.
    Der,
    /// The recovery id, then the compact form.
    Recovered,
}

impl Format {
    /// Every format, in the order of their numbers.
    pub const ALL: [Self; 3] = [Self::Compact, Self::Der, Self::Recovered];
}

/// Why some bytes are no signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignatureFault {
    /// They are not in the format.
    Form,
    /// r or s is outside [1, n − 1].
    Range,
    /// The recovery id is too large for the curve.
    Recovery,
}

/// The signature in `bytes`.
pub fn decode_vartime(
    group: &dyn Group,
    format: Format,
    bytes: &[u8],
) -> Result<Signature, SignatureFault> {
    let length = secret::length(group);
    let (recovery, (r, s)) = match (format, bytes) {
        (Format::Compact, _) if bytes.len() == 2 * length => (None, bytes.split_at(length)),
        (Format::Recovered, [id, rest @ ..]) if rest.len() == 2 * length => {
            (Some(*id), rest.split_at(length))
        }
        (Format::Der, _) => (None, der_integers(bytes).ok_or(SignatureFault::Form)?),
        _ => return Err(SignatureFault::Form),
    };
    // R's x is below p, which is below (h + 1)·n.
    let too_large = |id: u8| group.params().h.is_below(&Uint::from_word(u64::from(id / 2)));
    if recovery.is_some_and(|id| too_large(id).declassify()) {
        return Err(SignatureFault::Recovery);
    }
    let scalar = |bytes: &[u8]| {
        (bytes.len() <= length)
            .then(|| Uint::from_be_bytes(bytes))
            .filter(|value| group.order().is_unit(value).declassify())
            .ok_or(SignatureFault::Range)
    };
    let (r, s) = (scalar(r)?, scalar(s)?);
    Ok(Signature { r, s, recovery })
}

/// The magnitudes of the two unsigned INTEGERs in a SEQUENCE that fills `bytes`.
fn der_integers(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut reader = SliceReader::new(bytes).ok()?;
    let header = Header::decode(&mut reader).ok()?;
    if header.tag() != Tag::Sequence || header.length() != reader.remaining_len() {
        return None;
    }
    let r = UintRef::decode(&mut reader).ok()?;
    let s = UintRef::decode(&mut reader).ok()?;
    reader.is_finished().then(|| (r.as_bytes(), s.as_bytes()))
}

/// Appends a signature; `None`, and nothing, if the format needs a recovery id that it lacks.
pub fn encode_vartime(
    group: &dyn Group,
    format: Format,
    signature: &Signature,
    out: &mut Vec<u8>,
) -> Option<()> {
    if format == Format::Recovered {
        out.push(signature.recovery?);
    }
    let (start, length) = (out.len(), secret::length(group));
    push_integer(&signature.r, length, out);
    push_integer(&signature.s, length, out);
    if format == Format::Der {
        let (r, s) = out[start..].split_at(length);
        let integers = [UintRef::new(r).ok()?, UintRef::new(s).ok()?];
        // Three headers of at most three bytes, and two bytes for signs.
        let mut buffer = [0; 2 * Uint::BITS / 8 + 11];
        let der = integers.encode_to_slice(&mut buffer).ok()?;
        out.truncate(start);
        out.extend_from_slice(der);
    }
    Some(())
}
