//! Key files: any bytes get an answer, and DER says the same in PEM.

#![no_main]

use curvecraft_core::encoding::keys::{KeyFileOperation, KeyFileOperation::*, serve};
use curvecraft_core::protocol::Request;
use curvecraft_core::protocol::numbered::Numbered;

/// The fields of the answer, as they stand.
fn ask(operation: KeyFileOperation, fields: &[&[u8]]) -> Option<Vec<u8>> {
    match &serve(&Request(vec![operation as u8]).fields(fields).0)[..] {
        [0, answer @ ..] => Some(answer.to_vec()),
        [1, refusal @ ..] if str::from_utf8(refusal).is_ok() => None,
        other => panic!("neither an answer nor a refusal: {other:?}"),
    }
}

/// Whether a file may ask for key stretching that is within the limits, and yet stalls a fuzzer.
fn is_costly(file: &[u8]) -> bool {
    let is_pbes2 = file.windows(4).any(|oid| oid == [0x0d, 1, 5, 0x0d]);
    let has_long_count = file.windows(2).any(|integer| matches!(integer, [2, 2..=3]));
    is_pbes2 && has_long_count
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    serve(input);
    for &operation in KeyFileOperation::ALL {
        ask(operation, &[input]);
    }
    let base64 = &ask(ToBase64url, &[input]).expect("base64")[4..];
    assert_eq!(ask(FromBase64, &[base64]).expect("bytes")[4..], *input);
    // Mutating bytes goes deeper than mutating their base64, so the text readers get them this way.
    let block = |label: &str| {
        let [begin, end] = ["BEGIN", "END"].map(|mark| format!("\n-----{mark} {label}-----\n"));
        [begin.as_bytes(), base64, end.as_bytes()].concat()
    };
    ask(Read, &[&block("OPENSSH PRIVATE KEY")]);
    ask(Read, &[&[b"ssh-ed25519 ", base64].concat()]);
    let (from_der, from_pem) = (ask(Read, &[input]), ask(Read, &[&block("PRIVATE KEY")]));
    if from_der.is_some() && from_pem.is_some() {
        assert_eq!(from_der, from_pem);
    }
    if !is_costly(input) {
        ask(Read, &[input, b"password"]);
    }
});
