use super::model::*;
use super::*;
use crate::curves::named;
use crate::field::Uint;
use crate::scheme::hash::Function;

/// A prehashed SHA-256 digest that stands for `e` on a curve whose order has one byte.
fn digest_of(curve: &Model, e: u8) -> [u8; 32] {
    let mut digest = [0xff; 32];
    digest[0] =
        (e << (8 - curve.params.n.bits_vartime())) | (0xff >> curve.params.n.bits_vartime());
    digest
}

fn derived(bytes: &[u8]) -> Nonce<'_> {
    Nonce { source: NonceSource::Derived, bytes }
}

fn order(curve: &Model) -> u8 {
    curve.params.n.0[0] as u8
}

/// Every (r, s) that the scheme's definition gives for some nonce.
fn all_signatures(curve: &Model, is_sm2: bool, d: u8, e: u8) -> Vec<[u8; 2]> {
    let [n, d, e] = [order(curve), d, e].map(u64::from);
    let signature = |k: u64| {
        let x = curve.times(&Uint::from_word(k), &curve.params.generator).unwrap().x.0[0];
        let (r, s) = if !is_sm2 {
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
        let curve = &Model::tiny(numbers).for_sm2();
        let n = order(curve);
        let pairs: Vec<[u8; 2]> = (0..=n).flat_map(|r| (0..=n).map(move |s| [r, s])).collect();
        for scheme in [ECDSA, SM2].map(|scheme| Settings { prehashed: true, ..scheme }) {
            for (d, e) in [(1, 0), (1, 1), (n / 2, 2), (n - 2, n - 1), (n - 2, n)] {
                let (key, digest) = (public_key(curve, &[d]), digest_of(curve, e));
                let valid = all_signatures(curve, scheme.id.is_some(), d, e);
                match outcome(curve, scheme.sign(), &[&[d], &[], &digest]) {
                    Ok(signature) => assert!(valid.iter().any(|pair| pair[..] == signature)),
                    refusal => {
                        assert_eq!((refusal, valid.len()), (Err(Fault::NoSignature), 0));
                        refusals += 1;
                    }
                }
                let add = |request: Request, pair: &[u8; 2]| request.fields(&[&key, pair, &digest]);
                let verdicts = ask(curve, &pairs.iter().fold(scheme.verify(), add));
                assert_eq!(verdicts.len(), pairs.len());
                for (pair, verdict) in pairs.iter().zip(verdicts) {
                    assert_eq!(verdict.is_ok(), valid.contains(pair), "{numbers:?} {pair:?}");
                }
            }
        }
    }
    assert!(refusals >= 5);
}

#[test]
fn a_recovery_id_names_the_one_point_that_gives_the_key_back() {
    let mut largest = 0;
    for (numbers, low_s) in [(LONG_ORDER, false), (COFACTOR_FOUR, false), (COFACTOR_FOUR, true)] {
        let (curve, scheme) =
            (&Model::tiny(numbers), Settings { format: Format::Recovered, low_s, ..ECDSA });
        for d in 1..order(curve) {
            let (key, message) = (public_key(curve, &[d]), [d]);
            let signature = outcome(curve, scheme.sign(), &[&[d], &[], &message]).unwrap();
            assert!(!low_s || signature[2] <= order(curve) / 2);
            largest = largest.max(signature[0]);
            for id in 0..=255 {
                let changed = [id, signature[1], signature[2]];
                let recovered = outcome(curve, scheme.recover(), &[&changed, &message]);
                assert_eq!(recovered == Ok(key.clone()), id == signature[0]);
                let verdict = outcome(curve, scheme.verify(), &[&key, &changed, &message]);
                assert_eq!(verdict.is_ok(), id == signature[0]);
                let too_large = u64::from(id / 2) > numbers[6];
                assert_eq!(recovered == Err(Fault::SignatureRecovery), too_large);
            }
        }
    }
    assert!(largest > 3);
}

#[test]
fn low_s_is_given_and_demanded_up_to_half_the_order() {
    let curve = &Model::tiny(LONG_ORDER);
    let (key, digest) = (public_key(curve, &[3]), digest_of(curve, 5));
    let strict = Settings { prehashed: true, low_s: true, ..ECDSA };
    for pair in all_signatures(curve, false, 3, 5) {
        assert_eq!(outcome(curve, strict.verify(), &[&key, &pair, &digest]).is_ok(), pair[1] <= 9);
    }
    for message in 0..100 {
        let sign =
            |low_s| outcome(curve, Settings { low_s, ..ECDSA }.sign(), &[&[3], &[], &[message]]);
        let [any, low] = [false, true].map(|low_s| sign(low_s).unwrap());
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
    let digest = Function::of(Hash::Sha256).digest(&[b"sample"]);
    for (prehashed, message) in [(false, &b"sample"[..]), (true, &digest)] {
        let signature =
            outcome(curve, Settings { prehashed, ..ECDSA }.sign(), &[&secret, &[], message]);
        assert_eq!(signature.as_ref(), Ok(&expected));
    }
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
        let signature = outcome(
            curve,
            Settings { nonce: derived(entropy), ..SM2 }.sign(),
            &[&secret, &[], b"sample"],
        )
        .unwrap();
        assert_eq!(signature, hex(expected));
        let item: [&[u8]; 3] = [&key, &signature, b"sample"];
        let with_id = |id: &[u8]| outcome(curve, Settings { id: Some(id), ..SM2 }.verify(), &item);
        assert_eq!(with_id(b"alice"), Ok(vec![]));
        assert_eq!(with_id(&[0; 8191]), Err(Fault::Mismatch));
        assert_eq!(with_id(&[0; 8192]), Err(Fault::BadRequest));
    }
}

#[test]
fn a_message_in_pieces_is_the_whole_message() {
    let curve = &Model::named(&named::SM2);
    let (secret, key, message) = ([7; 32], public_key(curve, &[7; 32]), [9; 300]);
    for scheme in [ECDSA, SM2] {
        let signature = outcome(curve, scheme.sign(), &[&secret, &[], &message]).unwrap();
        for signs in [true, false] {
            let mut state = vec![];
            for (i, piece) in message.chunks(101).enumerate() {
                let position = Position { first: 0, is_last: i == 2, state: &state };
                let scheme = Settings { position, ..scheme };
                let next = match signs {
                    true => outcome(curve, scheme.sign(), &[&secret, &[], piece]),
                    false => outcome(curve, scheme.verify(), &[&key, &signature, piece]),
                };
                state = next.unwrap();
            }
            assert_eq!(state, if signs { &signature[..] } else { &[] });
        }
    }
}

#[test]
fn hedging_gives_equal_items_their_own_nonces_also_after_a_refusal() {
    let curve = &Model::tiny(LONG_ORDER);
    let item: [&[u8]; 3] = [&[3], &[], b"same"];
    let nonce = Nonce { source: NonceSource::Hedged, bytes: &[5; 16] };
    let request =
        Settings { nonce, position: Position { first: 50, ..Position::WHOLE }, ..ECDSA }.sign();
    // The draw with n in it, and then the item's index.
    let hedge = [&[5 ^ order(curve)][..], &[5; 15]].concat();
    for (index, signature) in (50u32..).zip(ask(curve, &request.fields(&item.repeat(100)))) {
        let data = [&hedge[..], &index.to_be_bytes()].concat();
        assert_eq!(
            outcome(curve, Settings { nonce: derived(&data), ..ECDSA }.sign(), &item),
            signature
        );
    }
}

#[test]
fn a_chosen_nonce_is_used_or_refused() {
    let curve = &Model::tiny(LONG_ORDER);
    let mut signatures = Vec::new();
    for k in 0..=order(curve) {
        let nonce = Nonce { source: NonceSource::Chosen, bytes: &[k] };
        let request = Settings { nonce, prehashed: true, ..ECDSA }.sign();
        match outcome(curve, request, &[&[3], &[], &digest_of(curve, 5)]) {
            Ok(signature) => signatures.push([signature[0], signature[1]]),
            Err(fault) => assert_eq!(fault, Fault::UnusableNonce),
        }
    }
    assert_eq!(signatures, all_signatures(curve, false, 3, 5));
}

#[test]
fn a_table_stands_for_its_key() {
    let curve = &Model::named(&named::SECP160R1);
    let [key, other] = [1, 2].map(|d| public_key(curve, &[&[0; 20][..], &[d]].concat()));
    let table = |key: &[u8]| result_of(curve, DsaOperation::Prepare { public_key: key });
    let secret = [&[0; 20][..], &[1]].concat();
    let signature = outcome(curve, ECDSA.sign(), &[&secret, &[], b"m"]).unwrap();
    let request = ECDSA.verify().fields(&[&key, &signature, b"m"]);
    let verdict = |table: &[u8]| results(&answer(curve, &request.0, table));
    assert_eq!(verdict(&table(&key).unwrap()), [Ok(vec![])]);
    assert_eq!(verdict(&table(&other).unwrap()), [Err(Fault::Mismatch)]);
    assert_eq!(verdict(&[1]), [Err(Fault::Mismatch)]);
    assert_eq!(table(&key[1..]), Err(Fault::PointForm));
}
