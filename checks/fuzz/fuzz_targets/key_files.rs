//! Key files: any bytes get an answer, and DER says the same in PEM.

#![no_main]

use base64ct::{Base64, Encoding};
use curvecraft_core::encoding::keys::serve;
use curvecraft_core::protocol::{
    Failure, FileKey, FileToRead, Half, KeysOperation, KeysOperation::*, Numbered, Outcome, Reader,
    Request, Structure, TextEncoding, Wire,
};

/// The result, as it stands.
fn ask(operation: KeysOperation) -> Option<Vec<u8>> {
    let answer = serve(&Request::new(operation).0);
    let reader = Reader::new(&answer);
    let (outcome, contents) =
        (reader.read().expect("an outcome"), reader.read().expect("a record"));
    if Outcome::Done == outcome {
        return Some(Vec::from(contents));
    }
    let failure: Failure = Reader::new(contents).read().expect("a failure");
    assert_ne!(failure.reason, "bad-request");
    None
}

fn file<'a>(contents: &'a [u8], password: Option<&'a [u8]>) -> FileToRead<'a> {
    FileToRead {
        contents,
        password,
        max_memory: 1 << 20,
        curves: vec!["p256", "ed25519", "schnorr"],
    }
}

/// Whether a file may ask for key stretching that is within the limits, and yet stalls a fuzzer.
fn is_costly(file: &[u8]) -> bool {
    let has_long_count = file.windows(2).any(|integer| matches!(integer, [2, 2..=9]));
    let has_rounds = file.windows(6).any(|name| name == b"bcrypt");
    has_long_count || has_rounds && !file.windows(8).any(|end| end == b"\0\0\0\x01\0\0\0\x01")
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    serve(input);
    ask(CurvesOf { point: input });
    for curve in ["p256", "k233", "secp160r1", "x25519"] {
        for (&half, is_text) in Half::ALL.iter().flat_map(|half| [(half, false), (half, true)]) {
            ask(ReadBare { curve, half, contents: input, is_text, encoding: None });
        }
    }
    let encoding = Some(TextEncoding::Base58);
    let contents = &input[..input.len().min(100)];
    ask(ReadBare { curve: "ed25519", half: Half::Secret, contents, is_text: true, encoding });
    for &structure in Structure::ALL {
        ask(ReadDer { curve: "p256", structure, der: input });
    }

    // Mutating bytes goes deeper than mutating their base64, so the text readers get them this way.
    let base64 = Base64::encode_string(input);
    let block = |label| format!("-----BEGIN {label}-----\n{base64}\n-----END {label}-----\n");
    let password = (!is_costly(input)).then_some(&b"password"[..]);
    ask(Read { file: file(block("OPENSSH PRIVATE KEY").as_bytes(), password) });
    ask(ReadSet { file: file(format!("ssh-ed25519 {base64}").as_bytes(), None) });
    ask(ReadSet { file: file(input, password) });
    let from_der = ask(Read { file: file(input, None) });
    let from_pem = ask(Read { file: file(block("PRIVATE KEY").as_bytes(), None) });
    if let (Some(from_der), Some(from_pem)) = (from_der, from_pem) {
        let key = |answer| FileKey { format: "", ..Reader::new(answer).read().expect("a key") };
        assert_eq!(key(&from_der).to_bytes(), key(&from_pem).to_bytes());
    }
});
