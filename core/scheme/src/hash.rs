//! RustCrypto's hashes and their HMACs, chosen at run time.
//!
//! They are used at the level of blocks, so that all of one block size share one copy of the code
//! that buffers a message.

use crate::fault::{Fault, Result};
pub use crate::protocol::Hash;
use alloc::vec::Vec;
use core::ops::Deref;
use hmac::KeyInit;
use hmac::block_api::HmacCore;
use hmac::digest::array::Array;
use hmac::digest::block_api::{Block, Eager, EagerHash, FixedOutputCore, UpdateCore};
use hmac::digest::block_buffer::{BlockSizes, EagerBuffer};
use hmac::digest::common::hazmat::{SerializableState, SerializedState};
use sha1::Sha1;
use sha2::{Sha224, Sha256, Sha384, Sha512};
use sm3::Sm3;

/// The type of [`run`].
type Run = fn(&[u8], &[&[u8]], Option<&mut Vec<u8>>) -> Option<Digest>;

/// The code of one hash.
#[derive(Clone, Copy)]
pub struct Function(Run);

impl Function {
    /// That of `hash`. A scheme that names one hash here links no other.
    #[inline(always)]
    pub const fn of(hash: Hash) -> Self {
        Self(match hash {
            Hash::Sha1 => run::<<Sha1 as EagerHash>::Core>,
            Hash::Sha224 => run::<<Sha224 as EagerHash>::Core>,
            Hash::Sha256 => run::<<Sha256 as EagerHash>::Core>,
            Hash::Sha384 => run::<<Sha384 as EagerHash>::Core>,
            Hash::Sha512 => run::<<Sha512 as EagerHash>::Core>,
            Hash::Sm3 => run::<<Sm3 as EagerHash>::Core>,
        })
    }

    /// The digest of `parts`, one after the other.
    pub fn digest(self, parts: &[&[u8]]) -> Digest {
        self.0(&[], parts, None).expect("the empty state")
    }

    /// The same for a message that begins as `state` says. An empty state is the start. Fails if
    /// [`Function::absorb`] gives no such state.
    pub fn finish(self, state: &[u8], parts: &[&[u8]]) -> Result<Digest> {
        self.0(state, parts, None).ok_or(Fault::BadRequest)
    }

    /// The same for a message that goes on: appends the next state, of under 208 bytes.
    pub fn absorb(self, state: &[u8], parts: &[&[u8]], next: &mut Vec<u8>) -> Result<()> {
        self.0(state, parts, Some(next)).map(drop).ok_or(Fault::BadRequest)
    }
}

/// The output of any [`Hash`] or of its HMAC.
#[derive(Clone, Copy)]
pub struct Digest {
    /// The digest, then zeros.
    bytes: [u8; 64],
    length: usize,
}

impl Digest {
    /// The one with these bytes, if they are not too many.
    pub(super) fn from_bytes(from: &[u8]) -> Option<Self> {
        let mut bytes = [0; 64];
        bytes.get_mut(..from.len())?.copy_from_slice(from);
        Some(Self { bytes, length: from.len() })
    }

    /// A digest's length of one byte.
    pub(super) fn repeat(hash: Hash, byte: u8) -> Self {
        let (mut bytes, length) = ([0; 64], hash.length());
        bytes[..length].fill(byte);
        Self { bytes, length }
    }
}

impl Deref for Digest {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length.min(64)]
    }
}

/// A hash or an HMAC with blocks of `B` bytes, whose type is forgotten.
trait Blocks<B: BlockSizes> {
    fn update(&mut self, blocks: &[Array<u8, B>]);
    /// Writes its output at the start of `out`, and returns the length.
    fn finish(&mut self, buffer: &mut EagerBuffer<B>, out: &mut [u8; 64]) -> usize;
}

impl<C> Blocks<C::BlockSize> for C
where
    C: UpdateCore + FixedOutputCore<BufferKind = Eager>,
    C::BlockSize: BlockSizes,
{
    fn update(&mut self, blocks: &[Block<C>]) {
        self.update_blocks(blocks);
    }

    fn finish(&mut self, buffer: &mut EagerBuffer<C::BlockSize>, out: &mut [u8; 64]) -> usize {
        let (out, _) = Array::slice_as_chunks_mut(out);
        self.finalize_fixed_core(buffer, &mut out[0]);
        out[0].len()
    }
}

/// Feeds `core` with `first`, then `parts`, and finishes it. With `rest`, it instead appends there
/// the bytes that fill no block, and gives an empty digest.
#[inline(never)]
fn feed<B: BlockSizes>(
    core: &mut dyn Blocks<B>,
    first: &[u8],
    parts: &[&[u8]],
    rest: Option<&mut Vec<u8>>,
) -> Digest {
    let mut buffer = EagerBuffer::<B>::default();
    for i in 0..=parts.len() {
        let part = i.checked_sub(1).map_or(first, |i| parts[i]);
        buffer.digest_blocks(part, |blocks| core.update(blocks));
    }
    let mut digest = Digest { bytes: [0; 64], length: 0 };
    match rest {
        Some(rest) => rest.extend_from_slice(buffer.get_data()),
        None => digest.length = core.finish(&mut buffer, &mut digest.bytes),
    }
    digest
}

