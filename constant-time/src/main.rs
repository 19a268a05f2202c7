//! Runs every operation that takes a secret, with the secret marked as undefined memory, so that
//! valgrind's Memcheck reports each branch and each address that depends on it (Langley's ctgrind).
//!
//! `constant-time MODE CURVE...` is run by `scripts/constant-time.js`. MODE is `cpu` for the ADX
//! and PCLMULQDQ kernels, `portable` for their twins, or `planted` for a leak that must be reported.

use curvecraft_core::curves::{Family, Params, named};
use curvecraft_core::field::arch::{Kernels, classify};
use curvecraft_core::scheme::hash::Hash;
use curvecraft_core::wire::{self, Item, Operation, Request, Status, flag};
use std::hint::black_box;

/// Enough items to share inversions. Valgrind runs no AVX-512, so there are no lanes to fill.
const BATCH: usize = 3;

struct Curve {
    index: u8,
    name: &'static str,
    params: Params,
}

impl Curve {
    fn open(name: &str) -> Self {
        let index = named::ALL.iter().position(|curve| curve.name == name);
        let index = index.expect("the export name of a curve");
        let curve = Self {
            index: index as u8,
            name: named::ALL[index].name,
            params: Params::of(named::ALL[index]),
        };
        // The masks of randomised coordinates are as secret as the scalar.
        curve.ask(&Request {
            entropy: &secret_bytes(32, 0),
            ..Request::new(Operation::Seed, &[Item::default()])
        });
        curve
    }

    /// The result for each item, all of which must succeed.
    fn ask(&self, request: &Request) -> Vec<Vec<u8>> {
        let answer = wire::serve(&[&[self.index], &request.to_bytes()[..]].concat(), &[]);
        let results = wire::read_records(&answer).map(|(status, bytes)| {
            assert_eq!(status, Status::Ok as u8, "{:?}", request.operation);
            bytes.to_vec()
        });
        let results: Vec<_> = results.collect();
        assert_eq!(results.len(), request.items.len());
        results
    }

    /// A request in this curve's signature scheme.
    fn request<'a>(&self, operation: Operation, flags: u8, items: &[Item<'a>]) -> Request<'a> {
        let mut request = Request::new(operation, items);
        request.flags = flags;
        if self.name == "sm2" {
            (request.flags, request.hash) = (flags & !flag::LOW_S | flag::SM2, Hash::Sm3);
        }
        request
    }

    /// Fails unless the curve runs on the kernels that the mode stands for.
    fn confirm_kernels(&self, portable: bool) -> &'static str {
        let expected = match self.params.family {
            _ if portable => "portable",
            Family::Binary => "pclmulqdq",
            _ => "adx",
        };
        let names = self.ask(&Request::new(Operation::Kernels, &[Item::default()]));
        let names = String::from_utf8_lossy(&names[0]);
        let confirmed = names.split(' ').any(|name| name == expected);
        assert!(confirmed, "{} runs on {names}, not {expected}", self.name);
        expected
    }

    /// A secret key, still marked as secret, and its public key.
    fn keygen(&self, salt: usize) -> (Vec<u8>, Vec<u8>) {
        let length = self.params.n.bits_vartime().div_ceil(8);
        let candidates = secret_bytes(16 * length, salt);
        let item = Item { secret: &candidates, ..Item::default() };
        let mut secret = self.ask(&self.request(Operation::Keygen, 0, &[item])).remove(0);
        let public = secret.split_off(length);
        (secret, public)
    }

    /// Runs all the secret operations, alone and in a batch. Returns a shared secret.
    fn exercise(&self) -> Vec<u8> {
        let pairs: Vec<_> = (1..=BATCH).map(|salt| self.keygen(salt)).collect();
        let item = |i: usize| Item {
            secret: &pairs[i].0,
            public: &pairs[(i + 1) % BATCH].1,
            message: b"message",
            ..Item::default()
        };
        let batch: Vec<_> = (0..BATCH).map(item).collect();
        let single = &batch[..1];

        self.ask(&self.request(Operation::CheckSecret, 0, single));
        self.ask(&self.request(Operation::PublicKey, flag::COMPRESSED, single));
        self.ask(&self.request(Operation::Sign, 0, single));
        for hash in Hash::ALL {
            self.ask(&Request {
                hash,
                entropy: &secret_bytes(32, 0),
                ..self.request(Operation::Sign, flag::LOW_S | flag::NUMBERED, &batch)
            });
        }
        self.ask(&self.request(Operation::Ecdh, flag::COFACTOR, &batch));
        self.ask(&self.request(Operation::Ecdh, 0, single)).remove(0)
    }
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
        let curve = Curve::open(name);
        let kernel = curve.confirm_kernels(portable);
        let shared = curve.exercise();
        if mode == "planted" {
            planted_branch(&shared);
        }
        println!("{name} {kernel}");
    }
}
