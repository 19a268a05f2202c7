//! The random factors of projective coordinates (Coron, "Resistance against Differential Power
//! Analysis for Elliptic Curve Cryptosystems"). No result depends on them.

use crate::field::{Lanes, Uint, binary::BinaryField};
use chacha20::ChaCha12Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use core::cell::RefCell;
use core::sync::atomic::{AtomicU64, Ordering};

/// A seed, and a count of the streams drawn from it, so that no two calls on any threads share one.
pub struct Blinding {
    seed: [u8; 32],
    streams: AtomicU64,
}

impl Blinding {
    /// For a seed from the platform's CSPRNG. Those that share a seed differ in `user`, a byte.
    pub fn new(seed: &[u8; 32], user: usize) -> Self {
        Self { seed: *seed, streams: AtomicU64::new((user as u64) << 56) }
    }

    /// A fresh nonzero element in each lane.
    pub fn draw<F: BinaryField + Lanes>(&self, f: &F) -> F::Element {
        let mut stream = ChaCha12Rng::from_seed(self.seed);
        stream.set_stream(self.streams.fetch_add(1, Ordering::Relaxed));
        let stream = RefCell::new(stream);
        f.pack(|_| polynomial(&mut stream.borrow_mut(), f.degree()))
    }
}

/// A polynomial of exactly `bits` bits.
#[inline(never)]
fn polynomial(stream: &mut ChaCha12Rng, bits: usize) -> Uint {
    let mut value = Uint::ZERO;
    stream.fill_bytes(bytemuck::bytes_of_mut(&mut value));
    value.insert(Uint::BITS - 1, 1);
    value.shr(Uint::BITS - bits)
}
