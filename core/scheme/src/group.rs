//! Points and scalars themselves, for `curvecraft/group`.
//!
//! A point is in SEC 1's form, where infinity is the byte 0. Those that come in are public.

use super::call::{Answer, Call, Sifted};
use super::keypair::sample;
use crate::curves::{Group, NonZero, Point, PublicScalar, Scalar, SecretPoint, sec1};
use crate::fault::{Fault, Result};
use crate::protocol::{GroupOperation, Operand, Term};
use alloc::vec::Vec;

/// The terms of a secret sum that are multiplied together, which bounds its memory.
const TERMS_AT_ONCE: usize = 256;

/// Carries out an operation.
pub fn serve(operation: GroupOperation, call: &Call) -> Answer {
    use GroupOperation::*;
    let group: &dyn Group = call.group()?;
    let Operands { items, points, scalars } = Operands::read(group, &operation, call)?;
    items.together(&mut |_, out| {
        let (point, compressed) = match (&operation, &scalars[..]) {
            (MultiplyBase { compressed }, [_]) => (group.mul_base(&scalars)[0], compressed),
            (Sum { compressed }, _) => (sum(group, &scalars, &points), compressed),
            (SumVartime { compressed }, _) => (sum_vartime(group, &scalars, &points), compressed),
            (Add { compressed } | Subtract { compressed }, _) => {
                (group.add(&Vec::from_iter(points.iter().map(Point::classify))), compressed)
            }
            _ => {
                return compute(group, &operation, &scalars).map(|k| group.order().encode(&k, out));
            }
        };
        sec1::encode_secret(group, &point, *compressed, out);
        Ok(())
    })
}

/// The operands of a request. Infinity adds nothing, so it is left out, and its scalar with it.
struct Operands {
    items: Sifted,
    points: Vec<Point>,
    scalars: Vec<Scalar>,
}

impl Operands {
    fn read(group: &dyn Group, operation: &GroupOperation, call: &Call) -> Result<Self> {
        use GroupOperation::*;
        let (mut points, mut scalars) = (Vec::new(), Vec::new());
        let point = |bytes: &[u8]| match bytes {
            sec1::INFINITY => Ok(None),
            _ => sec1::decode_vartime(group, bytes).map(Some),
        };
        let items = match operation {
            Sum { .. } | SumVartime { .. } => call.sift(|Term { point: p, scalar: k }| {
                if let (Some(p), k) = (point(p)?, sec1::decode_scalar(group, k)?) {
                    points.push(p);
                    scalars.push(k);
                }
                Ok(())
            }),
            Add { .. } | Subtract { .. } => call.sift(|Operand { bytes: p }| {
                let negates = matches!(operation, Subtract { .. }) && call.items_read() > 1;
                if let Some(p) = point(p)? {
                    points.push(if negates { group.negate(&p) } else { p });
                }
                Ok(())
            }),
            _ => call.sift(|Operand { bytes }| {
                scalars.push(sec1::decode_scalar(group, bytes)?);
                Ok(())
            }),
        }?;
        Ok(Self { items, points, scalars })
    }
}

/// Σ k·P. Each product is made apart and the additions are complete, so the terms may meet in any way.
fn sum(group: &dyn Group, scalars: &[Scalar], points: &[Point]) -> SecretPoint {
    let mut total = None;
    for (scalars, points) in scalars.chunks(TERMS_AT_ONCE).zip(points.chunks(TERMS_AT_ONCE)) {
        let mut terms = group.mul(scalars, points);
        terms.extend_from_slice(total.as_slice());
        total = Some(if let [term] = terms[..] { term } else { group.add(&terms) });
    }
    total.unwrap_or(SecretPoint::INFINITY)
}

fn sum_vartime(group: &dyn Group, scalars: &[Scalar], points: &[Point]) -> SecretPoint {
    // The caller has said that they are public.
    let scalars: Vec<_> = scalars.iter().map(Scalar::declassify).collect();
    let sum = group.sum_vartime(&PublicScalar::ZERO, &scalars, points);
    sum.map_or(SecretPoint::INFINITY, |sum| sum.classify())
}

fn compute(group: &dyn Group, operation: &GroupOperation, scalars: &[Scalar]) -> Result<Scalar> {
    use GroupOperation::*;
    let order = group.order();
    Ok(match (operation, scalars) {
        (ScalarAdd {}, [a, b]) => order.add(a, b),
        (ScalarSubtract {}, [a, b]) => order.sub(a, b),
        (ScalarMultiply {}, [a, b]) => order.mul(a, b),
        (ScalarInvert {}, [a]) => order.invert(&NonZero::new(*a).ok_or(Fault::ZeroScalar)?),
        (ScalarReduce { number }, []) => order.reduce_bytes(number),
        (ScalarRandom { candidates }, []) => *sample(order, candidates, &|_| true)?,
        _ => return Err(Fault::BadRequest),
    })
}
