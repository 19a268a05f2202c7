//! The lab's service: any parameters, method and operands get an answer, and a small prime curve
//! that it accepts is what it claims to be.

#![no_main]

use curvecraft_core::lab::{CUSTOM, serve};
use curvecraft_core::scheme::{call::Outcome, setup::SetupOperation};
use curvecraft_core::wire::Request;

const SEED: [u8; 32] = [7; 32];
/// The first choice of everything, a window of 4, no session, and the operation of the schemes.
const PLAIN_METHOD: [u8; 18] = [0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// A request up to its method, for a curve whose modulus, a, b, x, y, n and h are each a byte.
fn tiny_curve(family: u8, numbers: [u8; 7]) -> Vec<u8> {
    [&SEED[..], &[CUSTOM + family], numbers.map(|number| [1, number]).as_flattened()].concat()
}

/// Checks by brute force that the lab accepts only true parameters.
fn check_prime_curve(numbers: [u8; 7]) {
    let question = Request::new(SetupOperation::Kernels, &[]).0;
    let request = [tiny_curve(0, numbers), PLAIN_METHOD.to_vec(), question].concat();
    let answer = serve(&request);
    if answer[0] == Outcome::Failed as u8 {
        return assert!(answer[5] >= CUSTOM);
    }
    let [p, a, b, gx, gy, n, h] = numbers.map(u32::from);
    let is_prime = |m: u32| m > 2 && (2..m).all(|factor| !m.is_multiple_of(factor));
    let on_curve = |x: u32, y: u32| y * y % p == (x * x * x + a * x + b) % p;
    let finite = (0..p * p).filter(|i| on_curve(i / p, i % p)).count();
    assert!(is_prime(p) && n > 1 && on_curve(gx, gy));
    assert_ne!((4 * a * a * a + 27 * b * b) % p, 0);
    assert_eq!(finite as u32 + 1, n * h);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let request = match *input {
        [family @ 0..3, p, a, b, x, y, n, h, ref rest @ ..] => {
            let numbers = [p, a, b, x, y, n, h];
            if family == 0 {
                check_prime_curve(numbers);
            }
            [&tiny_curve(family, numbers), rest].concat()
        }
        [_, ref rest @ ..] => [&SEED, rest].concat(),
        [] => Vec::new(),
    };
    // There is a record for each item, so a batch of none has an empty answer.
    assert!(serve(&request).first().is_none_or(|&outcome| outcome <= Outcome::Again as u8));
});
