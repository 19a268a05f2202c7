//! Signatures: r and s side by side (IEEE 1363), or in DER (SEC 1, section C.5).

use super::{der_pair, push_integer, secret};
use crate::curves::Group;
use crate::field::Uint;
use crate::scheme::signature::Signature;
use alloc::vec::Vec;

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
        (Format::Der, _) => (
            None,
            der_pair::decode_vartime(bytes).ok_or(SignatureFault::Form)?,
        ),
        _ => return Err(SignatureFault::Form),
    };
    // R's x is below p, which is below (h + 1)·n.
    let too_large = |id: u8| {
        group
            .params()
            .h
            .is_below(&Uint::from_word(u64::from(id / 2)))
    };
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
    let length = secret::length(group);
    if format == Format::Der {
        der_pair::encode_vartime([&signature.r, &signature.s], out);
    } else {
        push_integer(&signature.r, length, out);
        push_integer(&signature.s, length, out);
    }
    Some(())
}
