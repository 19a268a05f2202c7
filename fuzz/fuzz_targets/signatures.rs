//! Signatures: what parses is in range, is the one encoding of its r and s, and converts.

#![no_main]

use curvecraft_core::encoding::secret;
use curvecraft_core::encoding::signature::{Format, decode_vartime, encode_vartime};
use curvecraft_core::field::Uint;
use curvecraft_fuzz::{stretch, twins};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[curve, shape, ref rest @ ..] = input else {
        return;
    };
    let group = twins(curve)[0].as_ref();
    let format = Format::ALL[usize::from(shape) % Format::ALL.len()];
    let bytes = match shape >> 6 {
        extra @ (0 | 1) => stretch(rest, 2 * secret::length(group) + usize::from(extra)),
        _ => rest.to_vec(),
    };
    let Ok(signature) = decode_vartime(group, format, &bytes) else {
        return;
    };
    let encode = |format| {
        let mut encoded = Vec::new();
        encode_vartime(group, format, &signature, &mut encoded).expect("an encoding");
        encoded
    };

    assert_eq!(encode(format), bytes);
    for half in [signature.r, signature.s] {
        assert!(half != Uint::ZERO && half.is_below(&group.params().n).declassify());
    }
    for other in [Format::Compact, Format::Der] {
        let converted = decode_vartime(group, other, &encode(other)).expect("our own encoding");
        assert_eq!((converted.r, converted.s), (signature.r, signature.s));
    }
});
