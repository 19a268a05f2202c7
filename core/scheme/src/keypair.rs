//! Secret keys and the public keys that belong to them: SEC 1, section 3.2.

use super::call::{Answer, Call};
use crate::curves::{NonZero, Order, Point, Sec1Group, sec1};
use crate::fault::{Fault, Result, require};
use crate::field::Uint;
use crate::protocol::{KeyPair, KeypairOperation, Wire};
use alloc::vec::Vec;

/// Carries out an operation.
pub fn serve(operation: KeypairOperation, call: &Call) -> Answer {
    use KeypairOperation::*;
    let group = call.sec1()?;
    let encode = |key: &Point, compressed: bool, out: &mut Vec<u8>| {
        require(!compressed || sec1::compresses(group), Fault::BadRequest)?;
        sec1::encode(group, key, compressed, out);
        Ok(())
    };
    call.single(|out| match operation {
        Generate { candidates } => {
            generate(group, candidates, |key, out| encode(key, false, out), out)
        }
        CheckSecret { secret_key } => sec1::decode_secret_key(group, secret_key).map(drop),
        PublicKey { compressed, secret_key } => {
            encode(&public_key(group, secret_key)?, compressed, out)
        }
        Convert { compressed, public_key } => {
            encode(&sec1::decode_vartime(group, public_key)?, compressed, out)
        }
    })
}

/// The public key of an encoded secret one.
pub(super) fn public_key(group: &dyn Sec1Group, secret_key: &[u8]) -> Result<Point> {
    Ok(group.public_points(&[sec1::decode_secret_key(group, secret_key)?])[0])
}

/// Appends the [`KeyPair`] of the first candidate that is a secret key. `encode` writes its point.
pub(super) fn generate(
    group: &dyn Sec1Group,
    candidates: &[u8],
    encode: impl FnOnce(&Point, &mut Vec<u8>) -> Result<()>,
    out: &mut Vec<u8>,
) -> Result<()> {
    let d = sample(group.order(), candidates, &|d| sec1::is_secret_key(group, d))?;
    let mut bytes = Vec::with_capacity(256);
    group.order().encode(&d, &mut bytes);
    encode(&group.public_points(&[d])[0], &mut bytes)?;
    let (secret_key, public_key) = bytes.split_at(group.order().bytes());
    KeyPair { secret_key, public_key }.write(out);
    Ok(())
}

/// The public half of each key in SEC 1's form: the one that came with it, or else a new one.
pub(super) fn public_halves(
    group: &dyn Sec1Group,
    keys: &[(NonZero, &[u8])],
    compressed: bool,
) -> Vec<Vec<u8>> {
    let lacking = Vec::from_iter(keys.iter().filter(|(_, half)| half.is_empty()).map(|key| key.0));
    let mut found = group.public_points(&lacking).into_iter();
    let complete = |&(_, half): &(NonZero, &[u8])| {
        let mut half = half.to_vec();
        if let Some(point) = half.is_empty().then(|| found.next()).flatten() {
            sec1::encode(group, &point, compressed, &mut half);
        }
        half
    };
    keys.iter().map(complete).collect()
}

/// A uniform scalar, by rejection sampling: the first that is nonzero and `wanted` among the
/// candidates in `random`, each as long as n and cut to its bits. A candidate is in range about half
/// the time or more.
#[inline(never)]
pub fn sample(order: &Order, random: &[u8], wanted: &dyn Fn(&NonZero) -> bool) -> Result<NonZero> {
    let bits = order.bits();
    let candidate = |bytes| {
        let mut value = Uint::from_be_bytes(bytes);
        value.0[bits / 64] &= (1 << (bits % 64)) - 1;
        NonZero::new(order.scalar(&value)?).filter(wanted)
    };
    random.chunks_exact(order.bytes()).find_map(candidate).ok_or(Fault::NoCandidate)
}
