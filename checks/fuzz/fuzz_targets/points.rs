//! Public keys: every kernel gives one verdict, and what passes has order n and one encoding.

#![no_main]

use curvecraft_core::curves::Scalar;
use curvecraft_core::curves::sec1::{decode_vartime, encode};
use curvecraft_fuzz::{stretch, twins};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[curve, coordinates, ref rest @ ..] = input else {
        return;
    };
    let [portable, others @ .., fastest] = twins(curve);
    let Some(group) = fastest.sec1() else { return };
    let length = group.params().field_bytes();
    let bytes = match usize::from(coordinates % 3) {
        0 => rest.to_vec(),
        count => stretch(rest, 1 + count * length),
    };

    let verdict = decode_vartime(group, &bytes);
    for twin in others.iter().chain([portable]) {
        assert_eq!(decode_vartime(twin.sec1().expect("a group"), &bytes), verdict);
    }
    let Ok(point) = verdict else { return };

    let mut encoded = Vec::new();
    encode(group, &point, bytes[0] < 4, &mut encoded);
    assert_eq!(encoded[1..], bytes[1..]);
    assert!(bytes[0] == 4 || bytes[0] & 1 == u8::from(group.y_bit(point.xy()).declassify()));
    assert_eq!(group.validate_vartime(point.xy()), Ok(point));

    // (n − 1)·P is −P.
    let last = group.order().negate(&Scalar::ONE);
    let (product, opposite) =
        (group.mul(&[last], &[point.classify()])[0], point.classify().negate(group.params()));
    assert_eq!(product.declassify(), opposite.declassify());
});
