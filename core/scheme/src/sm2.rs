//! The SM2 signature scheme: GB/T 32918.2, sections 5.5, 6.1 and 7.1.

use super::call::{Answer, Call};
use super::dsa::{self, Equations, Signer, Task, Verifier};
use super::hash::Digest;
use super::keypair::public_halves;
use super::signature::Signature;
use super::sm2_hashes::{Id, coordinates};
use crate::curves::{Claim, NonZero, Order, Point, Scalar, Sec1Group, sec1};
use crate::fault::{Fault, require};
use crate::protocol::{Convention, Format, Input, Nonce, SignItem, Sm2Operation, VerifyItem};
use alloc::vec::Vec;

/// Carries out an operation.
pub fn serve<'a>(operation: Sm2Operation<'a>, call: &Call<'a>) -> Answer {
    let group = dsa::group(call)?;
    let (Sm2Operation::Sign { convention, id, .. } | Sm2Operation::Verify { convention, id }) =
        operation;
    // 1 + d must not be zero.
    let is_possible = group.params().excludes_minus_one;
    require(is_possible && convention.format != Format::Recovered, Fault::BadRequest)?;
    let sm2 = Sm2 { group, order: group.order(), id: Id::new(id)? };
    match operation {
        Sm2Operation::Sign { nonce, .. } => sm2.sign(convention, nonce, call),
        Sm2Operation::Verify { .. } => sm2.verify_vartime(convention, call),
    }
}

struct Sm2<'a> {
    group: &'a dyn Sec1Group,
    order: &'a Order,
    id: Id<'a>,
}

impl Equations for Sm2<'_> {
    const LABEL: &'static [u8] = b"SM2";

    fn divisor(&self, task: &Task, _: &NonZero) -> Scalar {
        self.order.add(&task.d, &Scalar::ONE)
    }

    /// r = e + x and s = (k − r·d)/(1 + d) = (k + r)/(1 + d) − r. The standard refuses k if r + k = n.
    fn solve(&self, task: &Task, k: &NonZero, x: &Scalar, inverse: &Scalar) -> [Scalar; 2] {
        let n = self.order;
        let r = n.add(&task.e, x);
        let sum = n.add(k, &r);
        let s = n.sub(&n.mul(&sum, inverse), &r);
        [r, Scalar::select(sum.is_zero(), &Scalar::ZERO, &s)]
    }
}

impl Sm2<'_> {
    /// Z_A, which is hashed before the message, from the uncompressed key.
    fn identity(&self, key: &[u8]) -> Digest {
        self.id.digest(self.group, key.get(1..).unwrap_or_default())
    }

    fn identity_of(&self, key: &Point) -> Digest {
        self.id.digest(self.group, coordinates(key.xy()).as_flattened())
    }

    fn sign<'a>(&self, convention: Convention, nonce: Nonce<'a>, call: &Call<'a>) -> Answer {
        let (group, signer) = (self.group, Signer::new(call, convention.hash, nonce)?);
        let (mut keys, mut messages) = (Vec::new(), Vec::new());
        let items = call.sift(|SignItem { secret_key, public_half, message }| {
            keys.push((sec1::decode_secret_key(group, secret_key)?, public_half));
            messages.push(message);
            Ok(())
        })?;
        let binds = convention.input == Input::Message && call.stream.is_start();
        let halves = if binds { public_halves(group, &keys, false) } else { Vec::new() };
        let mut tasks = Vec::with_capacity(keys.len());
        for (i, (&(d, _), message)) in keys.iter().zip(messages).enumerate() {
            let identity = halves.get(i).map(|key| self.identity(key));
            let e =
                dsa::digest(call, convention, identity.as_deref().unwrap_or_default(), message)?;
            tasks.push(Task { d, e });
        }
        let signed = signer.sign_each(self, &tasks);
        items.answer(&mut |i, out| {
            signed[i].ok_or(signer.refusal())?.0.encode(self.order, convention.format, out)
        })
    }

    /// s·G + (r + s)·Q has x = r − e.
    fn verify_vartime(&self, convention: Convention, call: &Call) -> Answer {
        let (mut verifier, mut claims) = (Verifier::new(self.group, call.table), Vec::new());
        let items = call.sift(|VerifyItem { public_key: bytes, signature, message }| {
            let key = verifier.decode_vartime(bytes)?;
            let Signature { r, s, .. } =
                Signature::decode_vartime(self.group, convention.format, signature)?;
            let identity = (convention.input == Input::Message)
                .then(|| key.map_or_else(|| self.identity(bytes), |key| self.identity_of(&key)));
            let e =
                dsa::digest(call, convention, identity.as_deref().unwrap_or_default(), message)?;
            claims.push(Claim {
                u: s,
                v: self.order.add(&r, &s),
                r: self.order.sub(&r, &e.declassify()),
            });
            verifier.keys.extend_from_slice(key.as_slice());
            Ok(())
        })?;
        items.verdicts(&verifier.verify_vartime(&claims))
    }
}
