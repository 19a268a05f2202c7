//! The process that is watched. It stops itself before the call and after it.

use curvecraft_constant_time::{Signing, Subject};
use curvecraft_core::protocol::{Hash, Numbered};
use nix::sys::ptrace;
use nix::sys::signal::{Signal, raise};
use std::hint::black_box;
use std::io::{Error, Result};

/// Makes the call named as in the API, or a planted leak. `inputs` is in hexadecimal, with commas:
/// the number of a hash, then for each item of a batch a secret key and a digest.
pub fn run(name: &str, call: &str, inputs: &str) -> Result<()> {
    let fields = inputs.split(',').map(from_hex).collect::<Result<Vec<_>>>()?;
    let fields: Vec<_> = fields.iter().map(Vec::as_slice).collect();
    let signing =
        Signing { hash: Hash::ALL[usize::from(fields[0][0])], prehashed: true, ..Signing::PLAIN };

    let subject = Subject::open(name, &[7; 32]);
    let real_call = if subject.calls().contains(&call) { call } else { "getPublicKey" };
    let request = subject.request(real_call, fields[1..].as_chunks().0, signing);
    // Builds the tables.
    subject.ask(&request);
    println!("{}", subject.kernels());
    let low_byte = fields[1][subject.secret_length() - 1];

    ptrace::traceme()?;
    raise(Signal::SIGSTOP)?;
    match call {
        "branch" => (0..low_byte).for_each(|i| _ = black_box(i)),
        "index" => _ = black_box(black_box(&[0u8; 256])[usize::from(low_byte)]),
        "division" => _ = black_box(black_box(1000) / (1 + u32::from(low_byte))),
        _ if call == real_call => _ = black_box(subject.ask(&request)),
        _ => return Err(Error::other("there is no such call")),
    }
    Ok(raise(Signal::SIGSTOP)?)
}

fn from_hex(text: &str) -> Result<Vec<u8>> {
    let byte = |i: usize| u8::from_str_radix(&text[2 * i..][..2], 16).map_err(Error::other);
    (0..text.len() / 2).map(byte).collect()
}
