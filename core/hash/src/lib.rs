//! RustCrypto's hashes and their HMACs, chosen at run time. The protocol has their table.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

mod sponge;
#[cfg(test)]
mod tests;

pub use curvecraft_protocol::Hash;

use alloc::vec::Vec;
use core::ops::Deref;
use curvecraft_protocol::fault::{Fault, Result};
use hmac::digest::common::{BlockSizeUser, hazmat::SerializableState, typenum::Unsigned};
use hmac::digest::{FixedOutput, KeyInit, Update};

/// Hashes some parts after a state, and then appends the next state or fills the output.
type Run = fn(&[u8], &[&[u8]], Finish) -> Option<()>;

enum Finish<'a> {
    State(&'a mut Vec<u8>),
    Output(&'a mut [u8]),
}

/// The code of one hash, and the length of its output. A program links only those that it names.
#[derive(Clone, Copy)]
pub struct Function {
    run: Run,
    length: usize,
    block: Option<usize>,
}

impl Function {
    /// SHAKE256 with `length` bytes of output, which are at most [`Digest::LONGEST`].
    pub const fn shake256(length: usize) -> Self {
        Self { run: sponge::shake256, length, block: None }
    }

    /// The same function with another length of output, if it is extendable.
    pub fn extended(self, length: usize) -> Option<Self> {
        self.block.is_none().then_some(Self { length, ..self })
    }

    /// The length of its blocks, unless it is extendable.
    pub fn block_length(self) -> Option<usize> {
        self.block
    }

    /// The digest of `parts`, one after the other.
    pub fn digest(self, parts: &[&[u8]]) -> Digest {
        self.finish(&[], parts).expect("the empty state")
    }

    /// The same for a message that begins as `state` says. An empty state is the start. Fails if
    /// [`Function::absorb`] gives no such state.
    pub fn finish(self, state: &[u8], parts: &[&[u8]]) -> Result<Digest> {
        let mut digest = Digest::repeat(0, self.length);
        let output = Finish::Output(&mut digest.bytes[..self.length]);
        (self.run)(state, parts, output).ok_or(Fault::BadRequest).map(|()| digest)
    }

    /// The same for a message that goes on: appends the next state, of at most 208 bytes.
    pub fn absorb(self, state: &[u8], parts: &[&[u8]], next: &mut Vec<u8>) -> Result<()> {
        (self.run)(state, parts, Finish::State(next)).ok_or(Fault::BadRequest)
    }
}

/// The output of any [`Function`] or [`Hmac`].
#[derive(Clone, Copy)]
pub struct Digest {
    bytes: [u8; Self::LONGEST],
    length: usize,
}

impl Digest {
    /// The most bytes in one: the two field elements from which a point of edwards448 is hashed.
    pub const LONGEST: usize = 168;

    /// The one with these bytes, if they are not too many.
    pub fn from_bytes(from: &[u8]) -> Option<Self> {
        let mut digest = Self::repeat(0, from.len());
        digest.bytes.get_mut(..from.len())?.copy_from_slice(from);
        Some(digest)
    }

    /// One byte, `length` times.
    pub fn repeat(byte: u8, length: usize) -> Self {
        Self { bytes: [byte; Self::LONGEST], length }
    }
}

impl Deref for Digest {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

#[inline(never)]
fn feed(hash: &mut dyn Update, parts: &[&[u8]]) {
    parts.iter().for_each(|part| hash.update(part));
}

fn run<D>(state: &[u8], parts: &[&[u8]], finish: Finish) -> Option<()>
where
    D: FixedOutput + BlockSizeUser + SerializableState + Default,
{
    // A state ends with its count of blocks, low byte first, and a block. The count must not overflow.
    let mut hash = match state.split_at(state.len().saturating_sub(D::block_size())) {
        (_, []) => D::default(),
        ([.., 0, 0], _) => D::deserialize(state.try_into().ok()?).ok()?,
        _ => return None,
    };
    feed(&mut hash, parts);
    match finish {
        Finish::State(next) => next.extend_from_slice(&hash.serialize()),
        Finish::Output(out) => hash.finalize_into(out.try_into().ok()?),
    }
    Some(())
}

fn tag<M: FixedOutput + Clone>(keyed: &M, first: &[u8], parts: &[&[u8]]) -> Digest {
    let (mut mac, mut digest) = (keyed.clone(), Digest::repeat(0, M::output_size()));
    feed(&mut mac, &[first]);
    feed(&mut mac, parts);
    digest.bytes[..M::output_size()].copy_from_slice(&mac.finalize_fixed());
    digest
}

macro_rules! each_hash {
    ($($from:ident::$hash:ident $length:literal,)+) => {
        impl Function {
            /// That of `hash`.
            #[inline(always)]
            pub const fn of(hash: Hash) -> Self {
                match hash {
                    $(Hash::$hash => Self {
                        run: run::<$from::$hash>,
                        length: $length,
                        block: Some(<$from::$hash as BlockSizeUser>::BlockSize::USIZE),
                    },)+
                }
            }
        }

        /// HMAC under one key, whose two padded blocks are hashed once for any number of tags.
        #[derive(Clone)]
        #[allow(missing_docs, reason = "each is named after its hash")]
        pub enum Hmac { $($hash(hmac::Hmac<$from::$hash>),)+ }

        impl Hmac {
            /// Under `key`.
            #[inline(never)]
            pub fn new(hash: Hash, key: &[u8]) -> Self {
                match hash {
                    $(Hash::$hash => Self::$hash(KeyInit::new_from_slice(key).expect("any key")),)+
                }
            }

            /// The tag of `first`, then `parts`.
            #[inline(never)]
            pub fn tag(&self, first: &[u8], parts: &[&[u8]]) -> Digest {
                match self {
                    $(Self::$hash(keyed) => tag(keyed, first, parts),)+
                }
            }
        }
    };
}

curvecraft_protocol::with_hashes!(each_hash);
