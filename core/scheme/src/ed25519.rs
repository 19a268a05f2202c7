//! Ed25519: RFC 8032, section 5.1, and for verifying also de Valence's ZIP 215.

use super::call::{Answer, Call};
use super::hash::{Function, Hash};
use crate::curves::edwards::{Clamped, CurvePoint, EdwardsGroup, Encoded, reduce, write_u};
use crate::curves::{Order, Params, PublicScalar, Scalar};
use crate::fault::{Fault, Result, require};
use crate::field::{Choice, Uint};
use crate::protocol::{Ed25519Operation, Rules, SignItem, VerifyItem};
use alloc::vec::Vec;

const SHA512: Function = Function::of(Hash::Sha512);

/// Carries out an operation.
pub fn serve(operation: Ed25519Operation, call: &Call) -> Answer {
    let group = call.curve.edwards().ok_or(Fault::BadRequest)?;
    let params = group.params();
    match operation {
        Ed25519Operation::PublicKey { secret_key } => call.single(|out| {
            let key = SecretKey::decode(group, secret_key)?;
            out.extend_from_slice(&key.public_key(params, &group.public_points(&[key.scalar])[0])?);
            Ok(())
        }),
        Ed25519Operation::CheckPublic { public_key: key } => call.single(|_| {
            group.require_strict_vartime(key)?;
            group.decode_vartime(key).map(drop)
        }),
        Ed25519Operation::Prepare { public_key: key } => call.single(|out| {
            out.extend(group.prepare_vartime(&group.decode_vartime(key)?));
            Ok(())
        }),
        Ed25519Operation::Sign {} => sign(group, call),
        Ed25519Operation::Verify { rules } => verify_vartime(group, rules, call),
        Ed25519Operation::CheckPoint { point } => {
            call.single(|_| group.decode_vartime(point).map(drop))
        }
        Ed25519Operation::ToX25519Public { public_key } => call.single(|out| {
            let point = decode_in_subgroup_vartime(group, public_key)?;
            out.extend_from_slice(&write_u(params, &group.u_of(&point)));
            Ok(())
        }),
        Ed25519Operation::ToX25519Secret { secret_key } => call.single(|out| {
            let key = SecretKey::decode(group, secret_key)?;
            if !key.claimed.is_empty() {
                key.public_key(params, &group.public_points(&[key.scalar])[0])?;
            }
            out.extend_from_slice(&write_u(params, key.clamped.integer()));
            Ok(())
        }),
    }
}

/// The point of order n in `bytes`. Only such a P is −(n − 1)·P.
fn decode_in_subgroup_vartime(group: &dyn EdwardsGroup, bytes: &[u8]) -> Result<CurvePoint> {
    group.require_strict_vartime(bytes)?;
    let (point, last) = (group.decode_vartime(bytes)?, group.order().negate(&PublicScalar::ONE));
    let product = group.differences_vartime(&[[PublicScalar::ZERO, last]], &[point])[0];
    require(*product.encode(group.params()) == *bytes, Fault::PointOutsideSubgroup).map(|()| point)
}

/// What a seed expands to.
struct SecretKey<'a> {
    clamped: Clamped,
    /// The same, modulo n.
    scalar: Scalar,
    /// The key of its nonces.
    prefix: [u8; 32],
    /// The public key that came with the seed, if any. It is compared, and never used.
    claimed: &'a [u8],
}

impl<'a> SecretKey<'a> {
    fn decode(group: &dyn EdwardsGroup, bytes: &'a [u8]) -> Result<Self> {
        require(matches!(bytes.len(), 32 | 64), Fault::SecretKey)?;
        let (seed, claimed) = bytes.split_at(32);
        let digest = SHA512.digest(&[seed]);
        let (halves, _) = digest.as_chunks();
        let clamped = Clamped::new(group.params(), &halves[0]);
        Ok(Self { clamped, scalar: clamped.reduce(group.order()), prefix: halves[1], claimed })
    }

    /// The encoding of `point`, which is its scalar times G.
    fn public_key(&self, params: &Params, point: &CurvePoint) -> Result<Encoded> {
        // A caller who mistakes the layout has put a secret there.
        let key = point.encode(params);
        let fits = self.claimed.is_empty() || Choice::is_equal(self.claimed, &key).declassify();
        require(fits, Fault::KeyMismatch).map(|()| key)
    }
}

/// R = r·G and s = r + H(R ‖ A ‖ M)·a, where r = H(prefix ‖ M) and A = a·G.
fn sign(group: &dyn EdwardsGroup, call: &Call) -> Answer {
    let (order, mut tasks, mut scalars) = (group.order(), Vec::new(), Vec::new());
    let items = call.sift(|SignItem { secret_key, public_half, message }| {
        let (key, public_half) =
            (SecretKey::decode(group, secret_key)?, <[u8; 32]>::try_from(public_half).ok());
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
        let public_key = match &public_half {
            Some(half) => &half[..],
            None => &key.public_key(group.params(), &points[at + 1])?,
        };
        let r = points[at].encode(group.params());
        let bound = [&r, public_key].concat();
        let digest = call.stream.second_digest(SHA512, [&key.prefix, &bound], message)?;
        let s = order.add(&scalars[at], &order.mul(&reduce(order, &digest), &key.scalar));
        out.extend_from_slice(&r);
        // It is the signature.
        order.encode(&s.declassify(), out);
        out[32..].reverse();
        Ok(())
    })
}

/// R and s.
fn decode_signature<'a>(order: &Order, bytes: &'a [u8]) -> Result<(&'a [u8], PublicScalar)> {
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
        let key = public_key;
        require(key.len() == 32, Fault::PointForm)?;
        if rules == Rules::Strict {
            group.require_strict_vartime(key)?;
        }
        let point = (!is_prepared).then(|| group.decode_vartime(key)).transpose()?;
        let (r, s) = decode_signature(order, signature)?;
        let digest = call.stream.digest(SHA512, &[r, key].concat(), message)?;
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
        let is_same = *point.encode(group.params()) == *r;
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
