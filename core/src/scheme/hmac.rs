//! HMAC (RFC 2104) as nonces use it: keys, and most messages, are themselves digests.

use super::hash::{Chain, Digest, Hasher};

/// One key, whose two padded blocks are hashed once for any number of tags.
#[derive(Clone, Copy)]
pub struct Hmac {
    /// The chaining value after the key's inner block.
    inner: Chain,
    /// The same after its outer block.
    outer: Chain,
}

/// The hash of a key's block, which led to `chain`, and then `digest`. Costs one compression.
#[inline(never)]
fn after_key(mut chain: Chain, digest: &Digest) -> Digest {
    let length = digest.hash.block_length() + digest.len();
    digest
        .hash
        .finish(&mut chain, &mut digest.padded(), length as u64)
}

impl Hmac {
    /// Costs two compressions.
    #[inline(never)]
    pub fn new(key: &Digest) -> Self {
        let hash = key.hash;
        let mut chains = [hash.initial(); 2];
        for (chain, pad) in chains.iter_mut().zip([0x36, 0x5c]) {
            let mut block: [u64; 16] = bytemuck::cast(key.padded());
            for word in &mut block {
                *word ^= u64::from_ne_bytes([pad; 8]);
            }
            hash.compress(chain, &bytemuck::bytes_of(&block)[..hash.block_length()]);
        }
        let [inner, outer] = chains;
        Self { inner, outer }
    }

    /// The tag of a digest of the key's hash. Costs two compressions.
    pub fn tag_digest(&self, digest: &Digest) -> Digest {
        after_key(self.outer, &after_key(self.inner, digest))
    }

    /// The tag of such a digest and then `parts`.
    pub fn tag(&self, digest: &Digest, parts: &[&[u8]]) -> Digest {
        let mut hasher = Hasher::after_blocks(digest.hash, &self.inner, digest.hash.block_length());
        hasher.update(digest);
        for part in parts {
            hasher.update(part);
        }
        after_key(self.outer, &hasher.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scheme::hash::Hash;
    use ::hmac::{KeyInit, Mac, digest::block_api::EagerHash};

    fn compare<D: EagerHash>(hash: Hash) {
        let message: Vec<u8> = (0..=255).collect();
        let (mut key, mut digest) = (Digest::repeat(hash, 0), Digest::repeat(hash, 1));
        for length in 0..message.len() {
            let (head, tail) = message[..length].split_at(length / 3);
            let ours = Hmac::new(&key);
            let library = ::hmac::Hmac::<D>::new_from_slice(&key).unwrap();
            let library = library.chain_update(&*digest);
            key = ours.tag(&digest, &[head, &[], tail]);
            digest = ours.tag_digest(&digest);
            assert_eq!(*digest, *library.clone().finalize().into_bytes());
            let library = library.chain_update(&message[..length]);
            assert_eq!(*key, *library.finalize().into_bytes(), "{hash:?} {length}");
        }
    }

    #[test]
    fn tags_equal_the_librarys() {
        compare::<sha1::Sha1>(Hash::Sha1);
        compare::<sha2::Sha224>(Hash::Sha224);
        compare::<sha2::Sha256>(Hash::Sha256);
        compare::<sha2::Sha384>(Hash::Sha384);
        compare::<sha2::Sha512>(Hash::Sha512);
        compare::<sm3::Sm3>(Hash::Sm3);
    }
}
