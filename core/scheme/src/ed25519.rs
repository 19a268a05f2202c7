//! Ed25519: RFC 8032, section 5.1, and for verifying also de Valence's ZIP 215.

use super::call::{Answer, Call};
use super::hash::{Digest, Function, Hash};
use crate::curves::edwards::{Clamped, CurvePoint, EdwardsGroup, Encoded};
use crate::curves::{Order, PublicScalar, Scalar};
use crate::fault::{Fault, Result, require};
use crate::field::{Choice, Uint};
use crate::protocol::{Ed25519Operation, Rules, SignItem, VerifyItem};
use alloc::vec::Vec;

const SHA512: Function = Function::of(Hash::Sha512);

/// Carries out an operation.
pub fn serve(operation: Ed25519Operation, call: &Call) -> Answer {
    let group = call.curve.edwards().ok_or(Fault::BadRequest)?;
    match operation {
        Ed25519Operation::PublicKey { secret_key } => call.single(|out| {
            let key = SecretKey::decode(group.order(), secret_key)?;
            out.extend_from_slice(&key.public_key(&group.public_points(&[key.scalar])[0])?);
            Ok(())
        }),
        Ed25519Operation::CheckPublic { public_key: key } => call.single(|_| {
            group.require_strict_vartime(encoded(key)?)?;
            group.decode_vartime(encoded(key)?).map(drop)
        }),
        Ed25519Operation::Prepare { public_key: key } => call.single(|out| {
            out.extend(group.prepare_vartime(&group.decode_vartime(encoded(key)?)?));
            Ok(())
        }),
        Ed25519Operation::Sign {} => sign(group, call),
        Ed25519Operation::Verify { rules } => verify_vartime(group, rules, call),
    }
}

fn encoded(key: &[u8]) -> Result<&Encoded> {
    key.try_into().or(Err(Fault::PointForm))
}

/// A digest as an integer, low byte first, modulo n.
fn reduce<S>(order: &Order, digest: &Digest) -> Scalar<S> {
    order.reduce_bytes(&digest.iter().rev().copied().collect::<Vec<_>>())
}

/// What a seed expands to.
struct SecretKey<'a> {
    scalar: Scalar,
    /// The key of its nonces.
    prefix: Encoded,
    /// The public key that came with the seed, if any. It is compared, and never used.
    claimed: &'a [u8],
}

impl<'a> SecretKey<'a> {
    fn decode(order: &Order, bytes: &'a [u8]) -> Result<Self> {
        require(matches!(bytes.len(), 32 | 64), Fault::SecretKey)?;
        let (seed, claimed) = bytes.split_at(32);
        let digest = SHA512.digest(&[seed]);
        let (halves, _) = digest.as_chunks();
        Ok(Self { scalar: Clamped::new(&halves[0]).reduce(order), prefix: halves[1], claimed })
    }

    /// The encoding of `point`, which is its scalar times G.
    fn public_key(&self, point: &CurvePoint) -> Result<Encoded> {
        // A caller who mistakes the layout has put a secret there.
        let key = point.encode();
        let fits = self.claimed.is_empty() || Choice::is_equal(self.claimed, &key).declassify();
        require(fits, Fault::KeyMismatch).map(|()| key)
    }
}

/// R = r·G and s = r + H(R ‖ A ‖ M)·a, where r = H(prefix ‖ M) and A = a·G.
fn sign(group: &dyn EdwardsGroup, call: &Call) -> Answer {
    let (order, mut tasks, mut scalars) = (group.order(), Vec::new(), Vec::new());
    let items = call.sift(|SignItem { secret_key, public_half, message }| {
        let (key, public_half) = (SecretKey::decode(order, secret_key)?, encoded(public_half).ok());
        let nonce = reduce(order, &call.stream.first_digest(SHA512, &key.prefix, message)?);
        let at = scalars.len();
        scalars.push(nonce);
        if public_half.is_none() {
            scalars.push(key.scalar);
        }
        tasks.push((key, public_half, message, at));
        Ok(())
    })?;
    let points = group.public_points(&scalars);
    items.answer(&mut |i, out| {
        let &(ref key, public_half, message, at) = &tasks[i];
        let public_key = public_half.map_or_else(|| key.public_key(&points[at + 1]), |a| Ok(*a))?;
        let bound = [points[at].encode(), public_key];
        let digest =
            call.stream.second_digest(SHA512, [&key.prefix, bound.as_flattened()], message)?;
        let s = order.add(&scalars[at], &order.mul(&reduce(order, &digest), &key.scalar));
        out.extend_from_slice(&bound[0]);
        // It is the signature.
        order.encode(&s.declassify(), out);
        out[32..].reverse();
        Ok(())
    })
}

/// R and s.
fn decode_signature<'a>(order: &Order, bytes: &'a [u8]) -> Result<(&'a Encoded, PublicScalar)> {
    let ([r, s], []) = bytes.as_chunks::<32>() else {
        return Err(Fault::SignatureForm);
    };
    let mut s = *s;
    s.reverse();
    Ok((r, order.scalar(&Uint::from_be_bytes(&s)).ok_or(Fault::SignatureRange)?))
}

/// R = s·G − H(R ‖ A ‖ M)·A. Each item has its own equation, so torsion in one affects no other.
fn verify_vartime(group: &dyn EdwardsGroup, rules: Rules, call: &Call) -> Answer {
    let (order, is_prepared) = (group.order(), !call.table.is_empty());
    let (mut keys, mut scalars, mut commitments) = (Vec::new(), Vec::new(), Vec::new());
    let items = call.sift(|VerifyItem { public_key, signature, message }| {
        let key = encoded(public_key)?;
        if rules == Rules::Strict {
            group.require_strict_vartime(key)?;
        }
        let point = (!is_prepared).then(|| group.decode_vartime(key)).transpose()?;
        let (r, s) = decode_signature(order, signature)?;
        let digest = call.stream.digest(SHA512, [*r, *key].as_flattened(), message)?;
        keys.extend_from_slice(point.as_slice());
        scalars.push([s, reduce(order, &digest)]);
        commitments.push(r);
        Ok(())
    })?;
    let found = if is_prepared { Vec::new() } else { group.differences_vartime(&scalars, &keys) };
    items.answer(&mut |i, _| {
        let prepared = || group.prepared_difference_vartime(&scalars[i], call.table);
        let (point, r) =
            (found.get(i).copied().or_else(prepared).ok_or(Fault::Mismatch)?, commitments[i]);
        let is_same = point.encode() == *r;
        let holds = match rules {
            Rules::Strict => is_same && group.require_strict_vartime(r).is_ok(),
            Rules::Zip215 => {
                is_same
                    || group
                        .decode_vartime(r)
                        .is_ok_and(|r| group.differ_by_torsion_vartime(&point, &r))
            }
        };
        require(holds, Fault::Mismatch)
    })
}
