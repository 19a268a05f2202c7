//! The SM2 signature scheme: GB/T 32918.2, sections 5.5, 6.1 and 7.1.

use super::call::{Answer, Call};
use super::dsa::{self, Equations, Input, Options, Signer, Task, Verifier};
use super::hash::{Digest, Hash};
use super::signature::{Format, Signature};
use crate::curves::{Claim, DsaGroup, Group, NonZero, Order, Point, Scalar, sec1};
use crate::fault::{Fault, require};
use crate::numbered::numbered;
use alloc::vec::Vec;

numbered! {
    /// Each begins with the settings `hash`, `prehashed`, `format` and `id`.
    Sm2Operation {
        /// `numbered`, `entropy`; a secret key and a message → the signature.
        Sign,
        /// A public key, a signature and a message → nothing. A prepared key is uncompressed.
        Verify,
    }
}

/// Carries out an operation.
pub fn serve(operation: Sm2Operation, call: &Call) -> Answer {
    let (group, options) = (dsa::group(call)?, &Options::read(call)?);
    let id = call.field()?;
    // The ID's length in bits has to fit two bytes, and 1 + d must not be zero.
    let is_possible = id.len() < 8192 && group.params().excludes_minus_one;
    require(is_possible && options.format != Format::Recovered, Fault::BadRequest)?;
    let sm2 = Sm2 { group, order: group.order(), id };
    match operation {
        Sm2Operation::Sign => sm2.sign(options, call),
        Sm2Operation::Verify => sm2.verify_vartime(options, call),
    }
}

struct Sm2<'a> {
    group: &'a dyn DsaGroup,
    order: &'a Order,
    id: &'a [u8],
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
    /// Z_A = SM3(ENTL ‖ ID ‖ a ‖ b ‖ G ‖ Q), which is hashed before the message, from the
    /// uncompressed Q.
    fn identity(&self, key: &[u8]) -> Digest {
        let (params, mut curve) = (self.group.params(), Vec::with_capacity(128));
        for value in [&params.a, &params.b, &params.generator.x, &params.generator.y] {
            value.push_be_bytes(params.field_bytes(), &mut curve);
        }
        let bits = (8 * self.id.len() as u16).to_be_bytes();
        Hash::Sm3.function().digest(&[&bits, self.id, &curve, key.get(1..).unwrap_or_default()])
    }

    fn identity_of(&self, key: &Point) -> Digest {
        let mut bytes = Vec::with_capacity(65);
        sec1::encode(self.group, key, false, &mut bytes);
        self.identity(&bytes)
    }

    fn sign(&self, options: &Options, call: &Call) -> Answer {
        let (group, signer): (&dyn Group, _) = (self.group, Signer::read(call, options.hash)?);
        let (mut secrets, mut messages) = (Vec::new(), Vec::new());
        let items = call.sift(|[secret, message]| {
            secrets.push(sec1::decode_secret_key(group, secret)?);
            messages.push(message);
            Ok(())
        })?;
        let binds = options.input == Input::Message && call.stream.is_start();
        let keys = if binds { group.public_points(&secrets) } else { Vec::new() };
        let mut tasks = Vec::with_capacity(secrets.len());
        for (i, (&d, message)) in secrets.iter().zip(messages).enumerate() {
            let identity = keys.get(i).map(|key| self.identity_of(key));
            let e = options.digest(call, identity.as_deref().unwrap_or_default(), message)?;
            tasks.push(Task { d, e });
        }
        let signed = signer.sign_each(self, &tasks);
        items.answer(&mut |i, out| {
            signed[i].ok_or(Fault::NoSignature)?.0.encode(self.order, options.format, out)
        })
    }

    /// s·G + (r + s)·Q has x = r − e.
    fn verify_vartime(&self, options: &Options, call: &Call) -> Answer {
        let (mut verifier, mut claims) = (Verifier::new(self.group, call.table), Vec::new());
        let items = call.sift(|[bytes, signature, message]| {
            let key = verifier.decode_vartime(bytes)?;
            let Signature { r, s, .. } =
                Signature::decode_vartime(self.group, options.format, signature)?;
            let identity = (options.input == Input::Message)
                .then(|| key.map_or_else(|| self.identity(bytes), |key| self.identity_of(&key)));
            let e = options.digest(call, identity.as_deref().unwrap_or_default(), message)?;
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
