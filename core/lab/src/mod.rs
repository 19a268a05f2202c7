//! The lab: any curve, in any coordinate system, by any multiplier, chosen at run time, with its
//! operations counted. Nothing in it is constant time.
//!
//! ```text
//! request = seed curve method session operation operands
//! seed    = 32 bytes, for randomised coordinates
//! curve   = its number; or 128 + its family, then as numbers its modulus, a,
//!           b or d, G's x and y, n and h. The last four may be left out: see `codec`
//! method  = as `Method::parse` reads it
//! session = 8 bytes: zeros, or else a name from the operation `Session`, to count under
//! ```
//!
//! The operands of the operation `Scheme` are a request as [`wire::answer`] takes it, and
//! `SchemeWithNonce` has a number before that. In a session every answer ends with three sets of counts: the main one, the stored tables' and the
//! validation's. A session starts with no stored tables, so it counts each that it uses once.

mod cache;
mod census;
mod codec;
mod context;
mod counts;
mod curve;
mod curve25519;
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

use crate::curves::NonZero;
use crate::curves::named::{self, Named};
use crate::fault::{Fault, Result, require};
use crate::numbered::Numbered;
use crate::scheme::call::{Outcome, failure, record};
use crate::wire::{self, Scheme};
use alloc::{sync::Arc, vec::Vec};
use cache::Cache;
use codec::{Reader, push_counts};
use context::{Context, Setup};
use core::sync::atomic::{AtomicU64, Ordering};
use counts::{Purpose, Tally};
use curve::Curve;
use define::{Definition, Refusal};
use draws::Draws;
use group::Members;
use method::Method;
use points::LabOperation;

/// The first byte of a custom curve is this plus its family, and the fault that refuses one is this
/// plus its flaw. The right number, or zero, stands where a fault has its item's index.
pub const CUSTOM: u8 = 128;

/// The name of the next session, on any thread.
static SESSIONS: AtomicU64 = AtomicU64::new(1);

static OPENED: Cache<Curve> = Cache::new(1 << 20);

/// Answers a request of the lab. Any bytes give an answer.
pub fn serve(request: &[u8]) -> Vec<u8> {
    let (tally, mut reader) = (Tally::default(), Reader(request));
    let Some(head) = Head::parse(&mut reader) else {
        return failure(Fault::BadRequest, 0);
    };
    let mut answer =
        head.open().map_or_else(|refusal| refusal, |curve| head.carry_out(&curve, &tally, reader));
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
    /// A named curve.
    named: Option<&'static Named>,
    /// The parameters of a custom one.
    custom: Option<Definition>,
    method: Method,
    counted: bool,
    operation: LabOperation,
}

impl<'a> Head<'a> {
    fn parse(reader: &mut Reader<'a>) -> Option<Self> {
        let seed = reader.array::<32>()?;
        let start = reader.0;
        let read_so_far = |reader: &Reader| &start[..start.len() - reader.0.len()];
        let kind = reader.byte()?;
        let custom = match kind.checked_sub(CUSTOM) {
            Some(family) => Some(reader.definition(family)?),
            None => None,
        };
        Some(Self {
            seed,
            named: named::ALL
                .into_iter()
                .chain([&named::CURVE25519])
                .find(|row| row.number == usize::from(kind)),
            custom,
            curve_key: read_so_far(reader),
            method: Method::parse(reader.array()?)?,
            counted: *reader.array()? != [0; 8],
            table_key: read_so_far(reader),
            operation: LabOperation::numbered(reader.byte()?)?,
        })
    }

    /// The curve, or the answer that refuses it.
    fn open(&self) -> core::result::Result<Arc<Curve>, Vec<u8>> {
        if let Some(curve) = OPENED.get(self.curve_key) {
            return Ok(curve);
        }
        let curve = match (self.named, self.custom.clone()) {
            (Some(row), _) => Curve::new(row.params.clone(), Some(row.number)),
            (_, Some(definition)) => {
                definition.check(&Draws::new(self.curve_key)).map_err(refusal)?
            }
            _ => return Err(failure(Fault::BadRequest, 0)),
        };
        Ok(OPENED.put(self.curve_key, curve, size_of::<Curve>()))
    }

    fn carry_out(&self, curve: &Curve, tally: &Tally, operands: Reader) -> Vec<u8> {
        let setup = Setup {
            curve,
            method: self.method,
            tally: (self.counted || self.operation == LabOperation::Trace).then_some(tally),
            key: self.table_key,
            seed: self.seed,
        };
        let answer = setup.run(|context| match self.operation {
            LabOperation::Scheme | LabOperation::SchemeWithNonce => {
                let has_nonce = self.operation == LabOperation::SchemeWithNonce;
                scheme(context, has_nonce, operands).unwrap_or_else(|fault| failure(fault, 0))
            }
            LabOperation::Session => {
                record(Outcome::Done, &SESSIONS.fetch_add(1, Ordering::Relaxed).to_le_bytes())
            }
            operation => match points::answer(context, operation, operands) {
                Ok(result) => record(Outcome::Done, &result),
                Err(fault) => failure(fault, 0),
            },
        });
        answer.unwrap_or_else(|| failure(Fault::BadRequest, 0))
    }
}

fn refusal(Refusal(flaw, right): Refusal) -> Vec<u8> {
    let [a, b, c, d] = u32::try_from(right).unwrap_or(0).to_le_bytes();
    record(Outcome::Failed, &[CUSTOM + flaw as u8, a, b, c, d])
}

/// The answer of a scheme.
fn scheme(context: &Context, has_nonce: bool, mut operands: Reader) -> Result<Vec<u8>> {
    let read = || NonZero::new(context.curve.order.scalar(&operands.number()?)?);
    let nonce = has_nonce.then(read).map(|k| k.ok_or(Fault::BadRequest)).transpose()?;
    let divides = !matches!(
        operands.0.first().copied().and_then(Scheme::numbered),
        Some(Scheme::Setup | Scheme::Keypair | Scheme::Ecdh)
    );
    require(context.curve.has_prime_order || !divides, Fault::CompositeOrder)?;
    let answer = wire::answer(&Members { context, whole_curve: false, nonce }, operands.0, &[]);
    context.fault.get().map_or(Ok(answer), Err)
}
