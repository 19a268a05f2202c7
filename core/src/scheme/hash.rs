//! The six hashes, chosen at run time.
//!
//! The compression functions and their initial values are RustCrypto's. All six pad alike, so one
//! [`Hasher`] feeds them blocks: the library's own buffers and HMAC, compiled once for each hash,
//! would take a tenth of a curve's download.

use bytemuck::{Pod, Zeroable};
use core::ops::Deref;
use sha1::block_api::Sha1Core;
use sha2::block_api::{Sha256VarCore, Sha512VarCore};
use sha2::digest::block_api::{Block, UpdateCore, VariableOutputCore};
use sha2::digest::common::hazmat::{SerializableState, SerializedState};
use sm3::block_api::Sm3Core;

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
        [20u8, 28, 32, 48, 64, 32][self as usize] as usize
    }

    /// The length of its blocks in bytes, which is that of sixteen words.
    pub(super) const fn block_length(self) -> usize {
        match self {
            Self::Sha384 | Self::Sha512 => 128,
            _ => 64,
        }
    }

    #[inline(never)]
    pub(super) fn initial(self) -> Chain {
        let length = self.length();
        let initial = match self {
            Self::Sha1 => Ok(chain(&Sha1Core::default())),
            Self::Sha224 | Self::Sha256 => Sha256VarCore::new(length).map(|core| chain(&core)),
            Self::Sha384 | Self::Sha512 => Sha512VarCore::new(length).map(|core| chain(&core)),
            Self::Sm3 => Ok(chain(&Sm3Core::default())),
        };
        initial.unwrap_or_else(|_| unreachable!("the library has these lengths"))
    }

    #[inline(never)]
    pub(super) fn compress(self, chain: &mut Chain, blocks: &[u8]) {
        match self {
            Self::Sha1 => compress::<Sha1Core>(chain, blocks),
            Self::Sha224 | Self::Sha256 => compress::<Sha256VarCore>(chain, blocks),
            Self::Sha384 | Self::Sha512 => compress::<Sha512VarCore>(chain, blocks),
            Self::Sm3 => compress::<Sm3Core>(chain, blocks),
        }
    }

    /// The digest of a message of `length` bytes, whose last partial block lies in `tail` before
    /// zeros. It is padded as in FIPS 180-4, section 5.1.
    #[inline(never)]
    pub(super) fn finish(self, chain: &mut Chain, tail: &mut [u8; 128], length: u64) -> Digest {
        let block = self.block_length();
        let filled = length as usize & (block - 1);
        tail[filled] = 0x80;
        if filled >= block - block / 8 {
            self.compress(chain, &tail[..block]);
            *tail = [0; 128];
        }
        tail[block - 8..block].copy_from_slice(&(length << 3).to_be_bytes());
        self.compress(chain, &tail[..block]);

        // Reversing eight bytes also swaps two short words, which the rotation puts back.
        let turn = if block == 64 { 32 } else { 0 };
        let mut bytes = *chain;
        for word in bytes.as_chunks_mut().0 {
            *word = u64::from_le_bytes(*word).rotate_left(turn).to_be_bytes();
        }
        Digest::cut(self, bytes)
    }
}

/// A chaining value as RustCrypto serialises it: little-endian words.
pub(super) type Chain = [u8; 64];

/// The bytes of a serialised core that are its chaining value. A count of blocks follows them, in
/// two words.
fn chain_length<C: UpdateCore + SerializableState>() -> usize {
    size_of::<SerializedState<C>>() - size_of::<Block<C>>() / 8
}

fn chain<C: UpdateCore + SerializableState>(core: &C) -> Chain {
    let (mut chain, length) = ([0; 64], chain_length::<C>());
    chain[..length].copy_from_slice(&core.serialize()[..length]);
    chain
}

fn compress<C: UpdateCore + SerializableState>(chain: &mut Chain, blocks: &[u8]) {
    let (mut state, length) = (SerializedState::<C>::default(), chain_length::<C>());
    state[..length].copy_from_slice(&chain[..length]);
    let mut core = C::deserialize(&state).expect("any words are a chaining value");
    core.update_blocks(Block::<C>::slice_as_chunks(blocks).0);
    chain[..length].copy_from_slice(&core.serialize()[..length]);
}

/// The output of any [`Hash`].
#[derive(Clone, Copy)]
pub struct Digest {
    /// The digest, then zeros.
    bytes: [u8; 64],
    pub(super) hash: Hash,
}

impl Digest {
    /// As many of `bytes` as the hash gives. They hold zeros past its chaining value.
    fn cut(hash: Hash, mut bytes: [u8; 64]) -> Self {
        match hash {
            Hash::Sha224 => bytes[28..32].fill(0),
            Hash::Sha384 => bytes[48..].fill(0),
            _ => {}
        }
        Self { bytes, hash }
    }

