//! What [`ecdsa`](super::ecdsa) and [`sm2`](super::sm2) share: digests as scalars, the search for
//! a nonce that signs, prepared keys and the formats of signatures.

use super::call::{Answer, Call};
use super::hash::Hash;
use super::nonce::{Nonces, leftmost_bits};
use super::signature::{Format, Signature};
use crate::curves::{Claim, DsaGroup, Family, Group, NonZero, Point, PublicScalar, Scalar, sec1};
use crate::fault::{Fault, Result, require};
use crate::numbered::numbered;
use alloc::vec::Vec;

/// Nonces tried before signing gives up. Only a curve of a few bits ever refuses one, and it may
/// refuse them all.
const ATTEMPTS: usize = 128;

numbered! {
    /// Each has one item.
    DsaOperation {
        /// A public key → its table.
        Prepare,
        /// Two [`Format`]s and `low_s`; a signature in the first → the same in the second.
        Convert,
    }
}

numbered! {
    /// The setting `prehashed`: what stands for a message.
    Input { Message, Digest, AnyDigest }
}

/// Carries out an operation.
pub fn serve(operation: DsaOperation, call: &Call) -> Answer {
    let group = group(call)?;
    match operation {
        DsaOperation::Prepare => call.single(|[key], out| {
            *out = group.prepare_vartime(&sec1::decode_vartime(group, key)?);
            Ok(())
        }),
        DsaOperation::Convert => {
            let (from, to, low_s) = (call.choice()?, call.choice()?, call.flag()?);
            call.single(|[bytes], out| {
                let signature = Signature::decode_vartime(group, from, bytes)?;
                signature.lowered_if(low_s, group.order()).encode(group.order(), to, out)
            })
        }
    }
}

/// The group of a curve that signs.
pub(super) fn group<'a>(call: &Call<'a>) -> Result<&'a dyn DsaGroup> {
    let group = call.group()?;
    require(group.params().family != Family::Edwards, Fault::BadRequest).map(|()| group)
}

/// The settings that every operation on a message begins with.
pub(super) struct Options {
    /// The hash of messages, and of the nonces' HMAC.
    pub hash: Hash,
    pub input: Input,
    pub format: Format,
}

impl Options {
    #[inline(never)]
    pub fn read(call: &Call) -> Result<Self> {
        Ok(Self { hash: call.choice()?, input: call.choice()?, format: call.choice()? })
    }

    /// The e that stands for `prefix` and `message`: the leftmost bits of their digest, as many as
    /// n has, modulo n.
    #[inline(never)]
    pub fn digest(&self, call: &Call, prefix: &[u8], message: &[u8]) -> Result<Scalar> {
        let order = call.group()?.order();
        let digest;
        let bytes = if self.input != Input::Message {
            let fits = self.input == Input::AnyDigest || message.len() == self.hash.length();
            require(fits, Fault::BadRequest)?;
            message
        } else {
            digest = call.stream.digest(self.hash.function(), prefix, message)?;
            &*digest
        };
        Ok(order.reduce(&leftmost_bits(bytes, order.bits()), order.bits()))
    }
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

/// Signs by RFC 6979's nonces.
pub(super) struct Signer<'a> {
    group: &'a dyn DsaGroup,
    nonces: Nonces<'a>,
    entropy: &'a [u8],
    /// The first item's index, if each item's follows `entropy`, so that one draw serves a batch.
    first: Option<u32>,
}

impl<'a> Signer<'a> {
    /// Reads the settings `numbered` and `entropy`.
    pub fn read(call: &Call<'a>, hash: Hash) -> Result<Self> {
        let (group, first) = (call.group()?, call.flag()?.then_some(call.first));
        Ok(Self { group, nonces: Nonces::new(group.order(), hash), entropy: call.field()?, first })
    }

    /// The signature of each task; `None` where a tiny curve admits none.
    pub fn sign_each(&self, equations: &impl Equations, tasks: &[Task]) -> Vec<Signed> {
        let mut signed = self.attempt(equations, tasks, 0, 0);
        for (i, signed) in signed.iter_mut().enumerate() {
            let mut refused = 1;
            while signed.is_none() && refused < ATTEMPTS {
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
        let (group, order): (&dyn Group, _) = (self.group, self.group.order());
        let nonce = |(i, task): (usize, &Task)| {
            #[cfg(feature = "lab")]
            if let Some(k) = self.group.chosen_nonce() {
                return k;
            }
            let index =
                self.first.map(|first| first.wrapping_add((place + i) as u32).to_be_bytes());
            let additional = [E::LABEL, self.entropy, index.as_ref().map_or(&[], |index| index)];
            self.nonces.derive(&task.d, &task.e, additional, refused)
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
    group: &'a dyn DsaGroup,
    table: &'a [u8],
    /// The keys so far, unless there is a table.
    pub keys: Vec<Point>,
}

impl<'a> Verifier<'a> {
    pub fn new(group: &'a dyn DsaGroup, table: &'a [u8]) -> Self {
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