/// A state is the bytes that fill no block, then the serialised core.
fn run<C>(state: &[u8], parts: &[&[u8]], mut next: Option<&mut Vec<u8>>) -> Option<Digest>
where
    C: UpdateCore + FixedOutputCore<BufferKind = Eager> + SerializableState + Default,
    C::BlockSize: BlockSizes,
{
    let (rest, mut core) = match state {
        [] => (state, C::default()),
        // The core ends with its count of blocks, low byte first, which must not overflow.
        [.., 0, 0] => {
            let at = state.len().checked_sub(size_of::<SerializedState<C>>())?;
            let (rest, core) = state.split_at(at);
            (rest, C::deserialize(core.try_into().ok()?).ok()?)
        }
        _ => return None,
    };
    let digest = feed(&mut core, rest, parts, next.as_deref_mut());
    if let Some(next) = next {
        next.extend_from_slice(&core.serialize());
    }
    Some(digest)
}

/// HMAC under one key, whose two padded blocks are hashed once for any number of tags.
#[derive(Clone)]
pub(super) enum Hmac {
    Sha1(HmacCore<Sha1>),
    Sha224(HmacCore<Sha224>),
    Sha256(HmacCore<Sha256>),
    Sha384(HmacCore<Sha384>),
    Sha512(HmacCore<Sha512>),
    Sm3(HmacCore<Sm3>),
}

impl Hmac {
    /// Under a key as long as a digest.
    #[inline(never)]
    pub fn new(hash: Hash, key: &Digest) -> Self {
        // HMAC pads a key with zeros, so one of a whole block is the same key.
        fn keyed<D: EagerHash>(padded: &[u8; 128]) -> HmacCore<D> {
            HmacCore::new(&Block::<D::Core>::slice_as_chunks(padded).0[0])
        }
        let mut padded = [0; 128];
        padded[..64].copy_from_slice(&key.bytes);
        match hash {
            Hash::Sha1 => Self::Sha1(keyed(&padded)),
            Hash::Sha224 => Self::Sha224(keyed(&padded)),
            Hash::Sha256 => Self::Sha256(keyed(&padded)),
            Hash::Sha384 => Self::Sha384(keyed(&padded)),
            Hash::Sha512 => Self::Sha512(keyed(&padded)),
            Hash::Sm3 => Self::Sm3(keyed(&padded)),
        }
    }

    /// The tag of `first`, then `parts`.
    #[inline(never)]
    pub fn tag(&self, first: &[u8], parts: &[&[u8]]) -> Digest {
        match self {
            Self::Sha1(mac) => feed(&mut mac.clone(), first, parts, None),
            Self::Sha224(mac) => feed(&mut mac.clone(), first, parts, None),
            Self::Sha256(mac) => feed(&mut mac.clone(), first, parts, None),
            Self::Sha384(mac) => feed(&mut mac.clone(), first, parts, None),
            Self::Sha512(mac) => feed(&mut mac.clone(), first, parts, None),
            Self::Sm3(mac) => feed(&mut mac.clone(), first, parts, None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hmac::Mac;

    fn compare<D: EagerHash>(hash: Hash) {
        let message: Vec<u8> = (0..400u32).map(|i| (i * i + 7 * i) as u8).collect();
        for length in 0..message.len() {
            let message = &message[..length];
            let (head, tail) = message.split_at(length * (length % 5) / 4);
            let mut state = Vec::new();
            Function::of(hash).absorb(&[], &[head], &mut state).unwrap();
            assert!(state.len() < 208);
            let digest = Function::of(hash).finish(&state, &[&[], tail]).unwrap();
            assert_eq!(*digest, *D::digest(message), "{hash:?}, {length} bytes");
            assert_eq!(digest.len(), hash.length());

            let mac = hmac::Hmac::<D>::new_from_slice(&digest).unwrap();
            let expected = mac.chain_update(message).finalize().into_bytes();
            assert_eq!(*Hmac::new(hash, &digest).tag(head, &[&[], tail]), *expected);
        }
    }

    #[test]
    fn pieces_give_the_digest_and_the_tag_of_the_whole() {
        compare::<Sha1>(Hash::Sha1);
        compare::<Sha224>(Hash::Sha224);
        compare::<Sha256>(Hash::Sha256);
        compare::<Sha384>(Hash::Sha384);
        compare::<Sha512>(Hash::Sha512);
        compare::<Sm3>(Hash::Sm3);
    }

    #[test]
    fn no_state_overflows_the_count_of_blocks() {
        let largest = [&[0xff; 200][..], &[0, 0]].concat();
        for &hash in <Hash as crate::protocol::Numbered>::ALL {
            assert!(Function::of(hash).finish(&[0; 27], &[]).is_err());
            assert!(Function::of(hash).finish(&[0xff; 200], &[]).is_err());
            assert!(Function::of(hash).finish(&largest, &[&[1; 300]]).is_ok());
        }
    }
}
