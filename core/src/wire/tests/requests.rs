use super::model::*;
use super::*;
use crate::curves::{Family, named};
use crate::encoding::signature::Format;
use crate::scheme::hash::Hash;
use crate::testing::Seeded;
use crate::wire::{flag, is_single, serve};

#[test]
fn numbers_are_places_in_the_lists() {
    assert!((0..).zip(Operation::ALL).all(|(i, value)| value as u8 == i));
    assert!((0..).zip(Hash::ALL).all(|(i, value)| value as u8 == i));
    assert!((0..).zip(Format::ALL).all(|(i, value)| value as u8 == i));
}

/// Any mix of sound and unsound items, under any settings, gets the records of its single items.
#[test]
fn no_item_changes_anothers_record() {
    let curve = &Model::tiny(COFACTOR_FOUR);
    let keys = [public_key(curve, &[1]), public_key(curve, &[9]), vec![4, 1, 1], vec![]];
    let secrets = [vec![1], vec![9], vec![22], vec![0], vec![]];
    let messages = [vec![], vec![1; 32], vec![2; 32]];
    let signature = outcome(curve, &plain(Operation::Sign), signing(&[9], &[1; 32])).unwrap();
    let signatures = [signature, vec![3, 4], vec![1, 5, 4], vec![0x30, 6, 2, 1, 3, 2, 1, 4]];
    let mut seeded = Seeded(3);
    let mut pick = |count: usize| seeded.word() as usize % count;
    let mut sound = [0; Operation::ALL.len()];
    for _ in 0..4000 {
        // All but `Prepare`, whose answer goes on after its records.
        let operation = Operation::ALL[pick(Operation::ALL.len() - 1)];
        let mut request = flagged(operation, (pick(32) & pick(32)) as u8);
        request.format = Format::ALL[pick(3)];
        for _ in 0..9 {
            request.items.push(Item {
                secret: &secrets[pick(secrets.len())],
                public: &keys[pick(keys.len())],
                signature: &signatures[pick(signatures.len())],
                message: &messages[pick(messages.len())],
            });
        }
        let records = ask(curve, &request);
        if records == [(Status::BadRequest as u8, vec![])] {
            continue;
        }
        assert_eq!(records.len(), 9);
        for (&item, (status, bytes)) in request.items.iter().zip(records) {
            let record = if status == 0 { Ok(bytes) } else { Err(status) };
            assert_eq!(outcome(curve, &request, item), record, "{operation:?}");
            sound[operation as usize] += usize::from(status == 0);
        }
    }
    assert!(sound[..sound.len() - 1].iter().all(|&count| count > 0), "{sound:?}");
}

#[test]
fn a_cut_or_changed_request_gets_an_answer() {
    let curve = &Model::tiny(LONG_ORDER);
    let public = &public_key(curve, &[3]);
    let item = Item { secret: &[3], public, signature: &[3, 4], message: b"m" };
    for operation in Operation::ALL {
        let bytes = Request::new(operation, &[item]).to_bytes();
        for at in 0..bytes.len() {
            let is_empty_batch = at == 10;
            let expected: &[u8] = if is_empty_batch { &[] } else { &[Status::BadRequest as u8, 0] };
            assert_eq!(answer(curve, &bytes[..at], &[]), expected);
            for byte in (0..64).chain([0x80, 0xff]) {
                let mut changed = bytes.clone();
                changed[at] = byte;
                for table in [&[][..], &[1]] {
                    let answer = answer(curve, &changed, table);
                    assert!(answer.first() <= Some(&(Status::BadRequest as u8)));
                }
            }
        }
    }
}

#[test]
fn a_curve_refuses_what_it_cannot_do() {
    let recovered =
        |flags| Request { format: Format::Recovered, ..flagged(Operation::Sign, flags) };
    for (family, request) in [
        (Family::Edwards, plain(Operation::Sign)),
        (Family::Edwards, plain(Operation::Verify)),
        (Family::Edwards, flagged(Operation::PublicKey, flag::COMPRESSED)),
        (Family::Binary, recovered(0)),
        (Family::Binary, plain(Operation::Recover)),
        (Family::Prime, recovered(flag::SM2)),
        (Family::Prime, flagged(Operation::Sign, flag::SM2 | flag::LOW_S)),
        (Family::Prime, flagged(Operation::Sign, flag::PREHASHED)),
        (Family::Prime, Request { state: &[1], ..plain(Operation::Sign) }),
    ] {
        let mut curve = Model::tiny(LONG_ORDER);
        curve.params.family = family;
        assert_eq!(outcome(&curve, &request, signing(&[3], b"m")), fault(Status::BadRequest));
    }
    let mut curve = Model::tiny(LONG_ORDER);
    curve.params.family = Family::Edwards;
    for key in [&[3, 5][..], &[7, 5, 1]] {
        let converted = outcome(&curve, &plain(Operation::ConvertKey), verifying(&[], &[], key));
        assert_eq!(converted, fault(Status::KeyForm));
    }
}

fn addressed(index: usize, request: &Request) -> Vec<u8> {
    [vec![index as u8], request.to_bytes()].concat()
}

#[test]
fn only_a_request_of_one_item_is_single() {
    for count in 0..4 {
        let request = Request::new(Operation::Sign, &vec![signing(&[1], b"m"); count]);
        assert_eq!(is_single(&addressed(3, &request)), count == 1);
    }
    assert!(!is_single(&[]));
}

#[test]
fn a_binary_curve_opens_with_a_seed_and_a_prime_curve_without() {
    let closed = [Status::Closed as u8, 0];
    let kernels = Request::new(Operation::Kernels, &[Item::default()]);
    let seed = |entropy| Request { entropy, ..Request::new(Operation::Seed, &[Item::default()]) };
    assert_eq!(serve(&[], &[]), [Status::BadRequest as u8, 0]);
    assert_eq!(serve(&addressed(named::ALL.len(), &kernels), &[]), closed);
    let send = |curve: &named::Named, request| serve(&addressed(curve.index(), request), &[]);
    assert_eq!(send(&named::P256, &kernels) != closed, cfg!(feature = "p256"));

    let (short, whole) = (seed(&[1; 31]), seed(&[1; 32]));
    let unasked = Request { entropy: &[1; 32], ..kernels.clone() };
    for request in [&kernels, &short, &unasked] {
        assert_eq!(send(&named::WTLS5, request), closed);
    }
    for request in [&whole, &kernels] {
        assert_eq!(send(&named::WTLS5, request) != closed, cfg!(feature = "wtls5"));
    }
}
