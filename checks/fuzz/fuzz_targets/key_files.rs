//! Key files: any bytes get an answer, and DER says the same in PEM.

#![no_main]

use curvecraft_core::encoding::keys::{KeyFileOperation, serve};

const READ: u8 = KeyFileOperation::Read as u8;
const TO_BASE64URL: u8 = KeyFileOperation::ToBase64url as u8;
const FROM_BASE64: u8 = KeyFileOperation::FromBase64 as u8;

fn ask(operation: u8, bytes: &[u8]) -> Option<Vec<u8>> {
    match &serve(&[&[operation], bytes].concat())[..] {
        [0, answer @ ..] => Some(answer.to_vec()),
        [1, refusal @ ..] if str::from_utf8(refusal).is_ok() => None,
        other => panic!("neither an answer nor a refusal: {other:?}"),
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [operation, rest @ ..] = input {
        ask(*operation, rest);
    }
    let base64 = ask(TO_BASE64URL, input).expect("base64");
    assert_eq!(ask(FROM_BASE64, &base64).as_deref(), Some(input));
    // Mutating DER goes deeper than mutating its base64, so the text reader gets it this way.
    let pem = [b"-----BEGIN PRIVATE KEY-----\n", &base64[..], b"\n-----END PRIVATE KEY-----"];
    let (from_der, from_pem) = (ask(READ, input), ask(READ, &pem.concat()));
    if from_der.is_some() && from_pem.is_some() {
        assert_eq!(from_der, from_pem);
    }
});
