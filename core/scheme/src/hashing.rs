//! Hashing a message to a point or a scalar: RFC 9380, sections 3 and 5. Only its length shows.

use super::hash::Function;
use super::stream::Stream;
use crate::curves::maps::{Mapping, Suite};
use crate::curves::{Group, Scalar};
use crate::fault::{Fault, Result, require};
use alloc::{vec, vec::Vec};

/// A group's suite under one tag.
pub struct Hasher<'a> {
    group: &'a dyn Group,
    suite: &'static Suite,
    /// The tag, or the digest of a long one, and then its length.
    tag: Vec<u8>,
}

impl<'a> Hasher<'a> {
    /// For the domain separation tag `dst`, which is not empty.
    pub fn new(group: &'a dyn Group, dst: &[u8]) -> Result<Self> {
        let suite = group.suite().ok_or(Fault::NoSuite)?;
        require(!dst.is_empty(), Fault::BadRequest)?;
        let mut tag = match dst.len() {
            ..=255 => dst.to_vec(),
            _ => suite.hash.digest(&[b"H2C-OVERSIZE-DST-", dst]).to_vec(),
        };
        tag.push(tag.len() as u8);
        Ok(Self { group, suite, tag })
    }

    /// The suite's hash.
    pub fn hash(&self) -> Function {
        self.suite.hash
    }

    /// What the group maps in `hash_to_curve` if `uniform`, or else in `encode_to_curve`, which
    /// ristretto255 lacks.
    pub fn for_point(&self, uniform: bool, stream: &Stream, piece: &[u8]) -> Result<Vec<u8>> {
        require(uniform || !matches!(self.suite.mapping, Mapping::Ristretto), Fault::NoSuite)?;
        self.expand(self.suite.length * if uniform { 2 } else { 1 }, stream, piece)
    }

    /// `hash_to_field` modulo n. On ristretto255 it is RFC 9497's function, which reads 64 bytes as
    /// that group's scalars are read.
    pub fn scalar(&self, stream: &Stream, piece: &[u8]) -> Result<Scalar> {
        Ok(match self.suite.mapping {
            Mapping::Ristretto => self.group.reduce(&self.expand(64, stream, piece)?),
            _ => self.group.order().reduce_bytes(&self.expand(self.suite.length, stream, piece)?),
        })
    }

    /// `expand_message_xof` for an extendable hash, or else `expand_message_xmd`.
    fn expand(&self, length: usize, stream: &Stream, piece: &[u8]) -> Result<Vec<u8>> {
        let (hash, tag, size) =
            (self.suite.hash, &self.tag[..], &(length as u16).to_be_bytes()[..]);
        if let Some(hash) = hash.extended(length) {
            return Ok(stream.digest_between(hash, [&[], &[size, tag].concat()], piece)?.to_vec());
        }
        let zeros = vec![0; hash.block_length().unwrap_or(0)];
        let first = stream.digest_between(hash, [&zeros, &[size, &[0], tag].concat()], piece)?;
        let (mut out, mut chained) = (Vec::with_capacity(length + first.len()), first.to_vec());
        for counter in 1..=length.div_ceil(first.len()) as u8 {
            let block = hash.digest(&[&chained, &[counter], tag]);
            out.extend_from_slice(&block);
            chained
                .iter_mut()
                .zip(first.iter().zip(&*block))
                .for_each(|(byte, (a, b))| *byte = a ^ b);
        }
        out.truncate(length);
        Ok(out)
    }
}
