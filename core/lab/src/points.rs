//! The operations on points.

use super::codec::number;
use super::context::Context;
use super::group::Members;
use super::law::Raw;
use super::mul::{Plan, Step, Walk, digits};
use crate::curves::{Family, Point, Xy, sec1};
use crate::fault::{Fault, Result};
use crate::field::{Serial, Uint};
use crate::protocol::{self, CurveNumbers, LabOperation, TraceStep, Wire};
use alloc::vec::Vec;
use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering};

/// The name of the next session, on any thread.
static SESSIONS: AtomicU32 = AtomicU32::new(0);

/// The result of an operation.
pub fn answer(context: &Context, operation: LabOperation) -> Result<Vec<u8>> {
    use LabOperation::*;
    let (law, params) = (&context.law, &context.curve.params);
    let members = Members::whole(context);
    let show = |p: &Raw| context.show(p).to_bytes();
    let show_all =
        |points: &[Raw]| Vec::from_iter(points.iter().map(|p| context.show(p))).to_bytes();
    Ok(match operation {
        Session {} => SESSIONS.fetch_add(1, Ordering::Relaxed).to_bytes(),
        Numbers {} => {
            let Xy { x, y } = &params.generator;
            let [modulus, a, b] = [&params.modulus, &params.a, &params.b].map(number);
            let [gx, gy, n, h] = [x, y, &params.n, &params.h].map(number).map(Some);
            CurveNumbers { family: params.family, modulus, a, b, gx, gy, n, h }.to_bytes()
        }
        Identity {} => show(&law.infinity()),
        PointsAt { x } => {
            let points = context.equation().points_at(&context.coordinate(&x)?);
            let points = points.iter().map(|xy| law.read(xy));
            show_all(&Vec::from_iter(points.filter(|p| !context.curve.is_identity(law, p))))
        }
        Decode { bytes } => show(&law.read(sec1::decode_vartime(&members, bytes)?.xy())),
        Encode { compressed, p } => {
            let (compressed, mut out) = (compressed && sec1::compresses(&members), Vec::new());
            let neutral =
                (params.family == Family::Edwards).then_some(Xy { x: Uint::ZERO, y: Uint::ONE });
            match law.write(&context.point(&p)?).or(neutral) {
                Some(point) => sec1::encode(&members, &Point::vouch(point), compressed, &mut out),
                None => out.push(0),
            }
            out
        }
        Equals { p, q } => {
            let mut difference = context.point(&p)?;
            law.add(&mut difference, &law.negated(&context.point(&q)?));
            context.curve.is_identity(law, &difference).to_bytes()
        }
        IsOnCurve { p } => {
            let p = context.point(&p)?;
            let in_affine = || law.lower(&p).is_some_and(|xy| context.equation().holds(&xy));
            (law.is_infinite(&p) || law.system.contains(&p).unwrap_or_else(in_affine)).to_bytes()
        }
        Normalize { points } => {
            let mut points: Vec<_> =
                points.iter().map(|p| context.point(p)).collect::<Result<_>>()?;
            law.normalize(&mut points);
            show_all(&points)
        }
        Add { times, p, q } => {
            let (p, q) = (context.point(&p)?, context.point(&q)?);
            let left = run_compiled(times, p, |p, count| law.add_compiled(p, &q, count));
            show(&repeat(left, p, |p| law.add(p, &q)))
        }
        Subtract { times, p, q } => {
            let q = context.point(&q)?;
            show(&repeat(times, context.point(&p)?, |p| law.add(p, &law.negated(&q))))
        }
        Double { times, p } => {
            let p = context.point(&p)?;
            let left = run_compiled(times, p, |p, count| law.double_compiled(p, count));
            show(&repeat(left, p, |p| law.double(p)))
        }
        Triple { times, p } => show(&repeat(times, context.point(&p)?, |p| law.triple(p))),
        Negate { times, p } => show(&repeat(times, context.point(&p)?, |p| law.negate(p))),
        Convert { times, p, coordinates } => {
            let target = context.curve.law(law.f, coordinates, Some(&context.method), law.tally);
            let target = &target.ok_or(Fault::BadRequest)?;
            let p = context.point(&p)?;
            let converted = repeat(times, p, |out| *out = law.convert(black_box(&p), target));
            context.show_in(target, &converted).to_bytes()
        }
        Sum { times, terms } => {
            let terms: Vec<_> = terms.iter().map(|t| context.term(t)).collect::<Result<_>>()?;
            show(&repeat(times, law.infinity(), |p| *p = Walk::new(context).sum(&terms)))
        }
        Trace { term } => trace(context, context.term(&term)?).to_bytes(),
        Digits { scalar } => {
            show_digits(context, Plan::of(&context.method), &context.scalar(&scalar)?).to_bytes()
        }
        Precompute { p, bits } => {
            Walk::new(context).precompute(&context.point(&p)?, bits.min(Uint::BITS));
            Vec::new()
        }
    })
}

/// What `change` makes of `p`. So that it can be timed, it runs `times` in all, and at most 65,535.
/// Each other run works on the result of the one before, as in a multiplication.
fn repeat(times: u32, mut p: Raw, change: impl Fn(&mut Raw)) -> Raw {
    let mut running = p;
    for _ in 1..times as u16 {
        change(black_box(&mut running));
    }
    change(&mut p);
    p
}

/// Has `run` do all but one of those runs in one call, if it can. Returns how many are left.
fn run_compiled(times: u32, mut p: Raw, run: impl Fn(&mut Raw, usize) -> bool) -> u32 {
    let count = usize::from(times as u16).saturating_sub(1);
    if count > 0 && run(black_box(&mut p), count) { 1 } else { times }
}

fn show_digits(context: &Context, plan: Plan, k: &Uint) -> protocol::Digits {
    let expansion = digits(context.curve, plan, k);
    protocol::Digits {
        multiplier: plan.multiplier,
        window: plan.window,
        triplings: expansion.triplings,
        spacing: expansion.spacing,
        digits: expansion.digits.into_iter().map(Into::into).collect(),
        image_digits: expansion.image_digits.into_iter().map(Into::into).collect(),
    }
}

fn trace(context: &Context, (p, k): (Raw, Uint)) -> protocol::Trace {
    let mut walk = Walk::new(context);
    walk.steps = Some(Vec::new());
    let digits = show_digits(context, walk.plan(&p), &k);
    let product = context.show(&walk.sum(&[(p, k)]));
    let show = |Step { action, target, position, point, x_only, counts }| TraceStep {
        action,
        target,
        position,
        counts,
        point: context.show(&point),
        x_only: x_only.iter().flatten().map(|c| number(&context.law.f.integer(c))).collect(),
    };
    protocol::Trace { digits, product, steps: walk.steps.into_iter().flatten().map(show).collect() }
}
