//! What [`ecdsa`](super::ecdsa) and [`sm2`](super::sm2) share: digests as scalars, the search for
//! a nonce that signs, prepared keys and the formats of signatures.

use super::call::{Answer, Call};
use super::hash::{Function, Hash};
use super::nonce::{Nonces, hedge, leftmost_bits};
use super::signature::Signature;
use crate::curves::{Claim, Family, NonZero, Point, PublicScalar, Scalar, Sec1Group, sec1};
use crate::fault::{Fault, Result, require};
use crate::protocol::{Convention, DsaOperation, Input, Nonce, NonceSource};
use alloc::vec::Vec;

/// Nonces tried before signing gives up. Only a curve of a few bits ever refuses one, and it may
/// refuse them all.
const ATTEMPTS: usize = 128;

/// Carries out an operation.
pub fn serve(operation: DsaOperation, call: &Call) -> Answer {
    let group = group(call)?;
    match operation {
        DsaOperation::Prepare { public_key } => call.single(|out| {
            out.extend(group.prepare_vartime(&sec1::decode_vartime(group, public_key)?));
            Ok(())
        }),
        DsaOperation::Convert { from, to, low_s, signature } => call.single(|out| {
            let signature = Signature::decode_vartime(group, from, signature)?;
            signature.lowered_if(low_s, group.order()).encode(group.order(), to, out)
        }),
    }
}

/// The group of a curve that signs.
pub(super) fn group<'a>(call: &Call<'a>) -> Result<&'a dyn Sec1Group> {
    let group = call.sec1()?;
    require(group.params().family != Family::Edwards, Fault::BadRequest).map(|()| group)
}

/// The e that stands for `prefix` and `message`: the leftmost bits of their digest, as many as n
/// has, modulo n.
#[inline(never)]
pub(super) fn digest(
    call: &Call,
    Convention { hash, input, .. }: Convention,
    prefix: &[u8],
    message: &[u8],
) -> Result<Scalar> {
    let order = call.sec1()?.order();
    let digest;
    let bytes = if input == Input::Message {
        digest = call.stream.digest(Function::of(hash), prefix, message)?;
        &*digest
    } else {
        require(input == Input::AnyDigest || message.len() == hash.length(), Fault::BadRequest)?;
        message
    };
    Ok(order.reduce(&leftmost_bits(bytes, order.bits()), order.bits()))
}

/// One message to sign.
#[derive(Clone, Copy)]
pub(super) struct Task {
    /// The secret key.
    pub d: NonZero,
    /// The digest.
    pub e: Scalar,
}

/// The equations by which a scheme signs.
pub(super) trait Equations {
    /// The first additional data of its nonces, which keeps them apart from other schemes'.
    const LABEL: &[u8];

    /// The nonzero scalar that it divides by, given the nonce.
    fn divisor(&self, task: &Task, k: &NonZero) -> Scalar;
    /// r and s, from the x of k·G modulo n and the divisor's inverse. A zero refuses the nonce.
    fn solve(&self, task: &Task, k: &NonZero, x: &Scalar, inverse: &Scalar) -> [Scalar; 2];
}

/// A signature, and the R = k·G that it was made from.
pub(super) type Signed = Option<(Signature, Point)>;

/// Signs with the nonces that a request asks for.
pub(super) struct Signer<'a> {
    group: &'a dyn Sec1Group,
    nonces: Nonces<'a>,
    nonce: Nonce<'a>,
    chosen: Option<NonZero>,
    /// The first item's index.
    first: u32,
}

impl<'a> Signer<'a> {
    pub fn new(call: &Call<'a>, hash: Hash, nonce: Nonce<'a>) -> Result<Self> {
        let group = call.sec1()?;
        let decode = || NonZero::new(group.decode_scalar(nonce.bytes).ok()?);
        let chosen = (nonce.source == NonceSource::Chosen).then(decode);
        let chosen = chosen.map(|k| k.ok_or(Fault::UnusableNonce)).transpose()?;
        Ok(Self {
            group,
            nonces: Nonces::new(group.order(), hash),
            nonce,
            chosen,
            first: call.first,
        })
    }

    /// The fault of a task that has no signature.
    pub fn refusal(&self) -> Fault {
        self.chosen.map_or(Fault::NoSignature, |_| Fault::UnusableNonce)
    }

    /// The signature of each task; `None` where a tiny curve admits none.
    pub fn sign_each(&self, equations: &impl Equations, tasks: &[Task]) -> Vec<Signed> {
        let mut signed = self.attempt(equations, tasks, 0, 0);
        for (i, signed) in signed.iter_mut().enumerate() {
            let mut refused = 1;
            while signed.is_none() && self.chosen.is_none() && refused < ATTEMPTS {
                *signed = self.attempt(equations, &tasks[i..=i], i, refused)[0];
                refused += 1;
            }
        }
        signed
    }

    /// Signs the tasks from `place` on, each with the nonce that follows `refused` others.
    fn attempt<E: Equations>(
        &self,
        equations: &E,
        tasks: &[Task],
        place: usize,
        refused: usize,
    ) -> Vec<Signed> {
        let (group, order) = (self.group, self.group.order());
        let nonce = |(i, task): (usize, &Task)| {
            let hedged =
                hedge(self.nonce.bytes, order, self.first.wrapping_add((place + i) as u32));
            let data =
                if self.nonce.source == NonceSource::Hedged { &hedged } else { self.nonce.bytes };
            let derive = || self.nonces.derive(&task.d, &task.e, [E::LABEL, data], refused);
            self.chosen.unwrap_or_else(derive)
        };
        let nonces: Vec<_> = tasks.iter().enumerate().map(nonce).collect();
        let points = group.public_points(&nonces);
        let divisors = tasks.iter().zip(&nonces).map(|(task, k)| equations.divisor(task, k));
        let inverses = self.group.inverses(divisors);

        let sign = |(i, task): (usize, &Task)| {
            let x = order.reduce(&points[i].xy().x, group.params().field_bits());
            let [r, s] = equations.solve(task, &nonces[i], &x, &inverses[i]);
            // They are the signature, or else belong to a nonce that is never used.
            let signature = Signature { r: r.declassify(), s: s.declassify(), recovery: None };
            (!(r.is_zero() | s.is_zero())).declassify().then_some((signature, points[i]))
        };
        tasks.iter().enumerate().map(sign).collect()
    }
}

/// The keys that a request verifies with: one for each item, or the one behind its table.
pub(super) struct Verifier<'a> {
    group: &'a dyn Sec1Group,
    table: &'a [u8],
    /// The keys so far, unless there is a table.
    pub keys: Vec<Point>,
}

impl<'a> Verifier<'a> {
    pub fn new(group: &'a dyn Sec1Group, table: &'a [u8]) -> Self {
        Self { group, table, keys: Vec::new() }
    }

    /// An item's key. `None` for a prepared one, which was validated when its table was built.
    pub fn decode_vartime(&self, key: &[u8]) -> Result<Option<Point>> {
        self.table.is_empty().then(|| sec1::decode_vartime(self.group, key)).transpose()
    }

    /// Whether each claim holds. The standards refuse one in which the key takes no part.
    pub fn verify_vartime(&self, claims: &[Claim]) -> Vec<bool> {
        let mut verdicts = match self.table {
            [] => self.group.verify_vartime(claims, &self.keys),
            table => claims.iter().map(|c| self.group.verify_prepared_vartime(c, table)).collect(),
        };
        for (verdict, claim) in verdicts.iter_mut().zip(claims) {
            *verdict &= claim.v != PublicScalar::ZERO;
        }
        verdicts
    }
}
