//! The requests of `Point`.
//!
//! Numbers and points are as [`codec`](super::codec) says. An answer is one record, as a scheme's are.

use super::codec::{Reader, push_counts, push_number, push_point};
use super::context::Context;
use super::group::Members;
use super::law::Raw;
use super::method::Coordinates;
use super::mul::{Plan, Step, Walk, digits};
use crate::curves::{Family, Point, Xy, sec1};
use crate::fault::{Fault, Result};
use crate::field::{Serial, Uint};
use crate::numbered::{Numbered, numbered};
use alloc::vec::Vec;

numbered! {
    /// What to do. [`answer`] says what each takes and gives.
    LabOperation {
        Scheme, Params, Add, Subtract, Double, Triple, Negate, Convert, Sum, Trace, Digits,
        Precompute, Normalize, Equals, IsOnCurve, Encode, Decode, Identity, Session, PointsAt,
        SchemeWithNonce,
    }
}

/// The result of any operation on points.
pub fn answer(context: &Context, operation: LabOperation, operands: Reader) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    if operation == LabOperation::Decode {
        // From the bytes of a finite point, gives the point.
        let point = sec1::decode_vartime(&Members::whole(context), operands.0)?;
        push_point(context, &context.law, &context.law.read(point.xy()), &mut out);
    } else {
        compute(context, operation, operands, &mut out).ok_or(Fault::BadRequest)?;
    }
    Ok(out)
}

/// `None` if the operands are out of format.
///
/// The operations from `Add` to `Sum` take first the number of times to do it, in two bytes, so that
/// a benchmark can time a formula without the cost of a call.
fn compute(
    context: &Context,
    operation: LabOperation,
    mut operands: Reader,
    out: &mut Vec<u8>,
) -> Option<()> {
    use LabOperation::*;
    let (law, params) = (&context.law, &context.curve.params);
    let members = Members::whole(context);
    match operation {
        Scheme | SchemeWithNonce | Decode | Session => return None,
        // Gives the modulus, a, b, G's x and y, n and h.
        Params => {
            let Xy { x, y } = &params.generator;
            for number in [&params.modulus, &params.a, &params.b, x, y, &params.n, &params.h] {
                push_number(number, out);
            }
        }
        Add | Subtract | Double | Triple | Negate | Convert => {
            repeat(context, operation, operands, out)?
        }
        // From pairs of a point and a scalar, gives their sum.
        Sum => {
            let times = u16::from_le_bytes(*operands.array()?);
            let mut terms = Vec::new();
            while !operands.0.is_empty() {
                terms.push((operands.point(context)?, operands.scalar(context)?));
            }
            let sum = (0..times).fold(law.infinity(), |_, _| Walk::new(context).sum(&terms));
            push_point(context, law, &sum, out);
        }
        // From a point and a scalar, gives the digits, the product and the steps.
        Trace => {
            let (p, k) = (operands.point(context)?, operands.scalar(context)?);
            let mut walk = Walk::new(context);
            walk.steps = Some(Vec::new());
            push_digits(context, walk.plan(&p), &k, out);
            push_point(context, law, &walk.sum(&[(p, k)]), out);
            walk.steps?.iter().for_each(|step| push_step(context, step, out));
        }
        Digits => push_digits(context, Plan::of(&context.method), &operands.scalar(context)?, out),
        // Takes a point, and the length of the scalars as a number.
        Precompute => Walk::new(context)
            .precompute(&operands.point(context)?, operands.number()?.window(0, 16) as usize),
        Normalize => {
            let mut points = Vec::new();
            while !operands.0.is_empty() {
                points.push(operands.point(context)?);
            }
            law.normalize(&mut points);
            points.iter().for_each(|p| push_point(context, law, p, out));
        }
        Equals => {
            let (mut p, q) = (operands.point(context)?, operands.point(context)?);
            law.add(&mut p, &law.negated(&q));
            out.push(context.curve.is_identity(law, &p).into());
        }
        IsOnCurve => {
            let p = operands.point(context)?;
            let in_affine = || law.lower(&p).is_some_and(|xy| context.equation().holds(&xy));
            out.push(
                (law.is_infinite(&p) || law.system.contains(&p).unwrap_or_else(in_affine)).into(),
            );
        }
        // From a byte that says whether to compress, and a point, gives SEC 1's bytes.
        Encode => {
            let compressed = operands.byte()? == 1 && sec1::compresses(&members);
            let neutral =
                (params.family == Family::Edwards).then_some(Xy { x: Uint::ZERO, y: Uint::ONE });
            match law.write(&operands.point(context)?).or(neutral) {
                Some(point) => sec1::encode(&members, &Point::vouch(point), compressed, out),
                None => out.push(0),
            }
        }
        // From an x, gives the points that have it, the identity apart.
        PointsAt => {
            let x = operands.number().filter(|x| context.curve.is_reduced(x))?;
            let points = context.equation().points_at(&x).into_iter().map(|xy| law.read(&xy));
            for p in points.filter(|p| !context.curve.is_identity(law, p)) {
                push_point(context, law, &p, out);
            }
        }
        Identity => push_point(context, law, &law.infinity(), out),
    }
    Some(())
}

