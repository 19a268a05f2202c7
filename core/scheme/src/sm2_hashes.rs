//! What SM2's three schemes make of SM3: the digest of an identity, and a stream of key bytes.

use super::hash::{Digest, Function, Hash};
use crate::curves::{Group, Xy};
use crate::fault::{Fault, Result, require};
use alloc::vec::Vec;

pub const SM3: Function = Function::of(Hash::Sm3);
/// The bytes in a coordinate, and in a digest.
pub const LENGTH: usize = 32;

/// The x and y of a point.
pub fn coordinates(xy: &Xy) -> [[u8; LENGTH]; 2] {
    let mut bytes = [[0; LENGTH]; 2];
    xy.x.write_be_bytes(&mut bytes[0]);
    xy.y.write_be_bytes(&mut bytes[1]);
    bytes
}

/// A party's ID, whose length in bits fits two bytes.
#[derive(Clone, Copy)]
pub struct Id<'a>(&'a [u8]);

impl<'a> Id<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        require(bytes.len() < 8192, Fault::BadRequest).map(|()| Self(bytes))
    }

    /// Z = SM3(ENTL ‖ ID ‖ a ‖ b ‖ G ‖ Q), from the x and y of the party's key Q.
    pub fn digest(self, group: &dyn Group, key: &[u8]) -> Digest {
        let (params, mut curve) = (group.params(), Vec::with_capacity(4 * LENGTH));
        for value in [&params.a, &params.b, &params.generator.x, &params.generator.y] {
            value.push_be_bytes(params.field_bytes(), &mut curve);
        }
        SM3.digest(&[&(8 * self.0.len() as u16).to_be_bytes(), self.0, &curve, key])
    }
}

/// Appends `length` bytes of SM3(secret ‖ 1) ‖ SM3(secret ‖ 2) ‖ …, where `secret` comes in parts.
pub fn derive_key(secret: &[&[u8]], length: usize, out: &mut Vec<u8>) -> Result<()> {
    let mut state = Vec::new();
    SM3.absorb(&[], secret, &mut state)?;
    out.reserve_exact(length);
    for (counter, start) in (1u32..).zip((0..length).step_by(LENGTH)) {
        let block = SM3.finish(&state, &[&counter.to_be_bytes()])?;
        out.extend_from_slice(&block[..LENGTH.min(length - start)]);
    }
    Ok(())
}
