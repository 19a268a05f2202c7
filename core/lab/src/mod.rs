//! The lab: any curve, in any coordinate system, by any multiplier, chosen at run time, with its
//! operations counted. Nothing in it is constant time.
//!
//! A request is one on points, or any scheme's.

mod cache;
mod census;
mod codec;
mod compiled;
mod context;
mod counts;
mod curve;
mod define;
mod draws;
mod edwards;
mod equation;
mod field;
mod flaw;
mod group;
mod law;
mod mul;
mod points;

#[cfg(test)]
mod tests;

use crate::curves::named;
use crate::fault::{Fault, Result, require};
use crate::protocol::LabOperation;
use crate::protocol::{LabContext, LabCurve, Outcome, Position, Reader, Scheme, Wire};
use crate::wire;
use alloc::{sync::Arc, vec::Vec};
use cache::Cache;
use context::{Context, Setup};
use counts::Tally;
use curve::Curve;
use draws::Draws;
use flaw::Refusal;
use group::Members;

static OPENED: Cache<Curve> = Cache::new(1 << 20);

/// Answers a request of the lab. Any bytes give an answer.
pub fn serve(request: &[u8]) -> Vec<u8> {
    let (tally, reader) = (Tally::default(), Reader::new(request));
    let refuse = |fault: Fault| fault.at(None).to_answer();
    let Ok(context) = reader.read() else { return refuse(Fault::BadRequest) };
    let records = carry_out(&context, &tally, &reader).unwrap_or_else(refuse);
    match context.session {
        Some(_) => [tally.totals().to_bytes(), records].concat(),
        None => records,
    }
}

/// The records for the request that `reader` holds after its context.
fn carry_out(context: &LabContext, tally: &Tally, reader: &Reader) -> Result<Vec<u8>> {
    let curve = match open(&context.curve)? {
        Ok(curve) => curve,
        Err(refusal) => return Ok(refusal.to_answer()),
    };
    let request = reader.rest();
    let (_, scheme): (Position, Scheme) = (reader.read()?, reader.read()?);
    let operation = (scheme == Scheme::Lab).then(|| reader.read()).transpose()?;
    let counts = context.session.is_some() || matches!(operation, Some(LabOperation::Trace { .. }));
    let setup = Setup {
        curve: &curve,
        method: context.method,
        tally: counts.then_some(tally),
        key: &LabContext { seed: &[], ..context.clone() }.to_bytes(),
        seed: context.seed,
    };
    let work = |context: &Context| match operation {
        Some(operation) => Ok(Outcome::Done.with(&points::answer(context, operation)?)),
        None => answer_scheme(context, scheme, request),
    };
    setup.run(work).ok_or(Fault::BadRequest)?
}

/// The curve, or why its numbers are none.
fn open(wanted: &LabCurve) -> Result<core::result::Result<Arc<Curve>, Refusal>> {
    let key = &wanted.to_bytes();
    if let Some(curve) = OPENED.get(key) {
        return Ok(Ok(curve));
    }
    let mut rows = named::ALL.into_iter().chain([&named::CURVE25519, &named::CURVE448]);
    let curve = match (rows.find(|row| Some(row.number) == wanted.row), &wanted.numbers) {
        (Some(row), _) => Ok(Curve::new(row.params.clone(), Some(row.number))),
        (_, Some(numbers)) => codec::definition(numbers)?.check(&Draws::new(key)),
        _ => return Err(Fault::BadRequest),
    };
    Ok(curve.map(|curve| OPENED.put(key, curve, size_of::<Curve>())))
}

fn answer_scheme(context: &Context, scheme: Scheme, request: &[u8]) -> Result<Vec<u8>> {
    let divides = !matches!(scheme, Scheme::Setup | Scheme::Keypair | Scheme::Ecdh);
    require(context.curve.has_prime_order || !divides, Fault::CompositeOrder)?;
    let answer = wire::answer(&Members { context, whole_curve: false }, request, &[]);
    context.fault.get().map_or(Ok(answer), Err)
}