    /// A digest's length of one byte.
    pub(super) fn repeat(hash: Hash, byte: u8) -> Self {
        let mut bytes = [0; 64];
        bytes[..hash.length()].fill(byte);
        Self { bytes, hash }
    }

    /// The digest, then zeros to the end of any block.
    #[inline(always)]
    pub(super) fn padded(&self) -> [u8; 128] {
        let mut block = [0; 128];
        block[..64].copy_from_slice(&self.bytes);
        block
    }
}

impl Deref for Digest {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.hash.length()]
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    chain: Chain,
    /// The bytes since the last whole block.
    pending: [u8; 128],
    /// The length of the message so far.
    length: u64,
}

/// A hash in the middle of a message.
#[derive(Clone, Copy)]
pub struct Hasher {
    state: State,
    hash: Hash,
}

impl Hasher {
    /// At the start of a message.
    pub fn new(hash: Hash) -> Self {
        Self::after_blocks(hash, &hash.initial(), 0)
    }

    /// After whole blocks of `length` bytes in all, which led to `chain`.
    #[inline(never)]
    pub(super) fn after_blocks(hash: Hash, chain: &Chain, length: usize) -> Self {
        let state = State {
            chain: *chain,
            pending: [0; 128],
            length: length as u64,
        };
        Self { state, hash }
    }

    /// Where [`Hasher::suspend`] left off; `None` if `bytes` have another length.
    pub fn resume(hash: Hash, bytes: &[u8]) -> Option<Self> {
        let state = bytemuck::try_pod_read_unaligned(bytes).ok()?;
        Some(Self { state, hash })
    }

    /// All that it knows of the message, in 200 bytes.
    pub fn suspend(&self) -> &[u8] {
        bytemuck::bytes_of(&self.state)
    }

    fn pending_length(&self) -> usize {
        self.state.length as usize & (self.hash.block_length() - 1)
    }

    /// Takes in more of the message.
    #[inline(never)]
    pub fn update(&mut self, mut bytes: &[u8]) {
        let block = self.hash.block_length();
        while !bytes.is_empty() {
            let (filled, state) = (self.pending_length(), &mut self.state);
            let mut taken = bytes.len() & !(block - 1);
            if filled == 0 && taken > 0 {
                self.hash.compress(&mut state.chain, &bytes[..taken]);
            } else {
                taken = bytes.len().min(block - filled);
                state.pending[filled..][..taken].copy_from_slice(&bytes[..taken]);
                if filled + taken == block {
                    self.hash
                        .compress(&mut state.chain, &state.pending[..block]);
                }
            }
            state.length = state.length.wrapping_add(taken as u64);
            bytes = &bytes[taken..];
        }
    }

    /// The digest of the message. The hasher is then spent.
    #[inline(never)]
    pub fn finish(&mut self) -> Digest {
        let (hash, filled, state) = (self.hash, self.pending_length(), &mut self.state);
        state.pending[filled..].fill(0);
        hash.finish(&mut state.chain, &mut state.pending, state.length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compare<D: sha2::Digest>(hash: Hash) {
        let message: Vec<u8> = (0..400u32).map(|i| (i * i + 7 * i) as u8).collect();
        for length in 0..message.len() {
            let message = &message[..length];
            let (head, tail) = message.split_at(length * (length % 5) / 4);
            let mut hasher = Hasher::new(hash);
            hasher.update(head);
            let mut hasher = Hasher::resume(hash, hasher.suspend()).unwrap();
            hasher.update(tail);
            let digest = hasher.finish();
            assert_eq!(*digest, *D::digest(message), "{hash:?}, {length} bytes");
        }
    }

    #[test]
    fn digests_equal_the_librarys_at_every_padding() {
        compare::<sha1::Sha1>(Hash::Sha1);
        compare::<sha2::Sha224>(Hash::Sha224);
        compare::<sha2::Sha256>(Hash::Sha256);
        compare::<sha2::Sha384>(Hash::Sha384);
        compare::<sha2::Sha512>(Hash::Sha512);
        compare::<sm3::Sm3>(Hash::Sm3);
    }

    #[test]
    fn any_state_of_the_right_length_resumes() {
        for hash in Hash::ALL {
            assert!(Hasher::resume(hash, &[0xff; 199]).is_none());
            let mut hasher = Hasher::resume(hash, &[0xff; 200]).unwrap();
            hasher.update(&[1; 300]);
            assert_eq!(hasher.finish().len(), hash.length());
        }
    }
}
