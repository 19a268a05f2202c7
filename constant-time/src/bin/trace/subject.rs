//! The process that is watched. It stops itself before the call and after it.

use curvecraft_constant_time::Curve;
use curvecraft_core::scheme::hash::Hash;
use curvecraft_core::wire::{Item, Operation, Request, flag};
use nix::sys::ptrace;
use nix::sys::signal::{Signal, raise};
use std::hint::black_box;
use std::io::{Error, Result};

/// A vector's worth.
const BATCH: usize = 8;

/// Makes the call named as in the API, or a planted leak. `inputs` is in hexadecimal: the number of
/// a hash, then [`BATCH`] times a secret key and a digest.
pub fn run(name: &str, call: &str, inputs: &str) -> Result<()> {
    let byte = |i: usize| u8::from_str_radix(&inputs[2 * i..][..2], 16).map_err(Error::other);
    let inputs = (0..inputs.len() / 2).map(byte).collect::<Result<Vec<u8>>>()?;
    let (hash, inputs) = (Hash::ALL[usize::from(inputs[0])], &inputs[1..]);

    let curve = Curve::open(name, &[7; 32]);
    let length = curve.params.n.bits_vartime().div_ceil(8);
    let peer = [&[0], &vec![7; length - 1][..]].concat();
    let peer = Item { secret: &peer, ..Item::default() };
    let public = curve.ask(&curve.request(Operation::PublicKey, 0, &[peer])).remove(0);
    let items = inputs.chunks(inputs.len() / BATCH).map(|input| {
        let (secret, message) = input.split_at(length);
        Item { secret, public: &public, message, ..Item::default() }
    });
    let items: Vec<_> = items.collect();

    let (operation, flags) = match call.trim_end_matches("Each") {
        "sign" => (Operation::Sign, flag::PREHASHED),
        "ecdh" => (Operation::Ecdh, 0),
        _ => (Operation::PublicKey, 0),
    };
    let items = &items[..if call.ends_with("Each") { BATCH } else { 1 }];
    let request = Request { hash, ..curve.request(operation, flags, items) };
    // Builds the tables.
    curve.ask(&request);
    println!("{}", curve.kernels());
    let low_byte = items[0].secret[length - 1];

    ptrace::traceme()?;
    raise(Signal::SIGSTOP)?;
    match call {
        "branch" => (0..low_byte).for_each(|i| _ = black_box(i)),
        "index" => _ = black_box(black_box(&[0u8; 256])[usize::from(low_byte)]),
        "division" => _ = black_box(black_box(1000) / (1 + u32::from(low_byte))),
        _ => _ = black_box(curve.ask(&request)),
    }
    Ok(raise(Signal::SIGSTOP)?)
}
