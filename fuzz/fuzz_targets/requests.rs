//! The curve service: any bytes get an answer, and every kernel gives the same one.

#![no_main]

use curvecraft_core::curves::Group;
use curvecraft_core::encoding::{point, secret};
use curvecraft_core::wire::{Item, Operation, Request, answer};
use curvecraft_fuzz::{stretch, twins};

/// A request whose fields have the right lengths, so that it reaches the arithmetic. The rest of
/// `input` after the header of a request is cut into `count` items.
fn shaped(group: &dyn Group, input: &[u8], count: usize) -> Option<Vec<u8>> {
    let (header, rest) = input.split_first_chunk::<4>()?;
    let header = [&header[..], &[0; 6]].concat();
    let request = Request::parse(&header)?;
    let (scalar, digest) = (secret::length(group), request.hash.length());
    let fields = rest.chunks(rest.len().div_ceil(count).max(1)).map(|piece| {
        let mut key = stretch(piece, 1 + point::coordinate_length(group));
        // About one x in two to eight is a key, if its top byte is small.
        (key[0], key[1]) = (2 + key[0] % 2, key[1] / 128);
        let signature = stretch(piece, 2 * scalar + request.format as usize / 2);
        [stretch(piece, scalar), key, signature, stretch(piece, digest)]
    });
    let fields: Vec<_> = fields.collect();
    let items = fields.iter().map(|[secret, public, signature, message]| Item {
        secret,
        public,
        signature,
        message,
    });
    let items = items.collect();
    Some(Request { items, ..request }.to_bytes())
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

    let operation = Request::parse(&request).map(|request| request.operation);
    let varies = matches!(operation, Some(Operation::Kernels | Operation::Prepare));
    for twin in others {
        assert!(answer(twin.as_ref(), &request, table) == expected || varies);
    }
});
