//! ECDSA: SEC 1, sections 4.1.3, 4.1.4 and 4.1.6.
//!
//! A recovery id is 2j + the parity of R's y, where R's x is r + j·n.

use super::call::{Answer, Call};
use super::dsa::{self, Equations, Signer, Task, Verifier};
use super::signature::Signature;
use crate::curves::{Claim, Compressed, Family, NonZero, Order, Point, PublicScalar, Scalar};
use crate::curves::{Sec1Group, sec1};
use crate::fault::{Fault, require};
use crate::field::Choice;
use crate::protocol::{
    Convention, EcdsaOperation, Format, Nonce, RecoverItem, SignItem, VerifyItem,
};
use alloc::vec::Vec;

/// Carries out an operation.
pub fn serve<'a>(operation: EcdsaOperation<'a>, call: &Call<'a>) -> Answer {
    use EcdsaOperation::*;
    let group = dsa::group(call)?;
    let (Sign { convention, .. } | Verify { convention, .. } | Recover { convention, .. }) =
        operation;
    let is_prime = group.params().family == Family::Prime;
    require(is_prime || convention.format != Format::Recovered, Fault::BadRequest)?;
    match operation {
        Sign { low_s, nonce, .. } => sign(group, convention, low_s, nonce, call),
        Verify { low_s, .. } => verify_vartime(group, convention, low_s, call),
        Recover { compressed, .. } => recover_vartime(group, convention, compressed, call),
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

fn sign<'a>(
    group: &dyn Sec1Group,
    convention: Convention,
    low_s: bool,
    nonce: Nonce<'a>,
    call: &Call<'a>,
) -> Answer {
    let (order, signer) = (group.order(), Signer::new(call, convention.hash, nonce)?);
    let mut tasks = Vec::new();
    let items = call.sift(|SignItem { secret_key, message, .. }| {
        let d = sec1::decode_secret_key(group, secret_key)?;
        tasks.push(Task { d, e: dsa::digest(call, convention, &[], message)? });
        Ok(())
    })?;
    let signed = signer.sign_each(&Ecdsa(order), &tasks);
    items.answer(&mut |i, out| {
        let (mut signature, point) = signed[i].ok_or(signer.refusal())?;
        if convention.format == Format::Recovered {
            signature.recovery = recovery_id(order, &point, &signature.r);
        }
        signature
            .lowered_if(low_s, order)
            .encode(order, convention.format, out)
            .or(Err(signer.refusal()))
    })
}

fn verify_vartime(
    group: &dyn Sec1Group,
    convention: Convention,
    low_s: bool,
    call: &Call,
) -> Answer {
    let order = group.order();
    // A recovery id is checked on R itself, which a table does not give.
    let recovers = convention.format == Format::Recovered;
    let mut verifier = Verifier::new(group, if recovers { &[] } else { call.table });
    let mut signed = Vec::new();
    let items = call.sift(|VerifyItem { public_key, signature, message }| {
        let key = verifier.decode_vartime(public_key)?;
        let signature = Signature::decode_vartime(group, convention.format, signature)?;
        require(!(low_s && signature.is_high(order)), Fault::Mismatch)?;
        signed.push((signature, dsa::digest(call, convention, &[], message)?.declassify()));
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
fn recover_vartime(
    group: &dyn Sec1Group,
    convention: Convention,
    compressed: bool,
    call: &Call,
) -> Answer {
    let (order, mut signed, mut points) = (group.order(), Vec::new(), Vec::new());
    let items = call.sift(|RecoverItem { signature, message }| {
        let Signature { r, s, recovery } =
            Signature::decode_vartime(group, convention.format, signature)?;
        let id = recovery.ok_or(Fault::BadRequest)?;
        let e = dsa::digest(call, convention, &[], message)?.declassify();
        let x = (0..id / 2).fold(*r.integer(), |x, _| x.wrapping_add(&group.params().n));
        signed.push((r, [order.negate(&e), s]));
        points.push(Compressed { x, y_bit: Choice::from_bit((id & 1).into()) });
        Ok(())
    })?;
    let inverses = group.inverses(signed.iter().map(|(r, ..)| *r));
    let divide = |((_, scalars), inverse): (&(_, [PublicScalar; 2]), _)| {
        scalars.map(|k| order.mul(&k, inverse))
    };
    let scalars: Vec<_> = signed.iter().zip(&inverses).map(divide).collect();
    let keys = group.compressed_points_vartime(&scalars, &points);
    items.answer(&mut |i, out| {
        let key = keys[i].ok().flatten().ok_or(Fault::Mismatch)?;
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
