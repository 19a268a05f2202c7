//! Runs every operation that takes a secret, with the secret marked as undefined memory, so that
//! valgrind's Memcheck reports each branch and each address that depends on it (Langley's ctgrind).
//!
//! `memcheck MODE CURVE...` is run by `scripts/constant-time.js`. MODE is `cpu` for the ADX,
//! AVX2 and PCLMULQDQ kernels, `portable` for their twins, or `planted` for a leak that must be reported.

use curvecraft_constant_time::{Signing, Subject};
use curvecraft_core::curves::Family;
use curvecraft_core::field::arch::{Kernels, classify};
use curvecraft_core::protocol::{
    GroupOperation, Hash, KeyPair, KeypairOperation, Numbered, Position, Reader, Request,
    SchnorrOperation,
};
use curvecraft_core::wire;
use std::hint::black_box;

/// Enough items to share inversions and to take the lanes, of which valgrind runs those of AVX2.
const BATCH: usize = 3;
/// Enough that a prime curve's sums stay affine.
const LONG_BATCH: usize = 80;

/// Fails unless the curve runs on the kernels that the mode stands for.
fn confirm_kernels(subject: &Subject, portable: bool) -> String {
    let expected = match subject.curve.params.family {
        _ if portable => "portable",
        Family::Binary => "pclmulqdq",
        _ => "adx",
    };
    let names = subject.kernels();
    let confirmed = names.split(' ').any(|name| name == expected);
    assert!(confirmed, "{} runs on {names}, not {expected}", subject.name);
    names.replace(' ', "+")
}

/// A secret key, made from secret candidates and still marked as secret.
fn keygen(subject: &Subject, salt: usize) -> Vec<u8> {
    let candidates = &secret_bytes(16 * subject.secret_length(), salt);
    if subject.calls().contains(&"sum") {
        subject.ask(&Request::new(GroupOperation::ScalarRandom { candidates }));
    }
    let generate = match subject.name.as_str() {
        _ if subject.curve.params.family == Family::Edwards => {
            return candidates[..subject.secret_length()].to_vec();
        }
        "schnorr" => Request::new(SchnorrOperation::Generate { candidates }),
        _ => Request::new(KeypairOperation::Generate { candidates }),
    };
    Reader::new(&subject.ask(&generate)[0]).read::<KeyPair>().expect("a pair").secret_key.to_vec()
}

/// Runs all the secret operations, alone and in a batch. Returns a secret result.
fn exercise(subject: &Subject) -> Vec<u8> {
    let secrets: Vec<_> = (1..=BATCH).map(|salt| keygen(subject, salt)).collect();
    let inputs: Vec<_> = secrets.iter().map(|secret| [&secret[..], b"message"]).collect();
    let plain = Signing::PLAIN;
    for call in subject.calls() {
        subject.ask(&subject.request(call, &inputs, plain));
    }
    let has = |call| subject.calls().contains(&call);
    for &hash in Hash::ALL.iter().filter(|_| has("signEach")) {
        let hedged = Signing { hash, entropy: &secret_bytes(32, 0), ..plain };
        subject.ask(&subject.request("signEach", &inputs, hedged));
    }
    if has("signEach") && subject.curve.params.family == Family::Prime {
        subject.ask(&subject.request("signEach", &[inputs[0]; LONG_BATCH], plain));
    }
    if has("ecdh") {
        return subject.ask(&subject.request("ecdh", &inputs, plain)).remove(0);
    }
    if !has("sign") {
        return subject.ask(&subject.request("multiply", &inputs, plain)).remove(0);
    }
    // All that such a scheme gives is public, so the planted branch takes the key itself.
    sign_in_pieces(subject, &secrets[0]);
    secrets[0].clone()
}

/// Signs a message of two pieces, which takes two readings and a state that is secret.
fn sign_in_pieces(subject: &Subject, secret: &[u8]) {
    let mut state = Vec::new();
    for is_last in [false, true, false, true] {
        let position = Position { first: 0, is_last, state: &state };
        let request =
            subject.request("sign", &[[secret, b"piece"]], Signing { position, ..Signing::PLAIN });
        state = subject.ask(&request).remove(0);
    }
    assert_eq!(state.len(), 2 * secret.len());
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
        let subject = Subject::open(name, &secret_bytes(32, 0));
        let kernel = confirm_kernels(&subject, portable);
        let shared = exercise(&subject);
        if mode == "planted" {
            planted_branch(&shared);
        }
        println!("{name} {kernel}");
    }
}
