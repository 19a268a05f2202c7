//! The lab's service: any parameters, method and operands get an answer, and a small prime curve
//! that it accepts is what it claims to be.

#![no_main]

use curvecraft_core::lab::serve;
use curvecraft_core::protocol::*;

/// A curve whose modulus, a, b, x, y, n and h are each a byte.
fn tiny_curve(family: u8, numbers: [u8; 7]) -> Vec<u8> {
    let [modulus, a, b, gx, gy, n, h] = numbers.map(|number| vec![number]);
    let (family, [gx, gy, n, h]) = (Family::ALL[usize::from(family)], [gx, gy, n, h].map(Some));
    LabCurve { row: None, numbers: Some(CurveNumbers { family, modulus, a, b, gx, gy, n, h }) }
        .to_bytes()
}

/// Checks by brute force that the lab accepts only true parameters.
fn check_prime_curve(numbers: [u8; 7]) {
    // The rest of a context: the first choice of everything, a window of 4, no seed and no session.
    let plain = [&[0, 0, 4][..], &[0; 22]].concat();
    let question = Request::new(SetupOperation::Kernels {}).0;
    let answer = serve(&[tiny_curve(0, numbers), plain, question].concat());
    let reader = Reader::new(&answer);
    if reader.read() == Ok(Outcome::Failed) {
        let failure: Failure =
            Reader::new(reader.read().expect("a record")).read().expect("a failure");
        return assert_eq!(failure.code, ErrorCode::InvalidArgument);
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
        [_, ref rest @ ..] => rest.to_vec(),
        [] => Vec::new(),
    };
    serve(&request);
});
