//! Any bytes give an answer.

use super::method;
use crate::lab::serve;
use crate::protocol::*;
use crate::testing::Seeded;

/// Custom curves, each with its modulus, a, b, the x and y of its generator, n and h.
const CURVES: [(Family, [u8; 7]); 5] = [
    (Family::Prime, [23, 1, 1, 0, 1, 28, 1]),
    (Family::Prime, [17, 2, 2, 5, 1, 19, 1]),
    (Family::Prime, [97, 2, 3, 3, 6, 5, 20]),
    (Family::Binary, [19, 8, 9, 8, 1, 11, 2]),
    (Family::Edwards, [13, 1, 6, 2, 5, 3, 4]),
];

/// A request of each kind, on the point (x, y) and the scalar k.
fn requests([x, y]: [u8; 2], k: u8, coordinates: Coordinates) -> Vec<Request> {
    use LabOperation::*;
    let point = || RawPoint { extras: Extras::Nothing, numbers: vec![vec![x], vec![y], vec![1]] };
    let (term, times) = (|| RawTerm { point: point(), scalar: vec![k] }, 1);
    let on_points = [
        Session {},
        Numbers {},
        Identity {},
        PointsAt { x: vec![k] },
        Decode { bytes: &[2, x] },
        Encode { compressed: true, p: point() },
        Equals { p: point(), q: point() },
        IsOnCurve { p: point() },
        Normalize { points: vec![point(), point()] },
        Add { times, p: point(), q: point() },
        Subtract { times, p: point(), q: point() },
        Double { times, p: point() },
        Triple { times, p: point() },
        Negate { times, p: point() },
        Convert { times, p: point(), coordinates },
        Sum { times, terms: vec![term(), term()] },
        Trace { term: term() },
        Digits { scalar: vec![k] },
        Precompute { p: point(), bits: k.into() },
    ];
    let convention =
        Convention { hash: Hash::Sha256, input: Input::Message, format: Format::Compact };
    let sign = |nonce| {
        Request::new(EcdsaOperation::Sign { convention, low_s: false, nonce }).fields(&[
            &[2],
            b"",
            b"",
        ])
    };
    let of_schemes = [
        Request::new(EcdhOperation::Agree { cofactor: true }).fields(&[&[4, x, y], &[2]]),
        Request::new(EcdsaOperation::Verify { convention, low_s: false }).fields(&[
            &[4, x, y],
            &[1, 2],
            b"",
        ]),
        sign(Nonce::DETERMINISTIC),
        sign(Nonce { source: NonceSource::Chosen, bytes: &[k] }),
    ];
    on_points.map(Request::new).into_iter().chain(of_schemes).collect()
}

#[test]
fn damaged_requests_are_answered() {
    let (mut seeded, mut carried_out) = (Seeded(7), 0);
    let mut pick = |count: usize| (seeded.word() % count as u64) as usize;
    for _ in 0..20_000 {
        let (family, bytes) = CURVES[pick(CURVES.len())];
        let [modulus, a, b, gx, gy, n, h] = bytes.map(|number| vec![number]);
        let [gx, gy, n, h] = [gx, gy, n, h].map(Some);
        let numbers = Some(CurveNumbers { family, modulus, a, b, gx, gy, n, h });
        let [coordinates, other] = [0; 2].map(|_| Coordinates::ALL[pick(Coordinates::ALL.len())]);
        let [
            randomize,
            store_generator_only,
            flip_accumulator,
            scan_tables,
            point_tables,
            hand_over,
            compiled,
        ] = [0; 7].map(|_| pick(2) == 1);
        let method = Method {
            window: 2 + pick(4),
            field: FieldKernel::ALL[pick(4)],
            squaring: Squaring::ALL[pick(3)],
            constant_tables: pick(9),
            randomize,
            store_generator_only,
            flip_accumulator,
            scan_tables,
            point_tables,
            hand_over,
            compiled,
            ..method(coordinates, Multiplier::ALL[pick(Multiplier::ALL.len())])
        };
        let session = (pick(2) == 1).then_some(1);
        let context =
            LabContext { curve: LabCurve { row: None, numbers }, method, seed: &[1], session }
                .to_bytes();
        let choices = requests([bytes[3], bytes[4]], pick(12) as u8, other);
        let mut request = [&context[..], &choices[pick(choices.len())].0].concat();

        // The second byte of the repetitions is spared, which would only make the test slow.
        let (place, spared) =
            (pick(request.len()), context.len() + Position::WHOLE.to_bytes().len() + 3);
        match pick(4) {
            0 => request.truncate(place),
            1 | 2 if place != spared => request[place] = pick(24) as u8,
            _ => {}
        }
        let answer = serve(&request);
        carried_out +=
            usize::from(session.is_none() && answer.first() == Some(&(Outcome::Done as u8)));
    }
    assert!(carried_out > 500, "{carried_out}");
}
