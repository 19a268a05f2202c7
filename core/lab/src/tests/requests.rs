//! Any bytes give an answer.

use crate::lab::method::{Coordinates, Multiplier};
use crate::lab::points::LabOperation;
use crate::lab::serve;
use crate::numbered::Numbered;
use crate::scheme::{call::Outcome, ecdh::EcdhOperation, ecdsa::EcdsaOperation};
use crate::testing::Seeded;
use crate::wire::Request;

/// Custom curves, each with the x and y of its generator at the places 8 and 10.
const CURVES: [[u8; 15]; 5] = [
    [128, 1, 23, 1, 1, 1, 1, 1, 0, 1, 1, 1, 28, 1, 1],
    [128, 1, 17, 1, 2, 1, 2, 1, 5, 1, 1, 1, 19, 1, 1],
    [128, 1, 97, 1, 2, 1, 3, 1, 3, 1, 6, 1, 5, 1, 20],
    [129, 1, 19, 1, 8, 1, 9, 1, 8, 1, 1, 1, 11, 1, 2],
    [130, 1, 13, 1, 1, 1, 6, 1, 2, 1, 5, 1, 3, 1, 4],
];

fn operands(operation: LabOperation, [x, y]: [u8; 2], seeded: &mut Seeded) -> Vec<u8> {
    let (point, scalar) = ([0, 1, x, 1, y, 1, 1], [1, seeded.word() as u8 % 12]);
    match operation {
        LabOperation::Scheme => {
            let requests = [
                Request::new(EcdhOperation::Agree, &[1]).fields(&[&[4, x, y], &[2]]),
                Request::new(EcdsaOperation::Sign, &[2, 0, 0, 0, 0]).fields(&[b"", &[2], b""]),
                Request::new(EcdsaOperation::Verify, &[2, 0, 0, 0]).fields(&[
                    &[4, x, y],
                    &[1, 2],
                    b"",
                ]),
            ];
            requests[seeded.word() as usize % 3].0.clone()
        }
        LabOperation::Sum => [&[1, 0][..], &point, &scalar, &point, &scalar].concat(),
        LabOperation::Trace | LabOperation::Precompute => [&point[..], &scalar].concat(),
        LabOperation::SchemeWithNonce => {
            [&scalar[..], &operands(LabOperation::Scheme, [x, y], seeded)].concat()
        }
        LabOperation::Digits | LabOperation::PointsAt => scalar.to_vec(),
        LabOperation::Normalize | LabOperation::Equals | LabOperation::IsOnCurve => point.repeat(2),
        LabOperation::Encode => [&[1][..], &point].concat(),
        LabOperation::Decode => vec![2, x],
        _ => [&[1, 0][..], &point, &point].concat(),
    }
}

#[test]
fn damaged_requests_are_answered() {
    let (mut seeded, mut carried_out) = (Seeded(7), 0);
    for _ in 0..40_000 {
        let mut pick = |count: usize| (seeded.word() % count as u64) as u8;
        let curve = CURVES[usize::from(pick(CURVES.len()))];
        let (coordinates, multiplier) = (pick(Coordinates::ALL.len()), pick(Multiplier::ALL.len()));
        let method =
            [coordinates, multiplier, 2 + pick(4), pick(4), 0, pick(3), 0, pick(9), pick(64)];
        let (session, operation) =
            ([pick(2); 8], LabOperation::ALL[usize::from(pick(LabOperation::ALL.len()))]);
        let operands = operands(operation, [curve[8], curve[10]], &mut seeded);
        let mut request =
            [&[1; 32][..], &curve, &method, &session, &[operation as u8], &operands].concat();

        // The repetitions' high byte is spared, which would only make the test slow.
        let place = 32 + seeded.word() as usize % (request.len() - 32);
        match seeded.word() % 4 {
            0 => request.truncate(place),
            1 | 2 if place != request.len() - operands.len() + 1 => {
                request[place] = seeded.word() as u8 % 24
            }
            _ => {}
        }
        let answer = serve(&request);
        carried_out += usize::from(answer.first() == Some(&(Outcome::Done as u8)));
    }
    assert!(carried_out > 2_000, "{carried_out}");
}
