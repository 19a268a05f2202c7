//! The requests of `Point`. `js/src/lab/protocol.ts` holds the same numbers.
//!
//! Numbers and points are as [`codec`](super::codec) says. An answer begins with a [`Status`].

use super::bench::Bench;
use super::codec::{Reader, push_counts, push_number, push_point};
use super::group::Members;
use super::law::Raw;
use super::method::{Coordinates, numbered};
use super::mul::{Plan, Step, Walk, digits};
use crate::curves::{Family, Point};
use crate::encoding::point::{compresses, decode_vartime, encode_vartime};
use crate::field::{Serial, Uint};
use crate::wire::Status;
use alloc::{vec, vec::Vec};

numbered! {
    /// What to do. [`answer`] says what each takes and gives.
    Operation: Scheme, Params, Add, Subtract, Double, Triple, Negate, Convert, Sum, Trace, Digits,
        Precompute, Normalize, Equals, IsOnCurve, Encode, Decode, Identity
}

/// Answers any operation but [`Operation::Scheme`]; `None` if the operands are out of format.
///
/// Those from `Add` to `Sum` take first the number of times to do it, in two bytes, so that a
/// benchmark can time a formula without the cost of a call.
pub fn answer(bench: &Bench, operation: Operation, mut operands: Reader) -> Option<Vec<u8>> {
    use Operation::*;
    let (law, params) = (&bench.law, &bench.curve.params);
    let members = Members { bench, whole_curve: true };
    let mut answer = vec![Status::Ok as u8];
    let out = &mut answer;
    match operation {
        Scheme => return None,
        // Gives the modulus, a, b, G's x and y, n and h.
        Params => {
            let Point { x, y } = &params.generator;
            for number in [&params.modulus, &params.a, &params.b, x, y, &params.n, &params.h] {
                push_number(number, out);
            }
        }
        Add | Subtract | Double | Triple | Negate | Convert => {
            repeat(bench, operation, operands, out)?
        }
        // From pairs of a point and a scalar, gives their sum.
        Sum => {
            let times = u16::from_le_bytes(*operands.array()?);
            let mut terms = Vec::new();
            while !operands.0.is_empty() {
                terms.push((operands.point(bench)?, operands.scalar(bench)?));
            }
            let sum = (0..times).fold(law.infinity(), |_, _| Walk::new(bench).sum(&terms));
            push_point(bench, law, &sum, out);
        }
        // From a point and a scalar, gives the digits, the product and the steps.
        Trace => {
            let (p, k) = (operands.point(bench)?, operands.scalar(bench)?);
            let mut walk = Walk::new(bench);
            walk.steps = Some(Vec::new());
            push_digits(bench, walk.plan(&p), &k, out);
            push_point(bench, law, &walk.sum(&[(p, k)]), out);
            walk.steps?.iter().for_each(|step| push_step(bench, step, out));
        }
        Digits => push_digits(bench, Plan::of(&bench.method), &operands.scalar(bench)?, out),
        // Takes a point, and the length of the scalars as a number.
        Precompute => Walk::new(bench)
            .precompute(&operands.point(bench)?, operands.number()?.window(0, 16) as usize),
        Normalize => {
            let mut points = Vec::new();
            while !operands.0.is_empty() {
                points.push(operands.point(bench)?);
            }
            law.normalize(&mut points);
            points.iter().for_each(|p| push_point(bench, law, p, out));
        }
        Equals => {
            let (mut p, q) = (operands.point(bench)?, operands.point(bench)?);
            law.add(&mut p, &law.negated(&q));
            out.push(bench.curve.is_identity(law, &p).into());
        }
        IsOnCurve => {
            let p = operands.point(bench)?;
            let in_affine = || law.lower(&p).is_some_and(|xy| bench.equation().holds(&xy));
            out.push(
                (law.is_infinite(&p) || law.system.contains(&p).unwrap_or_else(in_affine)).into(),
            );
        }
        // From a byte that says whether to compress, and a point, gives SEC 1's bytes.
        Encode => {
            let compressed = operands.byte()? == 1 && compresses(&members);
            let neutral =
                (params.family == Family::Edwards).then_some(Point { x: Uint::ZERO, y: Uint::ONE });
            match law.write(&operands.point(bench)?).or(neutral) {
                Some(point) => encode_vartime(&members, &point, compressed, out),
                None => out.push(0),
            }
        }
        // From the bytes of a finite point, gives the point, or else the status of its fault.
        Decode => match decode_vartime(&members, operands.0) {
            Ok(point) => push_point(bench, law, &law.read(&point), out),
            Err(fault) => out[0] = Status::from(fault) as u8,
        },
        Identity => push_point(bench, law, &law.infinity(), out),
    }
    Some(answer)
}

/// Takes the repetitions, a point, and then a second point or the coordinates to convert to.
fn repeat(
    bench: &Bench,
    operation: Operation,
    mut operands: Reader,
    out: &mut Vec<u8>,
) -> Option<()> {
    let (law, times) = (&bench.law, u16::from_le_bytes(*operands.array()?));
    let p = operands.point(bench)?;
    let (mut q, mut target) = (p, None);
    match operation {
        Operation::Add | Operation::Subtract => q = operands.point(bench)?,
        Operation::Convert => {
            let coordinates = Coordinates::numbered(operands.byte()?)?;
            target = Some(bench.curve.law(law.f, coordinates, Some(&bench.method), law.tally)?);
        }
        _ => {}
    }
    let mut result: Raw = p;
    for _ in 0..times {
        result = core::hint::black_box(p);
        match (operation, &target) {
            (_, Some(target)) => result = law.convert(&p, target),
            (Operation::Add, _) => law.add(&mut result, &q),
            (Operation::Subtract, _) => law.add(&mut result, &law.negated(&q)),
            (Operation::Double, _) => law.double(&mut result),
            (Operation::Triple, _) => law.triple(&mut result),
            _ => result = law.negated(&p),
        }
    }
    push_point(bench, target.as_ref().unwrap_or(law), &result, out);
    Some(())
}

/// Appends, in two bytes each, low byte first: the multiplier, its window, one more than the
/// triplings or else 0, the number of digits, and the digits.
fn push_digits(bench: &Bench, plan: Plan, k: &Uint, out: &mut Vec<u8>) {
    let expansion = digits(bench.curve, plan, k);
    let triplings = expansion.triplings.map_or(0, |count| count + 1);
    let head = [plan.multiplier as usize, plan.window, triplings, expansion.digits.len()];
    for value in head.map(|value| value as i16).iter().chain(&expansion.digits) {
        out.extend(value.to_le_bytes());
    }
}

/// Appends the action, the target, the position in two bytes, the counts, the point, and whether
/// the x-only ladder's X and Z follow.
fn push_step(bench: &Bench, step: &Step, out: &mut Vec<u8>) {
    out.extend([step.action as u8, step.target as u8]);
    out.extend((step.position as u16).to_le_bytes());
    push_counts(&step.counts, out);
    push_point(bench, &bench.law, &step.point, out);
    out.push(step.x_only.is_some().into());
    for coordinate in step.x_only.iter().flat_map(|rung| [&rung.x, &rung.z]) {
        push_number(&bench.law.f.integer(coordinate), out);
    }
}
