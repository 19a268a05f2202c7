use super::model::*;
use super::*;
use crate::curves::{Family, named};
use crate::testing::Seeded;
use crate::wire::{Contents, Everything, serve, serve_only};
use crate::{curves::Tuned, field::arch::Kernels};

/// Any mix of sound and unsound items, under any settings, gets the records of its single items.
#[test]
fn no_item_changes_anothers_record() {
    let curve = &Model::tiny(COFACTOR_FOUR).for_sm2();
    let keys = &[public_key(curve, &[1]), public_key(curve, &[9]), vec![4, 1, 1], vec![]][..];
    let secrets = &[vec![1], vec![9], vec![22], vec![0], vec![]][..];
    let no_half = &[vec![]][..];
    let messages = &[vec![1; 32], vec![2; 32]][..];
    let signature = outcome(curve, ECDSA.sign(), &[&[9], &[], &[1; 32]]).unwrap();
    let signatures = &[signature, vec![3, 4], vec![1, 5, 4], vec![0x30, 6, 2, 1, 3, 2, 1, 4]][..];
    let mut seeded = Seeded(3);
    let mut pick = |count: usize| seeded.word() as usize % count;
    let mut sound = [0; 3];
    for _ in 0..2000 {
        let scheme = [ECDSA, SM2][pick(2)];
        let format = Format::ALL[pick(if scheme.id.is_some() { 2 } else { 3 })];
        let scheme = Settings { format, prehashed: pick(2) == 0, low_s: pick(3) == 0, ..scheme };
        let kind = pick(3);
        let (head, pools) = match kind {
            0 => (scheme.sign(), vec![secrets, no_half, messages]),
            1 => (scheme.verify(), vec![keys, signatures, messages]),
            _ => {
                (Request::new(EcdhOperation::Agree { cofactor: pick(2) == 1 }), vec![keys, secrets])
            }
        };
        let draw = |_| pools.iter().map(|pool| &pool[pick(pool.len())][..]).collect();
        let items: Vec<Vec<_>> = (0..9).map(draw).collect();
        let records = ask(curve, &head.clone().fields(&items.concat()));
        assert_eq!(records.len(), 9);
        for (item, record) in items.iter().zip(records) {
            assert_eq!(outcome(curve, head.clone(), item), record);
            sound[kind] += usize::from(record.is_ok());
        }
    }
    assert!(sound.iter().all(|&count| count > 0), "{sound:?}");
}

#[test]
fn a_cut_or_changed_request_gets_an_answer() {
    let curve = &Model::tiny(LONG_ORDER).for_sm2();
    let key = &public_key(curve, &[3])[..];
    let mut requests = vec![
        Request::new(EcdhOperation::Agree { cofactor: false }).fields(&[key, &[3]]),
        Request::new(DsaOperation::Convert {
            from: Format::Compact,
            to: Format::Der,
            low_s: false,
            signature: &[3, 4],
        }),
        Request::new(GroupOperation::Sum { compressed: false }).fields(&[key, &[3]]),
        Request::new(KeypairOperation::Generate { candidates: &[3] }),
        Settings { format: Format::Recovered, ..ECDSA }.recover().fields(&[&[0, 3, 4], b"m"]),
    ];
    for scheme in [ECDSA, SM2] {
        requests.push(scheme.sign().fields(&[&[3], &[], b"m"]));
        requests.push(scheme.verify().fields(&[key, &[3, 4], b"m"]));
    }
    for Request(bytes) in requests {
        let cut = results(&answer(curve, &bytes[..bytes.len() - 1], &[]));
        assert_eq!(cut, [Err(Fault::BadRequest)]);
        for at in 0..bytes.len() {
            assert!(results(&answer(curve, &bytes[..at], &[])).len() <= 1);
            for byte in (0..64).chain([0x80, 0xff]) {
                let mut changed = bytes.clone();
                changed[at] = byte;
                for table in [&[][..], &[1]] {
                    assert!(results(&answer(curve, &changed, table)).len() <= 4);
                }
            }
        }
    }
}

#[test]
fn a_curve_refuses_what_it_cannot_do() {
    let recovered = |scheme| Settings { format: Format::Recovered, ..scheme };
    for (family, request) in [
        (Family::Edwards, ECDSA.sign()),
        (Family::Edwards, SM2.sign()),
        (Family::Binary, recovered(ECDSA).sign()),
        (Family::Binary, recovered(ECDSA).recover()),
        (Family::Prime, recovered(SM2).sign()),
        (Family::Prime, Settings { prehashed: true, ..ECDSA }.sign()),
        (
            Family::Prime,
            Settings { position: Position { state: &[1], ..Position::WHOLE }, ..ECDSA }.sign(),
        ),
    ] {
        let mut curve = Model::tiny(LONG_ORDER).for_sm2();
        curve.params.family = family;
        assert_eq!(outcome(&curve, request, &[&[3], &[], b"m"]), Err(Fault::BadRequest));
    }
    let mut curve = Model::tiny(LONG_ORDER);
    assert_eq!(outcome(&curve, SM2.sign(), &[&[18], &[], b"m"]), Err(Fault::BadRequest));
    curve.params.family = Family::Edwards;
    let compressed = KeypairOperation::PublicKey { compressed: true, secret_key: &[3] };
    assert_eq!(result_of(&curve, compressed), Err(Fault::BadRequest));
    for key in [&[3, 5][..], &[7, 5, 1]] {
        let converted =
            result_of(&curve, KeypairOperation::Convert { compressed: false, public_key: key });
        assert_eq!(converted, Err(Fault::PointForm));
    }
}

#[test]
fn only_a_request_of_one_item_is_shallow() {
    for count in 1..4 {
        let request = ECDSA.sign().fields(&[&[1; 32][..], &[], b"m"].repeat(count));
        let served = serve(&request.for_curve(named::P256.number), &[]);
        assert_eq!((results(&served.answer).len(), served.is_shallow), (count, count == 1));
    }
}

#[test]
fn a_binary_curve_opens_with_a_seed_and_a_prime_curve_without() {
    let is_open = |number, request: &Request| {
        results(&serve(&request.for_curve(number), &[]).answer) != [Err(Fault::Closed)]
    };
    let kernels = Request::new(SetupOperation::Kernels {});
    let seed = |seed: &[u8]| Request::new(SetupOperation::Seed { seed });
    assert_eq!(results(&serve(&[], &[]).answer), [Err(Fault::BadRequest)]);
    assert!(!is_open(named::COUNT, &kernels));
    assert!(is_open(named::P256.number, &kernels));
    for request in [&kernels, &seed(&[1; 31]), &kernels.clone().fields(&[&[1; 32]])] {
        assert!(!is_open(named::WTLS5.number, request));
    }
    for request in [&seed(&[1; 32]), &kernels] {
        assert!(is_open(named::WTLS5.number, request));
    }
}

#[test]
fn a_binary_is_closed_to_the_schemes_that_it_does_not_link() {
    struct SetupAlone;
    impl Contents for SetupAlone {
        const SCHEMES: &[Scheme] = &[Scheme::Setup];
        fn open(number: usize, kernels: Kernels, seed: Option<&[u8; 32]>) -> Option<Tuned> {
            Everything::open(number, kernels, seed)
        }
    }
    let is_closed = |request: Request| {
        let request = request.for_curve(named::P256.number);
        results(&serve_only::<SetupAlone>(&request, &[]).answer) == [Err(Fault::Closed)]
    };
    assert!(!is_closed(Request::new(SetupOperation::Kernels {})));
    assert!(is_closed(ECDSA.sign().fields(&[&[1; 32], b"m"])));
}
