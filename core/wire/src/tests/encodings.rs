use super::model::*;
use super::*;
use crate::curves::{Xy, named};
use crate::field::Uint;
use KeypairOperation::{CheckSecret, Convert, Generate};

fn convert(curve: &Model, compressed: bool, key: &[u8]) -> Result<Vec<u8>> {
    result_of(curve, Convert { compressed, public_key: key })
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
            let converted = convert(curve, false, &key);
            assert_eq!(converted.as_ref().ok(), expected, "{key:?}");
            faults.extend(converted.err().map(|fault| fault as u8));
        }
    }
    faults.sort_unstable();
    faults.dedup();
    assert!(faults.into_iter().eq(Fault::PointForm as u8..=Fault::PointOutsideSubgroup as u8));
    for p in &points {
        assert_eq!(convert(curve, true, p), Ok(vec![2 + p[2] % 2, p[1]]));
    }
}

#[test]
fn secret_keys_have_the_orders_length_or_a_longer_fields() {
    let check = |curve, secret: &[u8]| result_of(curve, CheckSecret { secret_key: secret }).is_ok();
    let sm2 = &Model::tiny(SHORT_ORDER).for_sm2();
    let curve = &Model::tiny(SHORT_ORDER);
    for d in 0..=255 {
        assert_eq!(check(curve, &[d]), (1..=66).contains(&d));
        assert_eq!(check(curve, &[0, d]), (1..=66).contains(&d));
        assert_eq!(check(sm2, &[d]), (1..=65).contains(&d));
        assert!(!check(curve, &[1, d]) && !check(curve, &[0, 0, d]));
    }
    let curve = &Model::named(&named::SECP160R1);
    let lengths = (1..200).filter(|&length| check(curve, &[vec![0; length], vec![1]].concat()));
    assert!(lengths.eq([20]));
}

#[test]
fn keygen_takes_the_first_candidate_in_range_and_reduces_none() {
    let curve = &Model::tiny(LONG_ORDER);
    let keygen = |curve, random: &[u8]| result_of(curve, Generate { candidates: random });
    let sm2 = &Model::tiny(LONG_ORDER).for_sm2();
    let pair =
        |d| Ok(KeyPair { secret_key: &[d], public_key: &public_key(curve, &[d]) }.to_bytes());
    assert_eq!(keygen(curve, &[0, 19, 31, 0xe0 | 18, 5]), pair(18));
    assert_eq!(keygen(sm2, &[0, 19, 31, 0xe0 | 18, 5]), pair(5));
    assert_eq!(keygen(curve, &[0, 20, 0xff]), Err(Fault::NoCandidate));
}

#[test]
fn ecdh_multiplies_by_the_cofactor_when_asked() {
    let shared = |curve, cofactor, d| {
        let public = &public_key(curve, &[2]);
        outcome(curve, Request::new(EcdhOperation::Agree { cofactor }), &[public, &[d]])
    };
    let curve = &Model::tiny(SHORT_ORDER);
    for (d, (cofactor, h)) in (1..67).flat_map(|d| [(d, (false, 1)), (d, (true, 4))]) {
        let k = Uint::from_word(2 * h * u64::from(d));
        let Xy { x, .. } = curve.times(&k, &curve.params.generator).unwrap();
        assert_eq!(shared(curve, cofactor, d).unwrap(), (x.0[0] as u16).to_be_bytes());
    }
    let curve = &Model::tiny(ORDER_IN_COFACTOR);
    assert_eq!(shared(curve, true, 1), Err(Fault::NoSharedSecret));
}

#[test]
fn signatures_convert_and_stay_in_range() {
    let curve = &Model::named(&named::P521);
    let convert = |to: Format, from: Format, signature: &[u8]| {
        result_of(curve, DsaOperation::Convert { from, to, low_s: false, signature })
    };
    let compact = [1; 132];
    let der = convert(Format::Der, Format::Compact, &compact).unwrap();
    assert_eq!(der, [&[0x30, 0x81, 136, 2, 66], &[1; 66][..], &[2, 66], &[1; 66]].concat());
    assert_eq!(convert(Format::Compact, Format::Der, &der).unwrap(), compact);
    assert_eq!(convert(Format::Compact, Format::Recovered, &[1; 133]).unwrap(), compact);

    let too_long = [&[0x30, 105, 2, 100], &[1; 100][..], &[2, 1, 1]].concat();
    for (format, bytes, fault) in [
        (Format::Compact, &[1; 133][..], Fault::SignatureForm),
        (Format::Recovered, &compact, Fault::SignatureForm),
        (Format::Der, &compact, Fault::SignatureForm),
        (Format::Compact, &[2; 132], Fault::SignatureRange),
        (Format::Der, &[0x30, 6, 2, 1, 1, 2, 1, 0], Fault::SignatureRange),
        (Format::Der, &too_long, Fault::SignatureRange),
    ] {
        assert_eq!(convert(Format::Der, format, bytes), Err(fault));
    }
}

#[test]
fn der_has_one_spelling() {
    let curve = &Model::tiny(LONG_ORDER);
    let convert_from = |from, signature: &[u8]| {
        result_of(
            curve,
            DsaOperation::Convert { from, to: Format::Compact, low_s: false, signature },
        )
    };
    let convert = |bytes: &[u8]| convert_from(Format::Der, bytes);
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
        assert_eq!(convert(bytes), Err(Fault::SignatureForm), "{bytes:02x?}");
    }
    let is_ber = |bytes: &&[u8]| convert_from(Format::Ber, bytes) == Ok(vec![1, 2]);
    assert!(spellings.into_iter().filter(is_ber).eq([0, 1, 2, 6, 7].map(|i| spellings[i])));
}
