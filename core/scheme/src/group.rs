//! Points and scalars themselves, for `curvecraft/group`.

use super::call::{Answer, Call};
use super::hashing::Hasher;
use super::keypair::sample;
use crate::curves::{Group, NonZero, PublicScalar, Scalar, SecretPoint};
use crate::fault::{Fault, Result};
use crate::protocol::{GroupOperation, HashItem, Operand, Term};
use alloc::vec::Vec;

/// Carries out an operation.
pub fn serve(operation: GroupOperation, call: &Call) -> Answer {
    use GroupOperation::*;
    let (group, stream): (&dyn Group, _) = (call.curve, &call.stream);
    let (mut points, mut scalars) = (Vec::new(), Vec::new());
    let items = match operation {
        Sum { .. } | SumVartime { .. } => call.sift(|Term { point, scalar }| {
            let (point, scalar) = (group.decode(point)?, group.decode_scalar(scalar)?);
            points.push(point);
            scalars.push(scalar);
            Ok(())
        }),
        Add { .. } | Subtract { .. } | Negate { .. } => call.sift(|Operand { bytes }| {
            let is_subtracted = matches!(operation, Subtract { .. }) && call.items_read() > 1;
            let (point, negates) =
                (group.decode(bytes)?, is_subtracted || matches!(operation, Negate { .. }));
            points.push(if negates { point.negate(group.params()) } else { point });
            Ok(())
        }),
        HashToCurve { compressed, uniform, dst } => {
            let (hasher, mut expanded) = (Hasher::new(group, dst)?, Vec::new());
            let items = call.sift(|HashItem { message }| {
                hasher.for_point(uniform, stream, message).map(|bytes| expanded.push(bytes))
            })?;
            return items.answer(&mut |i, out| {
                group.encode_map(&expanded[i], compressed, out);
                Ok(())
            });
        }
        HashToScalar { dst } => {
            let hasher = Hasher::new(group, dst)?;
            call.sift(|HashItem { message }| {
                hasher.scalar(stream, message).map(|k| scalars.push(k))
            })
        }
        _ => call.sift(|Operand { bytes }| group.decode_scalar(bytes).map(|k| scalars.push(k))),
    }?;
    items.together(&mut |_, out| {
        let (point, compressed) = match (&operation, &scalars[..]) {
            (MultiplyBase { compressed }, [_]) => (group.mul_base(&scalars)[0], compressed),
            // Each product is made apart and additions are complete, so terms may meet in any way.
            (Sum { compressed }, _) => (total(group, &group.mul(&scalars, &points)), compressed),
            (SumVartime { compressed }, _) => (sum_vartime(group, &scalars, &points), compressed),
            (Add { compressed } | Subtract { compressed } | Negate { compressed }, _) => {
                (total(group, &points), compressed)
            }
            _ => return compute(group, &operation, &scalars).map(|k| group.encode_scalar(&k, out)),
        };
        group.encode(&point, *compressed, out);
        Ok(())
    })
}

fn total(group: &dyn Group, points: &[SecretPoint]) -> SecretPoint {
    if let [point] = points { *point } else { group.add(points) }
}

/// Σ k·P, where the caller has said that all are public.
pub(super) fn sum_vartime(
    group: &dyn Group,
    scalars: &[Scalar],
    points: &[SecretPoint],
) -> SecretPoint {
    let term = |(k, point): (&Scalar, &SecretPoint)| Some((k.declassify(), point.declassify()?));
    let (scalars, points): (Vec<_>, Vec<_>) = scalars.iter().zip(points).filter_map(term).unzip();
    group.sum_vartime(&PublicScalar::ZERO, &scalars, &points).into()
}

fn compute(group: &dyn Group, operation: &GroupOperation, scalars: &[Scalar]) -> Result<Scalar> {
    use GroupOperation::*;
    let order = group.order();
    Ok(match (operation, scalars) {
        (ScalarAdd {}, [a, b]) => order.add(a, b),
        (ScalarSubtract {}, [a, b]) => order.sub(a, b),
        (ScalarMultiply {}, [a, b]) => order.mul(a, b),
        (ScalarInvert {}, [a]) => order.invert(&NonZero::new(*a).ok_or(Fault::ZeroScalar)?),
        (ScalarReduce { number }, []) => group.reduce(number),
        (HashToScalar { .. }, [k]) => *k,
        (ScalarRandom { candidates }, []) => *sample(order, candidates, &|_| true)?,
        _ => return Err(Fault::BadRequest),
    })
}
