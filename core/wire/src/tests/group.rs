use super::model::*;
use super::*;
use GroupOperation::*;

fn compute(curve: &Model, operation: GroupOperation, operands: &[&[u8]]) -> Result<Vec<u8>> {
    outcome(curve, Request::new(operation), operands)
}

#[test]
fn every_pair_of_points_and_of_scalars() {
    let (curve, n) = (&Model::tiny(COFACTOR_FOUR), 23);
    let point =
        |k: u32| if k.is_multiple_of(n) { vec![0] } else { public_key(curve, &[(k % n) as u8]) };
    for (i, j) in (0..n).flat_map(|i| (0..n).map(move |j| (i, j))) {
        let (p, q, a, b) = (&point(i), &point(j), &[i as u8], &[j as u8]);
        assert_eq!(compute(curve, MultiplyBase { compressed: false }, &[a]), Ok(point(i)));
        assert_eq!(compute(curve, Add { compressed: false }, &[p, q]), Ok(point(i + j)));
        assert_eq!(compute(curve, Subtract { compressed: false }, &[p, q]), Ok(point(i + n - j)));
        for sum in [Sum { compressed: false }, SumVartime { compressed: false }] {
            assert_eq!(compute(curve, sum.clone(), &[p, b]), Ok(point(i * j)));
            assert_eq!(compute(curve, sum, &[p, a, q, b]), Ok(point(i * i + j * j)));
        }
        for (operation, result) in
            [(ScalarAdd {}, i + j), (ScalarSubtract {}, i + n - j), (ScalarMultiply {}, i * j)]
        {
            assert_eq!(compute(curve, operation, &[a, b]), Ok(vec![(result % n) as u8]));
        }
        let inverse = (1..n).find(|k| k * i % n == 1).map(|k| vec![k as u8]);
        assert_eq!(compute(curve, ScalarInvert {}, &[a]), inverse.ok_or(Fault::ZeroScalar));
    }
}

#[test]
fn a_term_at_infinity_still_needs_a_scalar() {
    let curve = &Model::tiny(COFACTOR_FOUR);
    assert_eq!(compute(curve, Sum { compressed: false }, &[]), Ok(vec![0]));
    assert_eq!(compute(curve, Sum { compressed: false }, &[&[0], &[23]]), Err(Fault::Scalar));
}
