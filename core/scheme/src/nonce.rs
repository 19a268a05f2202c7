//! Nonces by Pornin's RFC 6979, section 3.2, hedged as its section 3.6 allows.

use super::hash::{Digest, Hash, Hmac};
use crate::curves::{NonZero, Order, Scalar};
use crate::field::Uint;

/// The integer in the leftmost `bits` bits of `bytes`, or in all of them if they are fewer: the
/// RFC's bits2int.
#[inline(never)]
pub fn leftmost_bits(bytes: &[u8], bits: usize) -> Uint {
    let bytes = &bytes[..bytes.len().min(bits.div_ceil(8))];
    let value = Uint::from_be_bytes(bytes);
    match (8 * bytes.len()).saturating_sub(bits) {
        0 => value,
        excess => value.shr(excess),
    }
}

/// The additional data of the item at `index`, from the bytes of a hedged nonce. n has a part in it,
/// so that two curves share no nonce even if the CSPRNG repeats itself. It is short enough to cost
/// HMAC-SHA-256 no further block.
pub fn hedge(bytes: &[u8], order: &Order, index: u32) -> [u8; 20] {
    let (mut hedge, n) = ([0; 20], order.modulus().value());
    for (i, byte) in bytes.iter().take(16).enumerate() {
        hedge[i] = byte ^ n.window(8 * i, 8) as u8;
    }
    hedge[16..].copy_from_slice(&index.to_be_bytes());
    hedge
}

/// What the nonces of a batch share.
pub struct Nonces<'a> {
    order: &'a Order,
    hash: Hash,
    /// HMAC under the first K, which is zero.
    first_key: Hmac,
}

impl<'a> Nonces<'a> {
    pub fn new(order: &'a Order, hash: Hash) -> Self {
        let first_key = Hmac::new(hash, &Digest::repeat(0, hash.length()));
        Self { order, hash, first_key }
    }

    /// Returns K = HMAC_K(V ‖ separator ‖ data), and sets V = HMAC_K(V) under that new key.
    #[inline(never)]
    fn update(&self, key: &Hmac, v: &mut Digest, separator: u8, data: &[&[u8]; 3]) -> Hmac {
        let [a, b, c] = *data;
        let key = Hmac::new(self.hash, &key.tag(v, &[&[separator], a, b, c]));
        *v = key.tag(v, &[]);
        key
    }

    /// The nonce in [1, n − 1] for a secret key and a digest e, after `refused` earlier
    /// ones have given no signature. `additional` is the RFC's k′, in pieces.
    ///
    /// Costs 16 compressions when SHA-256 meets an order of 256 bits.
    pub fn derive(
        &self,
        d: &NonZero,
        e: &Scalar,
        additional: [&[u8]; 2],
        refused: usize,
    ) -> NonZero {
        let bits = self.order.bits();
        let length = bits.div_ceil(8);
        let mut seed = [0; 2 * Uint::BITS / 8];
        let seed = &mut seed[..2 * length];
        d.integer().write_be_bytes(&mut seed[..length]);
        e.integer().write_be_bytes(&mut seed[length..]);

        let mut v = Digest::repeat(1, self.hash.length());
        let data = [seed, additional[0], additional[1]];
        let mut key = self.update(&self.first_key, &mut v, 0, &data);
        key = self.update(&key, &mut v, 1, &data);

        let mut to_skip = refused;
        loop {
            let mut t = [0; Uint::BITS / 8];
            for piece in t[..length].chunks_mut(v.len()) {
                v = key.tag(&v, &[]);
                piece.copy_from_slice(&v[..piece.len()]);
            }
            // A candidate out of range is dropped, and says nothing about the next.
            if let Some(k) = self.order.scalar(&leftmost_bits(&t, bits)).and_then(NonZero::new) {
                if to_skip == 0 {
                    return k;
                }
                to_skip -= 1;
            }
            key = self.update(&key, &mut v, 0, &[&[]; 3]);
        }
    }
}
