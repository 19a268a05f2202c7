//! The curve service: any bytes get an answer, and every kernel gives the same one.

#![no_main]

use curvecraft_core::curves::Curve;
use curvecraft_core::protocol::*;
use curvecraft_core::wire::answer;
use curvecraft_fuzz::{stretch, twins};

/// A request whose fields have the right lengths, so that it reaches the arithmetic. `input` gives
/// the scheme, the operation, the number of settings and those, the kinds of an item's fields in
/// two bits each, and then the bytes that are cut into `count` items.
fn shaped(curve: &dyn Curve, input: &[u8], count: usize) -> Option<Vec<u8>> {
    let (&[scheme, operation, settings], rest) = input.split_first_chunk()?;
    let (settings, rest) = rest.split_at_checked(usize::from(settings % 16))?;
    let (&kinds, rest) = rest.split_first()?;
    let numbers = [scheme % Scheme::ALL.len() as u8, operation];
    let mut request = Request([&Position::WHOLE.to_bytes(), &numbers[..], settings].concat());

    let lengths =
        curve.sec1().map(|group| (group.order().bytes(), 1 + group.params().field_bytes()));
    let (scalar, point) = lengths.unwrap_or((32, 32));
    for piece in rest.chunks(rest.len().div_ceil(count).max(1)) {
        let mut key = stretch(piece, point);
        if lengths.is_some() {
            // About one x in two to eight is a key, if its top byte is small.
            (key[0], key[1]) = (2 + key[0] % 2, key[1] / 128);
        }
        let fields = [
            stretch(piece, scalar),
            key,
            stretch(piece, 2 * scalar),
            stretch(piece, 32 * (piece.len() % 2)),
        ];
        for i in 0..kinds >> 6 {
            request = request.fields(&[&fields[usize::from(kinds >> (2 * i) & 3)]]);
        }
    }
    Some(request.0)
}

/// Whether a request asks for the names of the kernels, or for a table in their own form.
fn depends_on_kernels(request: &Reader) -> fault::Result<bool> {
    request.read::<Position>()?;
    Ok(match request.read()? {
        Scheme::Setup => true,
        Scheme::Dsa => matches!(request.read()?, DsaOperation::Prepare { .. }),
        Scheme::Eddsa => matches!(request.read()?, EddsaOperation::Prepare { .. }),
        Scheme::Schnorr => matches!(request.read()?, SchnorrOperation::Prepare { .. }),
        _ => false,
    })
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[curve, count, ref rest @ ..] = input else {
        return;
    };
    let [portable, others @ ..] = twins(curve);
    let request = match count {
        1..=9 => shaped(portable.as_ref(), rest, count.into()).unwrap_or_default(),
        _ => rest.to_vec(),
    };
    // Sometimes a table of no sense comes with it.
    let table = if count == u8::MAX { rest } else { &[] };
    let expected = answer(portable.as_ref(), &request, table);

    let varies = depends_on_kernels(&Reader::new(&request)).unwrap_or(false);
    for twin in others {
        assert!(answer(twin.as_ref(), &request, table) == expected || varies);
    }
});
