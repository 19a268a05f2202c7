//! SM2 encryption: GB/T 32918.4, sections 6.1 and 7.1, and in DER GM/T 0009, section 7.2.
//!
//! C1 = k·G, C2 is the message under a mask from k·Q, and C3 is its tag.

use super::asn1::{self, OCTET_STRING, SEQUENCE};
use super::call::{Answer, Call};
use super::hash::Digest;
use super::keypair::sample;
use super::sm2_hashes::{LENGTH, SM3, coordinates, derive_key};
use crate::curves::{Point, Sec1Group, SecretPoint, Xy, sec1};
use crate::fault::{Fault, Result, require};
use crate::field::{Choice, Uint};
use crate::protocol::{Layout, Sm2EncryptionOperation};
use alloc::vec::Vec;

/// Carries out an operation.
pub fn serve(operation: Sm2EncryptionOperation, call: &Call) -> Answer {
    use Sm2EncryptionOperation::*;
    let group = call.sec1()?;
    require(group.params().field_bytes() == LENGTH, Fault::BadRequest)?;
    match operation {
        Encrypt { layout, public_key, message, candidates } => call.single(|out| {
            let key = sec1::decode_vartime(group, public_key)?;
            require(!message.is_empty(), Fault::BadRequest)?;
            let k = sample(group.order(), candidates, &|_| true)?;
            let (shared, mut masked) =
                (Shared::new(&group.mul(&[*k], &[key.classify()])[0]), Vec::new());
            // A nonce whose mask is zeros is dropped, and says nothing of the next.
            require(shared.mask(message, &mut masked)?.declassify(), Fault::NoCandidate)?;
            let point = group.public_points(&[k])[0];
            Ciphertext { point, masked: &masked, tag: &shared.tag(message) }
                .encode(group, layout, out);
            Ok(())
        }),
        Decrypt { layout, secret_key, ciphertext } => call.single(|out| {
            let d = sec1::decode_secret_key(group, secret_key)?;
            let Ciphertext { point, masked, tag } =
                Ciphertext::decode_vartime(group, layout, ciphertext)
                    .ok_or(Fault::CiphertextForm)?;
            let shared = Shared::new(&group.mul(&[*d], &[point.classify()])[0]);
            let start = out.len();
            let is_masked = shared.mask(masked, out)?;
            let is_sound = is_masked & Choice::is_equal(&shared.tag(&out[start..]), tag);
            require(is_sound.declassify(), Fault::CiphertextTag)
        }),
    }
}

/// The x and y of the point that both sides compute.
struct Shared([[u8; LENGTH]; 2]);

impl Shared {
    fn new(point: &SecretPoint) -> Self {
        Self(coordinates(point.xy()))
    }

    /// Appends `text` under the mask that it derives, and says whether that mask is not zeros.
    fn mask(&self, text: &[u8], out: &mut Vec<u8>) -> Result<Choice> {
        let (start, mut any) = (out.len(), 0);
        derive_key(&[self.0.as_flattened()], text.len(), out)?;
        for (mask, byte) in out[start..].iter_mut().zip(text) {
            any |= *mask;
            *mask ^= byte;
        }
        Ok(!Choice::is_zero(any.into()))
    }

    fn tag(&self, message: &[u8]) -> Digest {
        SM3.digest(&[&self.0[0], message, &self.0[1]])
    }
}

/// C1, C2 and C3.
struct Ciphertext<'a> {
    point: Point,
    masked: &'a [u8],
    tag: &'a [u8],
}

impl<'a> Ciphertext<'a> {
    fn encode(&self, group: &dyn Sec1Group, layout: Layout, out: &mut Vec<u8>) {
        let Self { point, masked, tag } = *self;
        if layout == Layout::Der {
            let mut contents = Vec::with_capacity(masked.len() + 4 * LENGTH);
            asn1::push_integer(&point.xy().x, &mut contents);
            asn1::push_integer(&point.xy().y, &mut contents);
            asn1::push_value(OCTET_STRING, tag, &mut contents);
            asn1::push_value(OCTET_STRING, masked, &mut contents);
            return asn1::push_value(SEQUENCE, &contents, out);
        }
        out.reserve_exact(masked.len() + 4 * LENGTH);
        sec1::encode(group, &point, false, out);
        for part in if layout == Layout::C1c3c2 { [tag, masked] } else { [masked, tag] } {
            out.extend_from_slice(part);
        }
    }

    fn decode_vartime(group: &dyn Sec1Group, layout: Layout, bytes: &'a [u8]) -> Option<Self> {
        let point_at = |x: &[u8], y: &[u8]| {
            let [x, y] =
                [x, y].map(|bytes| (bytes.len() <= LENGTH).then(|| Uint::from_be_bytes(bytes)));
            group.validate_vartime(&Xy { x: x?, y: y? }).ok()
        };
        let (point, tag, masked);
        if layout == Layout::Der {
            let (contents, after) = asn1::read_value(SEQUENCE, bytes)?;
            let (x, rest) = asn1::read_integer(contents)?;
            let (y, mut rest) = asn1::read_integer(rest)?;
            (tag, rest) = asn1::read_value(OCTET_STRING, rest)?;
            (masked, rest) = asn1::read_value(OCTET_STRING, rest)?;
            point = point_at(x, y).filter(|_| rest.is_empty() && after.is_empty())?;
        } else {
            // Some libraries leave out the prefix 4.
            let read = |bytes: &'a [u8]| {
                let (xy, rest) = bytes.split_at_checked(2 * LENGTH)?;
                Some((point_at(&xy[..LENGTH], &xy[LENGTH..])?, rest))
            };
            // Half of all x are on the curve, so the compressed form is tried last.
            let compressed = || {
                let (point, rest) = bytes.split_at_checked(1 + LENGTH)?;
                Some((sec1::decode_vartime(group, point).ok()?, rest))
            };
            let prefixed = bytes.strip_prefix(&[4]).and_then(read);
            let rest;
            (point, rest) = prefixed.or_else(|| read(bytes)).or_else(compressed)?;
            let length = rest.len().checked_sub(LENGTH)?;
            (tag, masked) = match layout {
                Layout::C1c3c2 => rest.split_at(LENGTH),
                _ => (&rest[length..], &rest[..length]),
            };
        }
        (tag.len() == LENGTH && !masked.is_empty()).then_some(Self { point, masked, tag })
    }
}
