//! Schnorr signatures on secp256k1: Wuille, Nick and Ruffing, BIP 340.
//!
//! A point is known by its x, and stands for the one of the two whose y is even.

use super::call::{Answer, Call};
use super::hash::{Digest, Function, Hash};
use super::keypair::{generate, public_halves, public_key};
use super::nonce::hedge;
use crate::curves::{Compressed, NonZero, Order, Point, PublicScalar, Scalar, Sec1Group, sec1};
use crate::fault::{Fault, Result, require};
use crate::field::{Choice, Uint};
use crate::protocol::{Nonce, NonceSource, SchnorrOperation, SignItem, VerifyItem};
use alloc::vec::Vec;

const SHA256: Function = Function::of(Hash::Sha256);

/// An x, or a scalar.
type Bytes = [u8; 32];

/// Carries out an operation.
pub fn serve(operation: SchnorrOperation, call: &Call) -> Answer {
    use SchnorrOperation::*;
    let group = call.sec1()?;
    let order = group.order();
    require(group.params().field_bits() == 256 && order.bits() == 256, Fault::BadRequest)?;
    let x_only = |key: &Point, out: &mut Vec<u8>| {
        out.extend_from_slice(&x_of(key));
        Ok(())
    };
    match operation {
        Sign { nonce } => sign(group, nonce, call),
        Verify {} => verify_vartime(group, call),
        Generate { candidates } => call.single(|out| generate(group, candidates, x_only, out)),
        PublicKey { secret_key } => call.single(|out| x_only(&public_key(group, secret_key)?, out)),
        PublicHalf { secret_key } => call.single(|out| {
            sec1::encode(group, &public_key(group, secret_key)?, true, out);
            Ok(())
        }),
        CheckPublic { public_key } => call.single(|_| lift_vartime(group, public_key).map(drop)),
        Prepare { public_key } => call.single(|out| {
            out.extend(group.prepare_vartime(&lift_vartime(group, public_key)?));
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

fn read_key(x: &[u8]) -> Result<Compressed> {
    require(x.len() == 32, Fault::PointForm)?;
    Ok(Compressed { x: Uint::from_be_bytes(x), y_bit: Choice::from_bit(0) })
}

fn lift_vartime(group: &dyn Sec1Group, x: &[u8]) -> Result<Point> {
    group.decompress_vartime(&read_key(x)?.x, false)
}

/// r and s.
fn decode_signature<'a>(order: &Order, bytes: &'a [u8]) -> Result<(&'a Bytes, PublicScalar)> {
    let ([r, s], []) = bytes.as_chunks() else {
        return Err(Fault::SignatureForm);
    };
    Ok((r, order.scalar(&Uint::from_be_bytes(s)).ok_or(Fault::SignatureRange)?))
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

/// Whichever of ±k gives a point with an even y, given whether k·G has an odd one.
fn for_even_y(order: &Order, k: &Scalar, is_odd: Choice) -> Scalar {
    Scalar::select(is_odd, &order.negate(k), k)
}

/// The `aux_rand` of the item at `index`.
fn aux_rand(order: &Order, Nonce { source, bytes }: Nonce, index: u32) -> Result<Bytes> {
    let mut aux = [0; 32];
    match (source, bytes.len()) {
        (NonceSource::Hedged, _) => aux[..20].copy_from_slice(&hedge(bytes, order, index)),
        (NonceSource::Derived, 0 | 32) => aux[..bytes.len()].copy_from_slice(bytes),
        _ => return Err(Fault::BadRequest),
    }
    Ok(aux)
}

/// R = k·G and s = k + H(R ‖ P ‖ m)·d, where k = H(d ⊕ H(aux_rand) ‖ P ‖ m) and P = d·G.
fn sign(group: &dyn Sec1Group, nonce: Nonce, call: &Call) -> Answer {
    let (order, mut keys, mut messages) = (group.order(), Vec::new(), Vec::new());
    let items = call.sift(|SignItem { secret_key, public_half, message }| {
        keys.push((sec1::decode_secret_key(group, secret_key)?, public_half));
        messages.push(message);
        Ok(())
    })?;

    let [aux_tag, nonce_tag, challenge_tag] = [&b"aux"[..], b"nonce", b"challenge"].map(Tag::new);
    let (mut tasks, mut nonces) = (Vec::new(), Vec::new());
    let halves = public_halves(group, &keys, true);
    for (i, half) in halves.iter().enumerate() {
        let (&form, key) = half.split_first().ok_or(Fault::BadRequest)?;
        let d = for_even_y(order, &keys[i].0, !Choice::is_zero((form & 1).into()));
        let aux = aux_rand(order, nonce, call.first.wrapping_add(i as u32))?;
        let (mut masked, mask) =
            (to_bytes(d.integer()), SHA256.digest(&[&aux_tag.prefix(&aux, &[])]));
        masked.iter_mut().zip(&*mask).for_each(|(byte, mask)| *byte ^= mask);
        let prefix = nonce_tag.prefix(&masked, key);
        let k = reduce(order, &call.stream.first_digest(SHA256, &prefix, messages[i])?);
        nonces.push(NonZero::new(k).ok_or(Fault::NoSignature)?);
        tasks.push((d, key, prefix));
    }

    let commitments = group.public_points(&nonces);
    items.answer(&mut |i, out| {
        let ((d, key, nonce_prefix), r) = (&tasks[i], x_of(&commitments[i]));
        let prefixes = [&nonce_prefix[..], &challenge_tag.prefix(&r, key)];
        let e = reduce(order, &call.stream.second_digest(SHA256, prefixes, messages[i])?);
        let k = for_even_y(order, &nonces[i], commitments[i].xy().y.bit(0));
        let s = order.add(&k, &order.mul(&e, d));
        out.extend_from_slice(&r);
        // It is the signature.
        order.encode(&s.declassify(), out);
        Ok(())
    })
}

/// R = s·G − H(r ‖ P ‖ m)·P has x = r and an even y.
fn verify_vartime(group: &dyn Sec1Group, call: &Call) -> Answer {
    let (order, tag) = (group.order(), Tag::new(b"challenge"));
    let (mut keys, mut scalars, mut commitments) = (Vec::new(), Vec::new(), Vec::new());
    let items = call.sift(|VerifyItem { public_key: key, signature, message }| {
        let point = read_key(key)?;
        // The key is lifted later, but its fault comes first.
        let (r, s) = decode_signature(order, signature)
            .or_else(|fault| lift_vartime(group, key).and(Err(fault)))?;
        let e = reduce(order, &call.stream.digest(SHA256, &tag.prefix(r, key), message)?);
        keys.push(point);
        scalars.push([s, order.negate(&e)]);
        commitments.push(r);
        Ok(())
    })?;
    let found = match call.table {
        [] => group.compressed_points_vartime(&scalars, &keys),
        table => scalars.iter().map(|uv| Ok(group.prepared_point_vartime(uv, table))).collect(),
    };
    items.answer(&mut |i, _| {
        let fits = |point: Point| x_of(&point) == *commitments[i] && point.xy().y.window(0, 1) == 0;
        require(found[i]?.is_some_and(fits), Fault::Mismatch)
    })
}
