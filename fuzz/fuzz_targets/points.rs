//! Public keys: every kernel gives one verdict, and what passes has order n and one encoding.

#![no_main]

use curvecraft_core::encoding::point::{coordinate_length, decode_vartime, encode_vartime};
use curvecraft_core::field::Uint;
use curvecraft_fuzz::{stretch, twins};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[curve, coordinates, ref rest @ ..] = input else {
        return;
    };
    let [portable, others @ .., fastest] = twins(curve);
    let group = fastest.as_ref();
    let length = coordinate_length(group);
    let bytes = match usize::from(coordinates % 3) {
        0 => rest.to_vec(),
        count => stretch(rest, 1 + count * length),
    };

    let verdict = decode_vartime(group, &bytes);
    for twin in others.iter().chain([portable]) {
        assert_eq!(decode_vartime(twin.as_ref(), &bytes), verdict);
    }
    let Ok(point) = verdict else { return };

    let mut encoded = Vec::new();
    encode_vartime(group, &point, bytes[0] < 4, &mut encoded);
    assert_eq!(encoded[1..], bytes[1..]);
    assert!(bytes[0] == 4 || bytes[0] & 1 == u8::from(group.y_bit(&point)));
    assert_eq!(group.check(&point), Ok(()));

    // (n − 1)·P is −P.
    let last = group.params().n.wrapping_sub(&Uint::ONE);
    assert_eq!(group.mul_x(&[last], &[point]), [point.x]);
});
