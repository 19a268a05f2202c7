//! What all of RFC 9497's functions share: a mode on a group, its encodings and its hashes.

use crate::curves::{Group, NonZero, Scalar, SecretPoint};
use crate::fault::{Fault, Result, require};
use crate::hash::Digest;
use crate::hashing::Hasher;
use crate::protocol::{OprfMode, OprfSuite};
use crate::stream::Stream;
use alloc::vec::Vec;

/// The most bytes in an input or an `info`, and the most elements in a list: two bytes count them.
pub const LONGEST: usize = u16::MAX as usize;

/// A mode on a group.
pub struct Context<'a> {
    pub group: &'a dyn Group,
    pub mode: OprfMode,
    /// The RFC's `contextString`.
    string: Vec<u8>,
    to_scalar: Hasher<'a>,
}

/// Each of `parts` after its length in two bytes.
pub fn framed(parts: &[&[u8]]) -> Result<Vec<u8>> {
    let mut out = Vec::with_capacity(parts.iter().map(|part| 2 + part.len()).sum());
    for part in parts {
        out.extend(u16::try_from(part.len()).or(Err(Fault::BadRequest))?.to_be_bytes());
        out.extend_from_slice(part);
    }
    Ok(out)
}

/// The element in `bytes`. It is compressed if it can be, and is never the identity.
pub fn element(group: &dyn Group, bytes: &[u8]) -> Result<SecretPoint> {
    require(bytes.len() <= 1 + group.params().field_bytes(), Fault::PointForm)?;
    let point = group.decode(bytes)?;
    require(!point.is_identity().declassify(), Fault::PointIdentity).map(|()| point)
}

fn whole() -> Stream<'static> {
    Stream::new(true, &[])
}

impl<'a> Context<'a> {
    pub fn new(group: &'a dyn Group, OprfSuite { mode, identifier }: OprfSuite) -> Result<Self> {
        let string = [b"OPRFV1-", &[mode as u8, b'-'][..], identifier].concat();
        let to_scalar = Hasher::new(group, &[b"HashToScalar-", &string[..]].concat())?;
        Ok(Self { group, mode, string, to_scalar })
    }

    /// A domain separation tag.
    pub fn tag(&self, purpose: &[u8]) -> Vec<u8> {
        [purpose, &self.string].concat()
    }

    /// The bytes of an element.
    pub fn encode(&self, point: &SecretPoint) -> Vec<u8> {
        let mut out = Vec::with_capacity(1 + self.group.params().field_bytes());
        self.group.encode(point, true, &mut out);
        out
    }

    /// A secret key or a blind.
    pub fn secret(&self, bytes: &[u8]) -> Result<NonZero> {
        self.group.decode_scalar(bytes).ok().and_then(NonZero::new).ok_or(Fault::SecretKey)
    }

    /// The suite's hash.
    pub fn hash(&self, parts: &[&[u8]]) -> Digest {
        self.to_scalar.hash().digest(parts)
    }

    /// `HashToScalar`, with its usual tag.
    pub fn scalar(&self, parts: &[&[u8]]) -> Result<Scalar> {
        self.to_scalar.scalar(&whole(), &parts.concat())
    }

    /// The same with the tag for another `purpose`.
    pub fn scalar_for(&self, purpose: &[u8], parts: &[&[u8]]) -> Result<Scalar> {
        Hasher::new(self.group, &self.tag(purpose))?.scalar(&whole(), &parts.concat())
    }

    /// k·`HashToGroup`(input).
    pub fn times_input(&self, k: &Scalar, input: &[u8]) -> Result<SecretPoint> {
        require(input.len() <= LONGEST, Fault::BadRequest)?;
        let hasher = Hasher::new(self.group, &self.tag(b"HashToGroup-"))?;
        let point = self.group.map(&hasher.for_point(true, &whole(), input)?);
        // Nobody can find such an input.
        require(!point.is_identity().declassify(), Fault::UnusableInput)?;
        Ok(self.group.mul(&[*k], &[point])[0])
    }
}
