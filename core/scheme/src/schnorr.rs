//! Schnorr signatures on secp256k1: Wuille, Nick and Ruffing, BIP 340.
//!
//! A point is known by its x, and stands for the one of the two whose y is even.

use super::call::{Answer, Call};
use super::hash::{Digest, Function, Hash};
use super::keypair::sample;
use crate::curves::{Group, NonZero, Order, Point, Scalar, SchnorrGroup, sec1};
use crate::fault::{Fault, Result, require};
use crate::field::Uint;
use crate::numbered::numbered;
use alloc::vec::Vec;

const SHA256: Function = Hash::Sha256.function();

/// An x, or a scalar.
type Bytes = [u8; 32];

numbered! {
    /// All but signing and verifying have one item.
    SchnorrOperation {
        /// Random candidates → a secret key, then its public key.
        Generate,
        /// A secret key → its public key.
        PublicKey,
        /// A public key → nothing.
        CheckPublic,
        /// A public key → its table.
        Prepare,
        /// `numbered`, `aux_rand` or nothing for zeros; a secret key and a message → the signature.
        Sign,
        /// A public key, a signature and a message → nothing.
        Verify,
    }
}

/// Carries out an operation.
pub fn serve(operation: SchnorrOperation, call: &Call) -> Answer {
    use SchnorrOperation::*;
    let schnorr = call.curve.schnorr().ok_or(Fault::BadRequest)?;
    let (group, order): (&dyn Group, _) = (schnorr, schnorr.order());
    require(group.params().field_bits() == 256 && order.bits() == 256, Fault::BadRequest)?;
    match operation {
        Sign => sign(group, call),
        Verify => verify_vartime(schnorr, call),
        Generate => call.single(|[random], out| {
            let d = sample(order, random, &|_| true)?;
            order.encode(&d, out);
            out.extend_from_slice(&x_of(&group.public_points(&[d])[0]));
            Ok(())
        }),
        PublicKey => call.single(|[secret], out| {
            let d = sec1::decode_secret_key(group, secret)?;
            out.extend_from_slice(&x_of(&group.public_points(&[d])[0]));
            Ok(())
        }),
        CheckPublic => call.single(|[key], _| lift_vartime(group, key).map(drop)),
        Prepare => call.single(|[key], out| {
            *out = schnorr.prepare_key_vartime(&lift_vartime(group, key)?);
            Ok(())
        }),
    }
}

fn to_bytes(value: &Uint) -> Bytes {
    let mut bytes = [0; 32];
    value.write_be_bytes(&mut bytes);
    bytes
}

fn x_of(point: &Point) -> Bytes {
    to_bytes(&point.xy().x)
}

fn lift_vartime(group: &dyn Group, x: &[u8]) -> Result<Point> {
    require(x.len() == 32, Fault::PointForm)?;
    group.decompress_vartime(&Uint::from_be_bytes(x), false)
}

/// What a hash under one tag begins with.
struct Tag(Digest);

impl Tag {
    fn new(name: &[u8]) -> Self {
        Self(SHA256.digest(&[b"BIP0340/", name]))
    }

    /// That, then two values.
    fn prefix(&self, a: &[u8], b: &[u8]) -> Vec<u8> {
        [&self.0, &self.0, a, b].concat()
    }
}

fn reduce<S>(order: &Order, digest: &Digest) -> Scalar<S> {
    order.reduce(&Uint::from_be_bytes(digest), 256)
}

/// Whichever of ±k gives a point with an even y, where `point` is k·G.
fn for_even_y(order: &Order, k: &Scalar, point: &Point) -> Scalar {
    Scalar::select(point.xy().y.bit(0), &order.negate(k), k)
}

/// R = k·G and s = k + H(R ‖ P ‖ m)·d, where k = H(d ⊕ H(aux_rand) ‖ P ‖ m) and P = d·G.
fn sign(group: &dyn Group, call: &Call) -> Answer {
    let (order, is_numbered) = (group.order(), call.flag()?);
    let aux: Bytes = match call.field()? {
        [] => [0; 32],
        aux => aux.try_into().or(Err(Fault::BadRequest))?,
    };
    let (mut secrets, mut messages) = (Vec::new(), Vec::new());
    let items = call.sift(|[secret, message]| {
        secrets.push(sec1::decode_secret_key(group, secret)?);
        messages.push(message);
        Ok(())
    })?;

    let [aux_tag, nonce_tag, challenge_tag] = [&b"aux"[..], b"nonce", b"challenge"].map(Tag::new);
    let (mut tasks, mut nonces) = (Vec::new(), Vec::new());
    for (i, key) in group.public_points(&secrets).iter().enumerate() {
        let d = for_even_y(order, &secrets[i], key);
        // One random draw serves a batch, as each item mixes its index in.
        let index = if is_numbered { call.first.wrapping_add(i as u32) } else { 0 };
        let mut aux = aux;
        aux.iter_mut().zip(index.to_le_bytes()).for_each(|(byte, mask)| *byte ^= mask);
        let (mut masked, mask) =
            (to_bytes(d.integer()), SHA256.digest(&[&aux_tag.prefix(&aux, &[])]));
        masked.iter_mut().zip(&*mask).for_each(|(byte, mask)| *byte ^= mask);
        let prefix = nonce_tag.prefix(&masked, &x_of(key));
        let k = reduce(order, &call.stream.first_digest(SHA256, &prefix, messages[i])?);
        nonces.push(NonZero::new(k).ok_or(Fault::NoSignature)?);
        tasks.push((d, x_of(key), prefix));
    }

    let commitments = group.public_points(&nonces);
    items.answer(&mut |i, out| {
        let ((d, key, nonce_prefix), r) = (&tasks[i], x_of(&commitments[i]));
        let prefixes = [&nonce_prefix[..], &challenge_tag.prefix(&r, key)];
        let e = reduce(order, &call.stream.second_digest(SHA256, prefixes, messages[i])?);
        let s = order.add(&for_even_y(order, &nonces[i], &commitments[i]), &order.mul(&e, d));
        out.extend_from_slice(&r);
        // It is the signature.
        order.encode(&s.declassify(), out);
        Ok(())
    })
}

/// R = s·G − H(r ‖ P ‖ m)·P has x = r and an even y.
fn verify_vartime(group: &dyn SchnorrGroup, call: &Call) -> Answer {
    let (order, is_prepared, tag) = (group.order(), !call.table.is_empty(), Tag::new(b"challenge"));
    let (mut keys, mut scalars, mut commitments) = (Vec::new(), Vec::new(), Vec::new());
    let items = call.sift(|[key, signature, message]| {
        let point = (!is_prepared).then(|| lift_vartime(group, key)).transpose()?;
        let ([r, s], []) = signature.as_chunks::<32>() else {
            return Err(Fault::SignatureForm);
        };
        let s = order.scalar(&Uint::from_be_bytes(s)).ok_or(Fault::SignatureRange)?;
        let e = reduce(order, &call.stream.digest(SHA256, &tag.prefix(r, key), message)?);
        keys.extend_from_slice(point.as_slice());
        scalars.push([s, order.negate(&e)]);
        commitments.push(r);
        Ok(())
    })?;
    let found = match is_prepared {
        true => scalars.iter().map(|uv| group.prepared_point_vartime(uv, call.table)).collect(),
        false => group.points_vartime(&scalars, &keys),
    };
    items.answer(&mut |i, _| {
        let fits = |point: Point| x_of(&point) == *commitments[i] && point.xy().y.window(0, 1) == 0;
        require(found[i].is_some_and(fits), Fault::Mismatch)
    })
}
