//! SM2 key exchange: GB/T 32918.3, section 6.1.
//!
//! Each side has a lasting key pair (d, P) and an ephemeral one (r, R). It folds them into the one
//! secret d + x̄·r, whose public key P + x̄·R the other side can compute. The rest is Diffie-Hellman.

use super::call::{Answer, Call};
use super::sm2_hashes::{Id, LENGTH, SM3, coordinates, derive_key};
use crate::curves::{NonZero, Order, Point, PublicScalar, Scalar, Sec1Group, sec1};
use crate::fault::{Fault, Result, require};
use crate::protocol::{Exchanged, Role, Sm2ExchangeOperation, Wire};
use alloc::vec::Vec;

/// Carries out the operation.
pub fn serve(operation: Sm2ExchangeOperation, call: &Call) -> Answer {
    let Sm2ExchangeOperation::Exchange { role, length, own, peer } = operation;
    let group = call.sec1()?;
    require(group.params().field_bytes() == LENGTH, Fault::BadRequest)?;
    require(length <= 1 << 20, Fault::KeyTooLong)?;
    let ids = [Id::new(own.id)?, Id::new(peer.id)?];
    let secret = |place, key| sec1::decode_secret_key(group, key).map_err(|fault| (fault, place));
    let public = |place, key| sec1::decode_vartime(group, key).map_err(|fault| (fault, place));
    let decode = || {
        let secrets = [secret(0, own.key)?, secret(1, own.ephemeral_key)?];
        Ok((secrets, [public(2, peer.key)?, public(3, peer.ephemeral_key)?]))
    };
    match decode() {
        Ok(keys) => call.single(|out| exchange(group, role, ids, keys, length, out)),
        Err((fault, place)) => Ok(Fault::at(fault, Some(place)).to_answer()),
    }
}

/// x̄: the low half of a point's x, with its highest bit set.
fn weight(order: &Order, point: &Point) -> PublicScalar {
    let w = order.bits().div_ceil(2) - 1;
    let mut low = point.xy().x.low_bits(w);
    low.insert(w, 1);
    order.reduce(&low, w + 1)
}

/// Each pair is the lasting key and then the ephemeral one, and `ids` are this side's and the peer's.
fn exchange(
    group: &dyn Sec1Group,
    role: Role,
    ids: [Id; 2],
    (secrets, peer): ([NonZero; 2], [Point; 2]),
    length: usize,
    out: &mut Vec<u8>,
) -> Result<()> {
    let (order, own) = (group.order(), group.public_points(&secrets));
    let t = order.add(&secrets[0], &order.mul(&weight(order, &own[1]).classify(), &secrets[1]));
    // It is zero only if the peer finds that this side's public keys cancel.
    let t = NonZero::new(t).ok_or(Fault::SecretKeysCancel)?;
    let sum = group.sum_vartime(&Scalar::ZERO, &[Scalar::ONE, weight(order, &peer[1])], &peer);
    let sum = sum.ok_or(Fault::PublicKeysCancel)?;
    let [x, y] = &coordinates(group.mul(&[*t], &[sum.classify()])[0].xy());

    // What is hashed of each side, and the byte that begins its tag. A is the initiator.
    let side = |id: Id, keys: &[Point]| {
        (id.digest(group, coordinates(keys[0].xy()).as_flattened()), coordinates(keys[1].xy()))
    };
    let (own, peer) = (side(ids[0], &own), side(ids[1], &peer));
    let ((z_a, r_a), (z_b, r_b), marks) = match role {
        Role::Initiator => (own, peer, [3, 2]),
        Role::Responder => (peer, own, [2, 3]),
    };
    let transcript = SM3.digest(&[x, &z_a, &z_b, r_a.as_flattened(), r_b.as_flattened()]);
    let [confirmation, peer_confirmation] =
        &marks.map(|mark| SM3.digest(&[&[mark], y, &transcript]));
    let mut key = Vec::new();
    derive_key(&[x, y, &z_a, &z_b], length, &mut key)?;
    Exchanged { key: &key, confirmation, peer_confirmation }.write(out);
    Ok(())
}
