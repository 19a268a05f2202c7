//! Runs every operation that takes a secret, with the secret marked as undefined memory, so that
//! valgrind's Memcheck reports each branch and each address that depends on it (Langley's ctgrind).
//!
//! `memcheck MODE CURVE...` is run by `scripts/constant-time.js`. MODE is `cpu` for the ADX
//! and PCLMULQDQ kernels, `portable` for their twins, or `planted` for a leak that must be reported.

use curvecraft_constant_time::Curve;
use curvecraft_core::curves::Family;
use curvecraft_core::field::arch::{Kernels, classify};
use curvecraft_core::scheme::hash::Hash;
use curvecraft_core::wire::{self, Item, Operation, Request, flag};
use std::hint::black_box;

/// Enough items to share inversions. Valgrind runs no AVX-512, so there are no lanes to fill.
const BATCH: usize = 3;

/// Fails unless the curve runs on the kernels that the mode stands for.
fn confirm_kernels(curve: &Curve, portable: bool) -> &'static str {
    let expected = match curve.params.family {
        _ if portable => "portable",
        Family::Binary => "pclmulqdq",
        _ => "adx",
    };
    let names = curve.kernels();
    let confirmed = names.split(' ').any(|name| name == expected);
    assert!(confirmed, "{} runs on {names}, not {expected}", curve.name);
    expected
}

/// A secret key, still marked as secret, and its public key.
fn keygen(curve: &Curve, salt: usize) -> (Vec<u8>, Vec<u8>) {
    let length = curve.params.n.bits_vartime().div_ceil(8);
    let candidates = secret_bytes(16 * length, salt);
    let item = Item { secret: &candidates, ..Item::default() };
    let mut secret = curve.ask(&curve.request(Operation::Keygen, 0, &[item])).remove(0);
    let public = secret.split_off(length);
    (secret, public)
}

/// Runs all the secret operations, alone and in a batch. Returns a shared secret.
fn exercise(curve: &Curve) -> Vec<u8> {
    let pairs: Vec<_> = (1..=BATCH).map(|salt| keygen(curve, salt)).collect();
    let item = |i: usize| Item {
        secret: &pairs[i].0,
        public: &pairs[(i + 1) % BATCH].1,
        message: b"message",
        ..Item::default()
    };
    let batch: Vec<_> = (0..BATCH).map(item).collect();
    let single = &batch[..1];

    curve.ask(&curve.request(Operation::CheckSecret, 0, single));
    curve.ask(&curve.request(Operation::PublicKey, flag::COMPRESSED, single));
    curve.ask(&curve.request(Operation::Sign, 0, single));
    for hash in Hash::ALL {
        curve.ask(&Request {
            hash,
            entropy: &secret_bytes(32, 0),
            ..curve.request(Operation::Sign, flag::LOW_S | flag::NUMBERED, &batch)
        });
    }
    curve.ask(&curve.request(Operation::Ecdh, flag::COFACTOR, &batch));
    curve.ask(&curve.request(Operation::Ecdh, 0, single)).remove(0)
}

/// Arbitrary bytes, marked as secret. Their values do not matter to Memcheck.
fn secret_bytes(length: usize, salt: usize) -> Vec<u8> {
    let byte = |i: usize| ((i * i + 131 * i + 977 * salt) % 251) as u8;
    let mut bytes: Vec<u8> = (0..length).map(byte).collect();
    classify(&mut bytes);
    bytes
}

/// Branches on a shared secret. Its being reported shows that the mark on a key survives the whole
/// of that curve's arithmetic.
#[inline(never)]
fn planted_branch(shared: &[u8]) {
    if shared[1] & 1 == 1 {
        black_box(shared);
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (mode, names) = arguments.split_first().expect("a mode and curves");
    let portable = mode == "portable";
    wire::use_kernels(match portable {
        true => Kernels::PORTABLE,
        false => Kernels::detect().with_hidden_adx(),
    });
    for name in names {
        // The masks of randomised coordinates are as secret as the scalar.
        let curve = Curve::open(name, &secret_bytes(32, 0));
        let kernel = confirm_kernels(&curve, portable);
        let shared = exercise(&curve);
        if mode == "planted" {
            planted_branch(&shared);
        }
        println!("{name} {kernel}");
    }
}
