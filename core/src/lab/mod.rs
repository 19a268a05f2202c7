//! The lab: any curve, in any coordinate system, by any multiplier, chosen at run time, with its
//! operations counted. Nothing in it is constant time.
//!
//! ```text
//! request = seed curve method session operation operands
//! seed    = 32 bytes, for randomised coordinates
//! curve   = its index in `named::ALL`; or 128 + its family, then as numbers its modulus, a,
//!           b or d, G's x and y, n and h
//! method  = as `Method::parse` reads it
//! session = 8 bytes: zeros, or else a name under which operations are counted
//! ```
//!
//! The operands of the operation `Scheme` are a [`wire::Request`], whose answer it gets. In a
//! session every answer ends with three sets of counts: the main one, the stored tables' and the
//! validation's. A session starts with no stored tables, so it counts each that it uses once.

mod bench;
mod cache;
mod codec;
mod counts;
mod curve;
mod define;
mod draws;
mod equation;
mod field;
mod group;
mod law;
mod method;
mod mul;
mod points;

#[cfg(test)]
mod tests;

use crate::curves::{Params, named};
use crate::wire::{self, Status};
use alloc::{sync::Arc, vec, vec::Vec};
use bench::Setup;
use cache::Cache;
use codec::{Reader, push_counts};
use counts::{Purpose, Tally};
use curve::Curve;
use draws::Draws;
use group::Members;
use method::Method;
use points::Operation;

/// The first byte of a custom curve is this plus its family. So is a status plus its flaw.
const CUSTOM: u8 = 128;

static OPENED: Cache<Curve> = Cache::new(1 << 20);

/// Answers a request of the lab. Any bytes give an answer. A refusal is a status and a zero.
pub fn serve(request: &[u8], _table: &[u8]) -> Vec<u8> {
    let (tally, mut reader) = (Tally::default(), Reader(request));
    let Some(head) = Head::parse(&mut reader) else {
        return vec![Status::BadRequest as u8, 0];
    };
    let answer = head
        .open()
        .and_then(|curve| head.carry_out(&curve, &tally, reader).ok_or(Status::BadRequest as u8));
    let mut answer = answer.unwrap_or_else(|status| vec![status, 0]);
    if head.counted {
        for purpose in [Purpose::Main, Purpose::Precomputation, Purpose::Validation] {
            push_counts(&tally.counts(purpose), &mut answer);
        }
    }
    answer
}

/// A request up to its operands.
struct Head<'a> {
    seed: &'a [u8],
    /// The bytes of the curve.
    curve_key: &'a [u8],
    /// The bytes of the curve, the method and the session.
    table_key: &'a [u8],
    /// The index of a named curve.
    named: Option<usize>,
    /// The parameters of a custom one.
    custom: Option<Params>,
    method: Method,
    counted: bool,
    operation: Operation,
}

impl<'a> Head<'a> {
    fn parse(reader: &mut Reader<'a>) -> Option<Self> {
        let seed = reader.array::<32>()?;
        let start = reader.0;
        let read_so_far = |reader: &Reader| &start[..start.len() - reader.0.len()];
        let kind = reader.byte()?;
        let custom = match kind.checked_sub(CUSTOM) {
            Some(family) => Some(reader.params(family)?),
            None => None,
        };
        Some(Self {
            seed,
            named: Some(kind.into()).filter(|&index| index < named::ALL.len()),
            custom,
            curve_key: read_so_far(reader),
            method: Method::parse(reader.array()?)?,
            counted: *reader.array()? != [0; 8],
            table_key: read_so_far(reader),
            operation: Operation::numbered(reader.byte()?)?,
        })
    }

    /// The curve, or the status that refuses it.
    fn open(&self) -> Result<Arc<Curve>, u8> {
        if let Some(curve) = OPENED.get(self.curve_key) {
            return Ok(curve);
        }
        let curve = match (self.named, self.custom.clone()) {
            (Some(index), _) => Curve::new(Params::of(named::ALL[index]), Some(index)),
            (_, Some(params)) => define::define(params, &Draws::new(self.curve_key))
                .map_err(|flaw| CUSTOM + flaw as u8)?,
            _ => return Err(Status::BadRequest as u8),
        };
        Ok(OPENED.put(self.curve_key, curve, size_of::<Curve>()))
    }

    fn carry_out(&self, curve: &Curve, tally: &Tally, operands: Reader) -> Option<Vec<u8>> {
        let setup = Setup {
            curve,
            method: self.method,
            tally: (self.counted || self.operation == Operation::Trace).then_some(tally),
            key: self.table_key,
            seed: self.seed,
        };
        setup.run(|bench| match self.operation {
            Operation::Scheme => {
                Some(wire::answer(&Members { bench, whole_curve: false }, operands.0, &[]))
            }
            operation => points::answer(bench, operation, operands),
        })?
    }
}
