use super::model::*;
use super::*;
use crate::curves::{Point, named};
use crate::encoding::signature::Format;
use crate::field::Uint;
use crate::wire::flag;
use Operation::{CheckSecret, ConvertKey, Ecdh, Keygen, ToCompact, ToDer};

fn convert(curve: &Model, flags: u8, key: &[u8]) -> Result<Vec<u8>, u8> {
    outcome(curve, &flagged(ConvertKey, flags), verifying(&[], &[], key))
}

#[test]
fn the_only_public_keys_are_the_forms_of_the_subgroups_points() {
    let curve = &Model::tiny(COFACTOR_FOUR);
    let points: Vec<_> = (1..23).map(|d| public_key(curve, &[d])).collect();
    let mut faults = Vec::new();
    for (prefix, x) in (0..9).flat_map(|prefix| (0..100).map(move |x| (prefix, x))) {
        let forms = (0..100).map(|y| vec![prefix, x, y]);
        for key in forms.chain([vec![], vec![prefix], vec![prefix, x], vec![prefix, 0, x, 1]]) {
            let expected = points.iter().find(|p| {
                let (x, y) = (p[1], p[2]);
                [&[4, x, y][..], &[6 + y % 2, x, y], &[2 + y % 2, x]].contains(&&key[..])
            });
            let converted = convert(curve, 0, &key);
            assert_eq!(converted.as_ref().ok(), expected, "{key:?}");
            faults.extend(converted.err());
        }
    }
    faults.sort_unstable();
    faults.dedup();
    assert!(faults.into_iter().eq(Status::KeyForm as u8..=Status::KeyOutsideSubgroup as u8));
    for p in &points {
        assert_eq!(convert(curve, flag::COMPRESSED, p), Ok(vec![2 + p[2] % 2, p[1]]));
    }
}

#[test]
fn secret_keys_have_the_orders_length_or_a_longer_fields() {
    let check = |curve, flags, secret: &[u8]| {
        outcome(curve, &flagged(CheckSecret, flags), signing(secret, &[])).is_ok()
    };
    let curve = &Model::tiny(SHORT_ORDER);
    for d in 0..=255 {
        assert_eq!(check(curve, 0, &[d]), (1..=66).contains(&d));
        assert_eq!(check(curve, 0, &[0, d]), (1..=66).contains(&d));
        assert_eq!(check(curve, flag::SM2, &[d]), (1..=65).contains(&d));
        assert!(!check(curve, 0, &[1, d]) && !check(curve, 0, &[0, 0, d]));
    }
    let curve = &Model::named(&named::SECP160R1);
    let lengths = (1..200).filter(|&length| check(curve, 0, &[vec![0; length], vec![1]].concat()));
    assert!(lengths.eq([20]));
}

#[test]
fn keygen_takes_the_first_candidate_in_range_and_reduces_none() {
    let curve = &Model::tiny(LONG_ORDER);
    let keygen = |flags, random| outcome(curve, &flagged(Keygen, flags), signing(random, &[]));
    let pair = |d| Ok([vec![d], public_key(curve, &[d])].concat());
    assert_eq!(keygen(0, &[0, 19, 31, 0xe0 | 18, 5]), pair(18));
    assert_eq!(keygen(flag::SM2, &[0, 19, 31, 0xe0 | 18, 5]), pair(5));
    assert_eq!(keygen(0, &[0, 20, 0xff]), fault(Status::SecretKey));
}

#[test]
fn ecdh_multiplies_by_the_cofactor_when_asked() {
    let shared = |curve, flags, d| {
        let public = &public_key(curve, &[2]);
        outcome(curve, &flagged(Ecdh, flags), Item { public, ..signing(&[d], &[]) })
    };
    let curve = &Model::tiny(SHORT_ORDER);
    for (d, (flags, h)) in (1..67).flat_map(|d| [(d, (0, 1)), (d, (flag::COFACTOR, 4))]) {
        let k = Uint::from_word(2 * h * u64::from(d));
        let Point { x, .. } = curve.times(&k, &curve.params.generator).unwrap();
        assert_eq!(shared(curve, flags, d).unwrap(), (x.0[0] as u16).to_be_bytes());
    }
    let curve = &Model::tiny(ORDER_IN_COFACTOR);
    assert_eq!(shared(curve, flag::COFACTOR, 1), fault(Status::NoSharedSecret));
}

#[test]
fn signatures_convert_and_stay_in_range() {
    let curve = &Model::named(&named::P521);
    let convert = |operation, format, signature: &[u8]| {
        outcome(curve, &Request { format, ..plain(operation) }, verifying(signature, &[], &[]))
    };
    let compact = [1; 132];
    let der = convert(ToDer, Format::Compact, &compact).unwrap();
    assert_eq!(der, [&[0x30, 0x81, 136, 2, 66], &[1; 66][..], &[2, 66], &[1; 66]].concat());
    assert_eq!(convert(ToCompact, Format::Der, &der).unwrap(), compact);
    assert_eq!(convert(ToCompact, Format::Recovered, &[1; 133]).unwrap(), compact);

    let too_long = [&[0x30, 105, 2, 100], &[1; 100][..], &[2, 1, 1]].concat();
    for (format, bytes, status) in [
        (Format::Compact, &[1; 133][..], Status::SignatureForm),
        (Format::Recovered, &compact, Status::SignatureForm),
        (Format::Der, &compact, Status::SignatureForm),
        (Format::Compact, &[2; 132], Status::SignatureRange),
        (Format::Der, &[0x30, 6, 2, 1, 1, 2, 1, 0], Status::SignatureRange),
        (Format::Der, &too_long, Status::SignatureRange),
    ] {
        assert_eq!(convert(ToDer, format, bytes), fault(status));
    }
}

#[test]
fn der_has_one_spelling() {
    let curve = &Model::tiny(LONG_ORDER);
    let request = Request { format: Format::Der, ..plain(ToCompact) };
    let convert = |bytes| outcome(curve, &request, verifying(bytes, &[], &[]));
    assert_eq!(convert(&[0x30, 6, 2, 1, 1, 2, 1, 2]), Ok(vec![1, 2]));
    let spellings: [&[u8]; 12] = [
        &[0x30, 0x81, 6, 2, 1, 1, 2, 1, 2],
        &[0x30, 0x82, 0, 6, 2, 1, 1, 2, 1, 2],
        &[0x30, 0x80, 2, 1, 1, 2, 1, 2, 0, 0],
        &[0x31, 6, 2, 1, 1, 2, 1, 2],
        &[0x30, 5, 2, 1, 1, 2, 1, 2],
        &[0x30, 6, 2, 1, 1, 2, 1, 2, 0],
        &[0x30, 7, 2, 0x81, 1, 1, 2, 1, 2],
        &[0x30, 7, 2, 2, 0, 1, 2, 1, 2],
        &[0x30, 6, 2, 1, 1, 2, 1, 0x82],
        &[0x30, 6, 2, 1, 1, 4, 1, 2],
        &[0x30, 5, 2, 0, 2, 1, 2],
        &[0x30, 9, 2, 1, 1, 2, 1, 2, 2, 1, 1],
    ];
    for bytes in spellings {
        assert_eq!(convert(bytes), fault(Status::SignatureForm), "{bytes:02x?}");
    }
}
