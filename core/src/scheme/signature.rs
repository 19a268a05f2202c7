//! The signatures of ECDSA and SM2 as bytes: r and s side by side (IEEE 1363), or in DER (SEC 1,
//! section C.5).

use crate::curves::{Group, Order, PublicScalar};
use crate::fault::{Fault, Result, require};
use crate::field::Uint;
use crate::numbered::numbered;
use alloc::vec::Vec;
use der::asn1::UintRef;
use der::{Decode, Encode, Header, Reader, SliceReader, Tag};

numbered! {
    /// An encoding of signatures.
    Format {
        /// r, then s, each as long as n.
        Compact,
        /// A SEQUENCE of the INTEGERs r and s, in its one minimal encoding.
        Der,
        /// The recovery id, then the compact form.
        Recovered,
    }
}

/// A signature, with r and s in [1, n − 1].
#[derive(Clone, Copy, PartialEq)]
pub struct Signature {
    /// r.
    pub r: PublicScalar,
    /// s.
    pub s: PublicScalar,
    /// Which R goes with r, as [`ecdsa`](super::ecdsa) defines it.
    pub recovery: Option<u8>,
}

impl Signature {
    /// The signature in `bytes`.
    #[inline(never)]
    pub fn decode_vartime(group: &dyn Group, format: Format, bytes: &[u8]) -> Result<Self> {
        let length = group.order().bytes();
        let (recovery, (r, s)) = match (format, bytes) {
            (Format::Compact, _) if bytes.len() == 2 * length => (None, bytes.split_at(length)),
            (Format::Recovered, [id, rest @ ..]) if rest.len() == 2 * length => {
                (Some(*id), rest.split_at(length))
            }
            (Format::Der, _) => (None, der_integers(bytes).ok_or(Fault::SignatureForm)?),
            _ => return Err(Fault::SignatureForm),
        };
        // R's x is below p, which is below (h + 1)·n.
        let wraps = Uint::from_word(u64::from(recovery.unwrap_or(0) / 2));
        require(!group.params().h.is_below(&wraps).declassify(), Fault::SignatureRecovery)?;
        let scalar = |bytes: &[u8]| {
            require(bytes.len() <= length, Fault::SignatureRange)?;
            let value = group.order().scalar(&Uint::from_be_bytes(bytes));
            value.filter(|value| *value != PublicScalar::ZERO).ok_or(Fault::SignatureRange)
        };
        Ok(Self { r: scalar(r)?, s: scalar(s)?, recovery })
    }

    /// Appends it. Fails if the format needs a recovery id that it lacks.
    #[inline(never)]
    pub fn encode(&self, order: &Order, format: Format, out: &mut Vec<u8>) -> Result<()> {
        if format == Format::Recovered {
            out.push(self.recovery.ok_or(Fault::NoSignature)?);
        }
        let start = out.len();
        order.encode(&self.r, out);
        order.encode(&self.s, out);
        if format == Format::Der {
            // Three headers of at most three bytes, and two bytes for signs.
            let mut buffer = [0; 2 * Uint::BITS / 8 + 11];
            let der = der_sequence(&out[start..], &mut buffer).ok_or(Fault::BadRequest)?;
            out.truncate(start);
            out.extend_from_slice(der);
        }
        Ok(())
    }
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

/// The SEQUENCE of the two halves of `compact`.
fn der_sequence<'a>(compact: &[u8], buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    let (r, s) = compact.split_at(compact.len() / 2);
    [UintRef::new(r).ok()?, UintRef::new(s).ok()?].encode_to_slice(buffer).ok()
}
