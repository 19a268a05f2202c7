//! Points and scalars themselves, for `curvecraft/group`.
//!
//! A point is in SEC 1's form, where infinity is the byte 0. Those that come in are public.

use super::call::{Answer, Call, Sifted};
use super::keypair::sample;
use crate::curves::{Group, NonZero, Point, PublicScalar, Scalar, SecretPoint, sec1};
use crate::fault::{Fault, Result};
use crate::numbered::numbered;
use alloc::vec::Vec;

/// The terms of a secret sum that are multiplied together, which bounds its memory.
const TERMS_AT_ONCE: usize = 256;

numbered! {
    /// Each has the setting `compressed`, and an item for each operand. It answers with one record.
    GroupOperation {
        /// A scalar → its multiple of the generator.
        MultiplyBase,
        /// A point and a scalar for each term → their sum.
        Sum,
        /// The same for public scalars.
        SumVartime,
        /// Points → their sum.
        Add,
        /// Points → the first less the others.
        Subtract,
        /// Two scalars → their sum.
        ScalarAdd,
        /// Two scalars → their difference.
        ScalarSubtract,
        /// Two scalars → their product.
        ScalarMultiply,
        /// A scalar → its inverse.
        ScalarInvert,
        /// A big-endian number → its remainder.
        ScalarReduce,
        /// Random candidates → a nonzero scalar.
        ScalarRandom,
    }
}

/// Carries out an operation.
pub fn serve(operation: GroupOperation, call: &Call) -> Answer {
    use GroupOperation::*;
    let (group, compressed): (&dyn Group, _) = (call.group()?, call.flag()?);
    let Operands { items, points, scalars } = Operands::read(group, operation, call)?;
    items.together(&mut |_, out| {
        let point = match (operation, &scalars[..]) {
            (MultiplyBase, [_]) => group.mul_base(&scalars)[0],
            (Sum, _) => sum(group, &scalars, &points),
            (SumVartime, _) => sum_vartime(group, &scalars, &points),
            (Add | Subtract, _) => group.add(&Vec::from_iter(points.iter().map(Point::classify))),
            _ => return compute(group, operation, &scalars).map(|k| group.order().encode(&k, out)),
        };
        sec1::encode_secret(group, &point, compressed, out);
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
    fn read(group: &dyn Group, operation: GroupOperation, call: &Call) -> Result<Self> {
        use GroupOperation::*;
        let (mut points, mut scalars) = (Vec::new(), Vec::new());
        let point = |bytes: &[u8]| match bytes {
            sec1::INFINITY => Ok(None),
            _ => sec1::decode_vartime(group, bytes).map(Some),
        };
        let items = match operation {
            Sum | SumVartime => call.sift(|[p, k]| {
                if let (Some(p), k) = (point(p)?, sec1::decode_scalar(group, k)?) {
                    points.push(p);
                    scalars.push(k);
                }
                Ok(())
            }),
            Add | Subtract => call.sift(|[p]| {
                let negates = operation == Subtract && call.items_read() > 1;
                if let Some(p) = point(p)? {
                    points.push(if negates { group.negate(&p) } else { p });
                }
                Ok(())
            }),
            _ => call.sift(|[bytes]| {
                scalars.push(match operation {
                    ScalarReduce => group.order().reduce_bytes(bytes),
                    ScalarRandom => *sample(group.order(), bytes, &|_| true)?,
                    _ => sec1::decode_scalar(group, bytes)?,
                });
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

fn compute(group: &dyn Group, operation: GroupOperation, scalars: &[Scalar]) -> Result<Scalar> {
    use GroupOperation::*;
    let order = group.order();
    Ok(match (operation, scalars) {
        (ScalarAdd, [a, b]) => order.add(a, b),
        (ScalarSubtract, [a, b]) => order.sub(a, b),
        (ScalarMultiply, [a, b]) => order.mul(a, b),
        (ScalarInvert, [a]) => order.invert(&NonZero::new(*a).ok_or(Fault::ZeroScalar)?),
        (ScalarReduce | ScalarRandom, [a]) => *a,
        _ => return Err(Fault::BadRequest),
    })
}
