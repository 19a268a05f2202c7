//! ECDSA: SEC 1, sections 4.1.3, 4.1.4 and 4.1.6.
//!
//! A recovery id is 2j + the parity of R's y, where R's x is r + j·n.

use super::call::{Answer, Call};
use super::dsa::{self, Equations, Options, Signer, Task, Verifier};
use super::signature::{Format, Signature};
use crate::curves::{Claim, DsaGroup, Family, NonZero, Order, Point, PublicScalar, Scalar, sec1};
use crate::fault::{Fault, require};
use crate::numbered::numbered;
use alloc::vec::Vec;

numbered! {
    /// Each begins with the settings `hash`, `prehashed` and `format`.
    EcdsaOperation {
        /// `low_s`, `numbered`, `entropy`; a secret key and a message → the signature.
        Sign,
        /// `low_s`; a public key, a signature and a message → nothing.
        Verify,
        /// `compressed`; one item of a signature and a message → the public key.
        Recover,
    }
}

/// Carries out an operation.
pub fn serve(operation: EcdsaOperation, call: &Call) -> Answer {
    let (group, options) = (dsa::group(call)?, &Options::read(call)?);
    let is_prime = group.params().family == Family::Prime;
    require(is_prime || options.format != Format::Recovered, Fault::BadRequest)?;
    match operation {
        EcdsaOperation::Sign => sign(group, options, call),
        EcdsaOperation::Verify => verify_vartime(group, options, call),
        EcdsaOperation::Recover => recover_vartime(group, options, call),
    }
}

struct Ecdsa<'a>(&'a Order);

impl Equations for Ecdsa<'_> {
    const LABEL: &'static [u8] = b"";

    fn divisor(&self, _: &Task, k: &NonZero) -> Scalar {
        **k
    }

    /// r = x and s = (e + r·d)/k.
    fn solve(
        &self,
        Task { d, e }: &Task,
        _: &NonZero,
        x: &Scalar,
        inverse: &Scalar,
    ) -> [Scalar; 2] {
        let n = self.0;
        [*x, n.mul(&n.add(e, &n.mul(x, d)), inverse)]
    }
}

fn sign(group: &dyn DsaGroup, options: &Options, call: &Call) -> Answer {
    let (order, low_s) = (group.order(), call.flag()?);
    let (signer, mut tasks) = (Signer::read(call, options.hash)?, Vec::new());
    let items = call.sift(|[secret, message]| {
        let d = sec1::decode_secret_key(group, secret)?;
        tasks.push(Task { d, e: options.digest(call, &[], message)? });
        Ok(())
    })?;
    let signed = signer.sign_each(&Ecdsa(order), &tasks);
    items.answer(&mut |i, out| {
        let (mut signature, point) = signed[i].ok_or(Fault::NoSignature)?;
        if options.format == Format::Recovered {
            signature.recovery = recovery_id(order, &point, &signature.r);
        }
        signature.lowered_if(low_s, order).encode(order, options.format, out)
    })
}

fn verify_vartime(group: &dyn DsaGroup, options: &Options, call: &Call) -> Answer {
    let (order, low_s) = (group.order(), call.flag()?);
    // A recovery id is checked on R itself, which a table does not give.
    let recovers = options.format == Format::Recovered;
    let mut verifier = Verifier::new(group, if recovers { &[] } else { call.table });
    let mut signed = Vec::new();
    let items = call.sift(|[key, signature, message]| {
        let key = verifier.decode_vartime(key)?;
        let signature = Signature::decode_vartime(group, options.format, signature)?;
        require(!(low_s && signature.is_high(order)), Fault::Mismatch)?;
        signed.push((signature, options.digest(call, &[], message)?.declassify()));
        verifier.keys.extend_from_slice(key.as_slice());
        Ok(())
    })?;

    // R = (e/s)·G + (r/s)·Q has x = r.
    let inverses = group.inverses(signed.iter().map(|(signature, _)| signature.s));
    let claim = |((Signature { r, .. }, e), inverse): (&(_, _), _)| Claim {
        u: order.mul(e, inverse),
        v: order.mul(r, inverse),
        r: *r,
    };
    let claims: Vec<_> = signed.iter().zip(&inverses).map(claim).collect();
    if !recovers {
        return items.verdicts(&verifier.verify_vartime(&claims));
    }
    items.answer(&mut |i, _| {
        let Claim { u, v, r } = &claims[i];
        let point = group.sum_vartime(u, &[*v], &verifier.keys[i..]);
        let id = point.and_then(|point| recovery_id(order, &point, r));
        require(id == signed[i].0.recovery, Fault::Mismatch)
    })
}

/// Q = (s·R − e·G)/r.
fn recover_vartime(group: &dyn DsaGroup, options: &Options, call: &Call) -> Answer {
    let (order, compressed) = (group.order(), call.flag()?);
    call.single(|[signature, message], out| {
        let Signature { r, s, recovery } =
            Signature::decode_vartime(group, options.format, signature)?;
        let id = recovery.ok_or(Fault::BadRequest)?;
        let e = options.digest(call, &[], message)?.declassify();
        let x = (0..id / 2).fold(*r.integer(), |x, _| x.wrapping_add(&group.params().n));
        let point = group.decompress_vartime(&x, id & 1 == 1).or(Err(Fault::Mismatch))?;
        let inverse = &order.invert_public(&r);
        let (u, v) = (order.mul(&order.negate(&e), inverse), order.mul(&s, inverse));
        let key = group.sum_vartime(&u, &[v], &[point]).ok_or(Fault::Mismatch)?;
        sec1::encode(group, &key, compressed, out);
        Ok(())
    })
}

/// The recovery id of R; `None` unless its x is r modulo n and the id fits a byte, as it does
/// whenever the cofactor is below 128.
fn recovery_id(order: &Order, point: &Point, r: &PublicScalar) -> Option<u8> {
    let mut x = *r.integer();
    for j in 0..128 {
        if x.equals(&point.xy().x).declassify() {
            return Some(2 * j + point.xy().y.window(0, 1) as u8);
        }
        x = x.wrapping_add(order.modulus().value());
    }
    None
}
