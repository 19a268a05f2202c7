//! RustCrypto's hashes and their HMACs, chosen at run time.

use core::ops::Deref;
use hmac::digest::block_api::{BlockSizeUser, EagerHash};
use hmac::digest::common::hazmat::SerializableState;
use hmac::{KeyInit, Mac};

/// A hash function. Its value is its number in requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hash {
    /// SHA-1.
    Sha1,
    /// SHA-224.
    Sha224,
    /// SHA-256.
    Sha256,
    /// SHA-384.
    Sha384,
    /// SHA-512.
    Sha512,
    /// SM3.
    Sm3,
}

/// Up to `N` bytes, held by value.
#[derive(Clone, Copy)]
pub struct Short<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Short<N> {
    /// A copy of at most `N` bytes.
    pub fn new(source: &[u8]) -> Self {
        let mut bytes = [0; N];
        bytes[..source.len()].copy_from_slice(source);
        let length = source.len();
        Self { bytes, length }
    }
}

impl<const N: usize> Deref for Short<N> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// The output of any [`Hash`].
pub type Digest = Short<64>;

/// A hash stopped in the middle of a message.
pub type State = Short<208>;

impl Hash {
    /// Every hash, in the order of their numbers.
    pub const ALL: [Self; 6] = [
        Self::Sha1,
        Self::Sha224,
        Self::Sha256,
        Self::Sha384,
        Self::Sha512,
        Self::Sm3,
    ];

    /// The length of its digests in bytes.
    pub const fn length(self) -> usize {
        [20, 28, 32, 48, 64, 32][self as usize]
    }

    /// The digest of what `state` has absorbed, then `parts`. An empty state has absorbed nothing.
    /// `None` if `state` is no [`State`] of this hash.
    pub fn finish(self, state: &[u8], parts: &[&[u8]]) -> Option<Digest> {
        Some(Digest::new(&self.run(state, parts, true)?))
    }

    /// As [`Hash::finish`], for a message that goes on.
    pub fn absorb(self, state: &[u8], parts: &[&[u8]]) -> Option<State> {
        self.run(state, parts, false)
    }

    fn run(self, state: &[u8], parts: &[&[u8]], last: bool) -> Option<State> {
        let run = match self {
            Self::Sha1 => run::<sha1::Sha1>,
            Self::Sha224 => run::<sha2::Sha224>,
            Self::Sha256 => run::<sha2::Sha256>,
            Self::Sha384 => run::<sha2::Sha384>,
            Self::Sha512 => run::<sha2::Sha512>,
            Self::Sm3 => run::<sm3::Sm3>,
        };
        run(state, parts, last)
    }
}

fn run<D>(state: &[u8], parts: &[&[u8]], last: bool) -> Option<State>
where
    D: hmac::digest::Digest + SerializableState + BlockSizeUser,
{
    let mut hasher = match state {
        [] => D::new(),
        _ => D::deserialize(state.try_into().ok()?).ok()?,
    };
    for part in parts {
        hasher.update(part);
    }
    Some(match last {
        true => State::new(&hasher.finalize()),
        false => State::new(&hasher.serialize()),
    })
}

/// HMAC under one key, whose two padded blocks are hashed once for any number of tags.
pub(super) enum Hmac {
    Sha1(hmac::Hmac<sha1::Sha1>),
    Sha224(hmac::Hmac<sha2::Sha224>),
    Sha256(hmac::Hmac<sha2::Sha256>),
    Sha384(hmac::Hmac<sha2::Sha384>),
    Sha512(hmac::Hmac<sha2::Sha512>),
    Sm3(hmac::Hmac<sm3::Sm3>),
}

impl Hmac {
    /// Under `key`, which is no longer than a digest.
    #[inline(never)]
    pub fn new(hash: Hash, key: &Digest) -> Self {
        fn keyed<D: EagerHash>(key: &Digest) -> hmac::Hmac<D> {
            let mut block = hmac::digest::Key::<hmac::Hmac<D>>::default();
            block[..64].copy_from_slice(&key.bytes);
            KeyInit::new(&block)
        }
        match hash {
            Hash::Sha1 => Self::Sha1(keyed(key)),
            Hash::Sha224 => Self::Sha224(keyed(key)),
            Hash::Sha256 => Self::Sha256(keyed(key)),
            Hash::Sha384 => Self::Sha384(keyed(key)),
            Hash::Sha512 => Self::Sha512(keyed(key)),
            Hash::Sm3 => Self::Sm3(keyed(key)),
        }
    }

    /// The tag of `parts`, one after another.
    #[inline(never)]
    pub fn tag(&self, parts: &[&[u8]]) -> Digest {
        fn tag(mut mac: impl Mac, parts: &[&[u8]]) -> Digest {
            for part in parts {
                mac.update(part);
            }
            Digest::new(mac.finalize().as_bytes())
        }
        match self {
            Self::Sha1(mac) => tag(mac.clone(), parts),
            Self::Sha224(mac) => tag(mac.clone(), parts),
            Self::Sha256(mac) => tag(mac.clone(), parts),
            Self::Sha384(mac) => tag(mac.clone(), parts),
            Self::Sha512(mac) => tag(mac.clone(), parts),
            Self::Sm3(mac) => tag(mac.clone(), parts),
        }
    }
}
