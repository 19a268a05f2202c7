//! The signatures of ECDSA and SM2 as bytes: r and s side by side (IEEE 1363), or in DER (SEC 1,
//! section C.5).

use super::asn1::{
    INTEGER, SEQUENCE, push_integer, push_value, read_integer, read_loose_value, read_value,
};
use crate::curves::{Group, Order, PublicScalar};
use crate::fault::{Fault, Result, require};
use crate::field::Uint;
use crate::protocol::Format;
use alloc::vec::Vec;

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
            (Format::Ber, _) => (None, ber_integers(bytes).ok_or(Fault::SignatureForm)?),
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

    /// Whether s is above n/2.
    pub fn is_high(&self, order: &Order) -> bool {
        order.negate(&self.s).integer().is_below(self.s.integer()).declassify()
    }

    /// With the low s, if that is `wanted`. In ECDSA, n − s belongs to the nonce n − k, and so to −R.
    #[inline(never)]
    pub fn lowered_if(mut self, wanted: bool, order: &Order) -> Self {
        if wanted && self.is_high(order) {
            (self.s, self.recovery) = (order.negate(&self.s), self.recovery.map(|id| id ^ 1));
        }
        self
    }

    /// Appends it. Fails if the format needs a recovery id that it lacks.
    #[inline(never)]
    pub fn encode(&self, order: &Order, format: Format, out: &mut Vec<u8>) -> Result<()> {
        if format == Format::Recovered {
            out.push(self.recovery.ok_or(Fault::NoSignature)?);
        }
        if format == Format::Der {
            let mut integers = Vec::new();
            push_integer(self.r.integer(), &mut integers);
            push_integer(self.s.integer(), &mut integers);
            push_value(SEQUENCE, &integers, out);
        } else {
            order.encode(&self.r, out);
            order.encode(&self.s, out);
        }
        Ok(())
    }
}

/// The magnitudes of the two INTEGERs in a SEQUENCE that fills `bytes`.
fn der_integers(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (contents, after) = read_value(SEQUENCE, bytes)?;
    let (r, rest) = read_integer(contents)?;
    let (s, rest) = read_integer(rest)?;
    (rest.is_empty() && after.is_empty()).then_some((r, s))
}

/// The same where they may have redundant zeros or no sign byte, and a length any form.
fn ber_integers(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (contents, after) = match bytes {
        [SEQUENCE, 0x80, contents @ .., 0, 0] => (contents, &[][..]),
        _ => read_loose_value(SEQUENCE, bytes)?,
    };
    let (r, rest) = read_loose_value(INTEGER, contents)?;
    let (s, rest) = read_loose_value(INTEGER, rest)?;
    let [r, s] = [r, s].map(|part| &part[part.iter().take_while(|&&byte| byte == 0).count()..]);
    (rest.is_empty() && after.is_empty()).then_some((r, s))
}
