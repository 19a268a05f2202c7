//! The format of requests. `js/src/wire/protocol.ts` holds the same numbers.
//!
//! ```text
//! request = operation flags hash format   one byte each
//!           id entropy state              fields
//!           item*
//! item    = secret public signature message   fields, empty where the operation has no use for them
//! field   = length bytes                  the length in two bytes, low byte first
//! ```
//!
//! Parsing reads lengths and never looks inside a field.

use crate::encoding::signature::Format;
use crate::scheme::{Scheme, hash::Hash};
use alloc::vec::Vec;

/// What to do with each item. Its value is its number in requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Opens a binary curve, with 32 random bytes as `entropy`. Gives nothing.
    Seed,
    /// Gives the names of the kernels in use, each followed by a space.
    Kernels,
    /// Builds the curve's tables. Gives nothing.
    BuildTables,
    /// From random candidates as `secret`, gives a secret key and then its public key.
    Keygen,
    /// Validates `secret`. Gives nothing.
    CheckSecret,
    /// From `secret`, gives the public key.
    PublicKey,
    /// Validates `public`, and gives it in the form that [`flag::COMPRESSED`] chooses.
    ConvertKey,
    /// From `secret` and `public`, gives the shared secret.
    Ecdh,
    /// Hashes `message`, a piece of a long one, and gives the `state` for the next request. SM2's
    /// first piece needs `secret` or `public`.
    Absorb,
    /// From `secret` and `message`, gives the signature.
    Sign,
    /// Checks `signature` against `message` and `public`. Gives nothing. With a table, `public` is
    /// the uncompressed key that was prepared.
    Verify,
    /// From `signature` and `message`, gives the public key.
    Recover,
    /// Gives `signature` in the compact format.
    ToCompact,
    /// Gives `signature` in DER.
    ToDer,
    /// Validates the first item's `public`. Gives nothing, and after that record the key's table.
    Prepare,
}

impl Operation {
    /// Every operation, in the order of their numbers.
    pub const ALL: [Self; 15] = [
        Self::Seed,
        Self::Kernels,
        Self::BuildTables,
        Self::Keygen,
        Self::CheckSecret,
        Self::PublicKey,
        Self::ConvertKey,
        Self::Ecdh,
        Self::Absorb,
        Self::Sign,
        Self::Verify,
        Self::Recover,
        Self::ToCompact,
        Self::ToDer,
        Self::Prepare,
    ];
}

/// The bits of a request's flags.
pub mod flag {
    /// The scheme is SM2 and not ECDSA.
    pub const SM2: u8 = 1;
    /// Messages are digests.
    pub const PREHASHED: u8 = 2;
    /// Signing gives, and verifying demands, the low s.
    pub const LOW_S: u8 = 4;
    /// Public keys are given compressed.
    pub const COMPRESSED: u8 = 8;
    /// ECDH multiplies by the cofactor.
    pub const COFACTOR: u8 = 16;
    /// Each nonce takes its item's index after `entropy`.
    pub const NUMBERED: u8 = 32;
}

/// The arguments of one call.
#[derive(Clone, Copy, Default)]
pub struct Item<'a> {
    /// A secret key.
    pub secret: &'a [u8],
    /// A public key.
    pub public: &'a [u8],
    /// A signature.
    pub signature: &'a [u8],
    /// A message, the last piece of one, or a digest.
    pub message: &'a [u8],
}

/// One operation on any number of items.
#[derive(Clone)]
pub struct Request<'a> {
    /// What to do.
    pub operation: Operation,
    /// A sum of [`flag`]s.
    pub flags: u8,
    /// The hash of messages and nonces.
    pub hash: Hash,
    /// The format of signatures.
    pub format: Format,
    /// The signer's ID, for SM2.
    pub id: &'a [u8],
    /// Additional data for nonces.
    pub entropy: &'a [u8],
    /// What [`Operation::Absorb`] gave for the message so far, or nothing.
    pub state: &'a [u8],
    /// The items.
    pub items: Vec<Item<'a>>,
}

#[inline(never)]
fn take_field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, tail) = rest.split_first_chunk()?;
    let field;
    (field, *rest) = tail.split_at_checked(u16::from_le_bytes(*length).into())?;
    Some(field)
}

/// Whether `bytes` are laid out as a request with exactly one item.
pub(super) fn has_one_item(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(4..).unwrap_or_default();
    (0..3 + 4).all(|_| take_field(&mut rest).is_some()) && rest.is_empty()
}

impl<'a> Request<'a> {
    /// A request with no flags, for SHA-256 and compact signatures.
    pub fn new(operation: Operation, items: &[Item<'a>]) -> Self {
        Self {
            operation,
            flags: 0,
            hash: Hash::Sha256,
            format: Format::Compact,
            id: &[],
            entropy: &[],
            state: &[],
            items: items.to_vec(),
        }
    }

    /// The request in `bytes`; `None` if they are not in the format.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (&[operation, flags, hash, format], mut rest) = bytes.split_first_chunk()?;
        let mut request = Self {
            operation: *Operation::ALL.get(usize::from(operation))?,
            flags,
            hash: *Hash::ALL.get(usize::from(hash))?,
            format: *Format::ALL.get(usize::from(format))?,
            id: take_field(&mut rest)?,
            entropy: take_field(&mut rest)?,
            state: take_field(&mut rest)?,
            items: Vec::new(),
        };
        while !rest.is_empty() {
            request.items.push(Item {
                secret: take_field(&mut rest)?,
                public: take_field(&mut rest)?,
                signature: take_field(&mut rest)?,
                message: take_field(&mut rest)?,
            });
        }
        Some(request)
    }

    /// The bytes that [`Request::parse`] reads, for callers in Rust. Fields are under 64 KiB.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (operation, hash, format) = (self.operation as u8, self.hash as u8, self.format as u8);
        let mut bytes = alloc::vec![operation, self.flags, hash, format];
        let items = self.items.iter();
        let items = items.flat_map(|item| [item.secret, item.public, item.signature, item.message]);
        for field in [self.id, self.entropy, self.state].into_iter().chain(items) {
            let length = u16::try_from(field.len()).expect("a field under 64 KiB");
            bytes.extend(length.to_le_bytes());
            bytes.extend(field);
        }
        bytes
    }

    pub(super) fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub(super) fn scheme(&self) -> Scheme {
        // A build with no curve that signs by SM2 leaves the scheme out, and refuses its flag.
        match cfg!(any(feature = "sm2", feature = "lab", test)) && self.has(flag::SM2) {
            true => Scheme::Sm2,
            false => Scheme::Ecdsa,
        }
    }
}
