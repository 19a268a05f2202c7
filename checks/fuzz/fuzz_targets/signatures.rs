//! Signatures: what parses is in range, is the one encoding of its r and s, and converts.

#![no_main]

use curvecraft_core::field::Uint;
use curvecraft_core::protocol::{Format, Numbered};
use curvecraft_core::scheme::signature::Signature;
use curvecraft_fuzz::{stretch, twins};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[curve, shape, ref rest @ ..] = input else {
        return;
    };
    let Some(group) = twins(curve)[0].sec1() else { return };
    let format = Format::ALL[usize::from(shape) % Format::ALL.len()];
    let bytes = match shape >> 6 {
        extra @ (0 | 1) => stretch(rest, 2 * group.order().bytes() + usize::from(extra)),
        _ => rest.to_vec(),
    };
    let Ok(signature) = Signature::decode_vartime(group, format, &bytes) else {
        return;
    };
    let encode = |format| {
        let mut encoded = Vec::new();
        signature.encode(group.order(), format, &mut encoded).expect("an encoding");
        encoded
    };

    assert!(format == Format::Ber || encode(format) == bytes);
    for half in [*signature.r.integer(), *signature.s.integer()] {
        assert!(half != Uint::ZERO && half.is_below(&group.params().n).declassify());
    }
    for other in [Format::Compact, Format::Der] {
        let converted =
            Signature::decode_vartime(group, other, &encode(other)).expect("our own encoding");
        assert!((converted.r, converted.s) == (signature.r, signature.s));
    }
});
