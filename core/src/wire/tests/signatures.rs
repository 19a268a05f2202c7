use super::model::*;
use super::*;
use crate::curves::named;
use crate::encoding::signature::Format;
use crate::field::Uint;
use crate::scheme::hash::Hash;
use crate::wire::flag;
use Operation::{Absorb, Prepare, Recover, Sign, Verify};

/// A prehashed SHA-256 digest that stands for `e` on a curve whose order has one byte.
fn digest_of(curve: &Model, e: u8) -> [u8; 32] {
    let mut digest = [0xff; 32];
    digest[0] = (e << (8 - curve.order().bits())) | (0xff >> curve.order().bits());
    digest
}

fn order(curve: &Model) -> u8 {
    curve.params.n.0[0] as u8
}

/// Every (r, s) that the scheme's definition gives for some nonce.
fn all_signatures(curve: &Model, flags: u8, d: u8, e: u8) -> Vec<[u8; 2]> {
    let [n, d, e] = [order(curve), d, e].map(u64::from);
    let signature = |k: u64| {
        let x = curve.mul_base(&[Uint::from_word(k)])[0].x.0[0];
        let (r, s) = if flags & flag::SM2 == 0 {
            (x % n, (1..n).find(|s| s * k % n == (e + x * d) % n))
        } else {
            let r = (e + x) % n;
            (r, (1..n).find(|s| (s * (1 + d) + r * d) % n == k && r + k != n))
        };
        Some([r as u8, s? as u8]).filter(|_| r != 0)
    };
    (1..n).filter_map(signature).collect()
}

#[test]
fn tiny_curves_sign_and_verify_exactly_what_the_definitions_allow() {
    let mut refusals = 0;
    for numbers in [LONG_ORDER, ORDER_IN_COFACTOR, COFACTOR_FOUR, NEVER_SIGNS] {
        let curve = &Model::tiny(numbers);
        let n = order(curve);
        let pairs: Vec<[u8; 2]> = (0..=n).flat_map(|r| (0..=n).map(move |s| [r, s])).collect();
        for flags in [flag::PREHASHED, flag::PREHASHED | flag::SM2] {
            for (d, e) in [(1, 0), (1, 1), (n / 2, 2), (n - 2, n - 1), (n - 2, n)] {
                let (secret, digest) = ([d], digest_of(curve, e));
                let (key, valid) = (public_key(curve, &secret), all_signatures(curve, flags, d, e));
                match outcome(curve, &flagged(Sign, flags), signing(&secret, &digest)) {
                    Ok(signature) => assert!(valid.iter().any(|pair| pair[..] == signature)),
                    refusal => {
                        assert_eq!((refusal, valid.len()), (fault(Status::NoSignature), 0));
                        refusals += 1;
                    }
                }
                let mut request = flagged(Verify, flags);
                request.items = pairs.iter().map(|pair| verifying(pair, &digest, &key)).collect();
                let records = ask(curve, &request);
                assert_eq!(records.len(), pairs.len());
                for (pair, (status, _)) in pairs.iter().zip(records) {
                    assert_eq!(status == 0, valid.contains(pair), "{numbers:?} {pair:?}");
                }
            }
        }
    }
    assert!(refusals >= 5);
}

#[test]
fn a_recovery_id_names_the_one_point_that_gives_the_key_back() {
    let mut largest = 0;
    for (numbers, flags) in [(LONG_ORDER, 0), (COFACTOR_FOUR, 0), (COFACTOR_FOUR, flag::LOW_S)] {
        let curve = &Model::tiny(numbers);
        let [sign, verify, recover] = [Sign, Verify, Recover]
            .map(|operation| Request { format: Format::Recovered, ..flagged(operation, flags) });
        for d in 1..order(curve) {
            let (key, message) = (public_key(curve, &[d]), [d]);
            let signature = outcome(curve, &sign, signing(&[d], &message)).unwrap();
            assert!(flags == 0 || signature[2] <= order(curve) / 2);
            largest = largest.max(signature[0]);
            for id in 0..=255 {
                let changed = [id, signature[1], signature[2]];
                let item = verifying(&changed, &message, &key);
                let recovered = outcome(curve, &recover, item);
                assert_eq!(recovered == Ok(key.clone()), id == signature[0]);
                assert_eq!(outcome(curve, &verify, item).is_ok(), id == signature[0]);
                let too_large = u64::from(id / 2) > numbers[6];
                assert_eq!(recovered == fault(Status::SignatureRecovery), too_large);
            }
        }
    }
    assert!(largest > 3);
}

#[test]
fn low_s_is_given_and_demanded_up_to_half_the_order() {
    let curve = &Model::tiny(LONG_ORDER);
    let (key, digest) = (public_key(curve, &[3]), digest_of(curve, 5));
    let request = flagged(Verify, flag::PREHASHED | flag::LOW_S);
    for pair in all_signatures(curve, 0, 3, 5) {
        let verdict = outcome(curve, &request, verifying(&pair, &digest, &key));
        assert_eq!(verdict.is_ok(), pair[1] <= 9);
    }
    for message in 0..100 {
        let [any, low] = [0, flag::LOW_S]
            .map(|flags| outcome(curve, &flagged(Sign, flags), signing(&[3], &[message])).unwrap());
        assert_eq!(low, [any[0], any[1].min(19 - any[1])]);
    }
}