/// Takes the repetitions, a point, and then a second point or the coordinates to convert to.
fn repeat(
    context: &Context,
    operation: LabOperation,
    mut operands: Reader,
    out: &mut Vec<u8>,
) -> Option<()> {
    let (law, times) = (&context.law, u16::from_le_bytes(*operands.array()?));
    let p = operands.point(context)?;
    let (mut q, mut target) = (p, None);
    match operation {
        LabOperation::Add | LabOperation::Subtract => q = operands.point(context)?,
        LabOperation::Convert => {
            let coordinates = Coordinates::numbered(operands.byte()?)?;
            target =
                Some(context.curve.law(law.f, coordinates, Some(&context.method), law.tally)?);
        }
        _ => {}
    }
    let mut result: Raw = p;
    for _ in 0..times {
        result = core::hint::black_box(p);
        match (operation, &target) {
            (_, Some(target)) => result = law.convert(&p, target),
            (LabOperation::Add, _) => law.add(&mut result, &q),
            (LabOperation::Subtract, _) => law.add(&mut result, &law.negated(&q)),
            (LabOperation::Double, _) => law.double(&mut result),
            (LabOperation::Triple, _) => law.triple(&mut result),
            _ => result = law.negated(&p),
        }
    }
    push_point(context, target.as_ref().unwrap_or(law), &result, out);
    Some(())
}

/// Appends, in two bytes each, low byte first: the multiplier, its window, one more than the
/// triplings and the comb's spacing or else 0; then the digits and GLV's others, each after their number.
fn push_digits(context: &Context, plan: Plan, k: &Uint, out: &mut Vec<u8>) {
    let expansion = digits(context.curve, plan, k);
    let triplings = expansion.triplings.map_or(0, |count| count + 1);
    let head = [plan.multiplier as usize, plan.window, triplings, expansion.spacing.unwrap_or(0)];
    let mut values = Vec::from(head.map(|value| value as i16));
    for digits in [expansion.digits, expansion.image_digits] {
        values.push(digits.len() as i16);
        values.extend(digits);
    }
    out.extend(values.into_iter().flat_map(i16::to_le_bytes));
}

/// Appends the action, the target, the position in two bytes, the counts, the point, and whether
/// the x-only ladder's X and Z follow.
fn push_step(context: &Context, step: &Step, out: &mut Vec<u8>) {
    out.extend([step.action as u8, step.target as u8]);
    out.extend((step.position as u16).to_le_bytes());
    push_counts(&step.counts, out);
    push_point(context, &context.law, &step.point, out);
    out.push(step.x_only.is_some().into());
    for coordinate in step.x_only.iter().flatten() {
        push_number(&context.law.f.integer(coordinate), out);
    }
}
