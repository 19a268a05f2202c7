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
    /// For a seed from the platform's CSPRNG.
    pub fn new(seed: &[u8; 32]) -> Self {
        Self { seed: *seed, streams: AtomicU64::new(0) }
    }

    /// The factors for one call.
    #[inline(never)]
    pub fn factors(&self) -> Factors {
        let mut stream = ChaCha12Rng::from_seed(self.seed);
        stream.set_stream(self.streams.fetch_add(1, Ordering::Relaxed));
        Factors(RefCell::new(stream))
    }
}

/// A stream of random factors.
pub struct Factors(RefCell<ChaCha12Rng>);

impl Factors {
    /// A nonzero element in each lane.
    pub fn draw<F: BinaryField + Lanes>(&self, f: &F) -> F::Element {
        f.pack(|_| self.polynomial(f.degree()))
    }

    /// A polynomial of exactly `bits` bits.
    #[inline(never)]
    fn polynomial(&self, bits: usize) -> Uint {
        let mut value = Uint::ZERO;
        self.0.borrow_mut().fill_bytes(bytemuck::bytes_of_mut(&mut value));
        value.insert(Uint::BITS - 1, 1);
        value.shr(Uint::BITS - bits)
    }
}