/// RFC 6979, A.2.5.
#[test]
fn p256_signs_as_rfc_6979_prints() {
    let curve = &Model::named(&named::P256);
    let secret = hex("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721");
    let expected = hex("efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716\
        f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8");
    let digest = Hash::Sha256.digest(&[], &[b"sample"]).unwrap();
    for (flags, message) in [(0, &b"sample"[..]), (flag::PREHASHED, &digest)] {
        let signature = outcome(curve, &flagged(Sign, flags), signing(&secret, message));
        assert_eq!(signature.as_ref(), Ok(&expected));
    }
}

fn sm2(operation: Operation) -> Request<'static> {
    Request { hash: Hash::Sm3, id: b"alice", ..flagged(operation, flag::SM2) }
}

/// The expected values come from the standard's equations, in Python's integers and hashlib.
#[test]
fn sm2_binds_the_id_and_labels_its_nonce() {
    let curve = &Model::named(&named::SM2);
    let (secret, key) = ([7; 32], public_key(curve, &[7; 32]));
    let cases = [
        (
            &b""[..],
            "9fab30c1a3c78e8518ad68bcceca0174f690e3b86817f9350515613178718a96\
            0f9c58b47bc3fa6900c53d8b819fe60715807652ebfb4b3159a153c1773d389b",
        ),
        (
            b"more",
            "11f9a53cdc726cebdcfeaa9df5118b8d93090119755eec3c276782ccb67976bb\
            a4ff0ca988ef8496274482fb4dfd8164644512069be9922c9356ad6f8b867187",
        ),
    ];
    for (entropy, expected) in cases {
        let request = Request { entropy, ..sm2(Sign) };
        let signature = outcome(curve, &request, signing(&secret, b"sample")).unwrap();
        assert_eq!(signature, hex(expected));
        let item = verifying(&signature, b"sample", &key);
        let with_id = |id| outcome(curve, &Request { id, ..sm2(Verify) }, item);
        assert_eq!(with_id(b"alice"), Ok(vec![]));
        assert_eq!(with_id(&[0; 8191]), fault(Status::Mismatch));
        assert_eq!(with_id(&[0; 8192]), fault(Status::BadRequest));
    }
}

#[test]
fn a_message_in_pieces_is_the_whole_message() {
    let curve = &Model::named(&named::SM2);
    let (secret, key, message) = ([7; 32], public_key(curve, &[7; 32]), [9; 300]);
    for request in [plain, sm2] {
        let signature = outcome(curve, &request(Sign), signing(&secret, &message)).unwrap();
        for (last, item, expected) in [
            (Sign, signing(&secret, &[]), &signature[..]),
            (Verify, verifying(&signature, &[], &key), &[]),
        ] {
            let mut state = vec![];
            for (operation, message) in [Absorb, Absorb, last].into_iter().zip(message.chunks(101))
            {
                let request = Request { state: &state, ..request(operation) };
                state = outcome(curve, &request, Item { message, ..item }).unwrap();
            }
            assert_eq!(state, expected);
        }
    }
}

#[test]
fn numbering_gives_equal_items_their_own_nonces_also_after_a_refusal() {
    let curve = &Model::tiny(LONG_ORDER);
    let item = signing(&[3], b"same");
    let mut request = flagged(Sign, flag::NUMBERED);
    (request.entropy, request.items) = (b"draw", vec![item; 100]);
    for (index, (_, signature)) in (0u32..).zip(ask(curve, &request)) {
        let entropy = &[*b"draw", index.to_be_bytes()].concat();
        assert_eq!(outcome(curve, &Request { entropy, ..plain(Sign) }, item), Ok(signature));
    }
}

#[test]
fn a_table_stands_for_its_key() {
    let curve = &Model::named(&named::SECP160R1);
    let [key, other] = [1, 2].map(|d| public_key(curve, &[&[0; 20][..], &[d]].concat()));
    let table = |key| {
        let request = Request::new(Prepare, &[verifying(&[], &[], key)]);
        answer(curve, &request.to_bytes(), &[]).split_off(2)
    };
    let secret = [&[0; 20][..], &[1]].concat();
    let signature = outcome(curve, &plain(Sign), signing(&secret, b"m")).unwrap();
    let request = Request::new(Verify, &[verifying(&signature, b"m", &key)]).to_bytes();
    assert_eq!(answer(curve, &request, &table(&key)), [Status::Ok as u8, 0]);
    assert_eq!(answer(curve, &request, &table(&other)), [Status::Mismatch as u8, 0]);
    assert_eq!(answer(curve, &request, &[1]), [Status::Mismatch as u8, 0]);
    assert_eq!(table(&key[1..]), []);
}
