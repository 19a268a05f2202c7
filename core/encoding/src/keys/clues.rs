//! What `explainSignature` asks about a message and a key, both of which are public.

use crate::curves::{Family, named, named::Named};
use crate::field::Uint;
use alloc::{vec, vec::Vec};
use sha3::{Digest, Keccak256, Sha3_256};

/// The digests of a message by each [`Hash`](crate::protocol::Hash), Keccak-256 and SHA3-256.
pub fn digests(message: &[u8]) -> Vec<Vec<u8>> {
    macro_rules! by_each {
        ($($from:ident::$hash:ident $length:literal,)+) => {
            vec![$($from::$hash::digest(message).to_vec()),+]
        };
    }
    let others = [Keccak256::digest(message).to_vec(), Sha3_256::digest(message).to_vec()];
    [crate::protocol::with_hashes!(by_each), others.into()].concat()
}

/// The names of the curves that a SEC 1 point may be of. A compressed one is judged by its length alone.
pub fn curves_of_vartime(point: &[u8]) -> Vec<&'static str> {
    let curves = named::ALL.into_iter().filter(|curve| may_have_vartime(curve, point));
    curves.map(|curve| curve.name).collect()
}

/// The same for one curve.
pub fn may_have_vartime(curve: &Named, point: &[u8]) -> bool {
    match (point, curve.params.field_bytes()) {
        ([2 | 3, x @ ..], length) => x.len() == length,
        ([4 | 6 | 7, xy @ ..], length) if xy.len() == 2 * length => {
            is_on_vartime(curve, [&xy[..length], &xy[length..]].map(Uint::from_be_bytes))
        }
        _ => false,
    }
}

/// This module has no fields, and a bit at a time is quick enough.
fn is_on_vartime(Named { params, .. }: &Named, [x, y]: [Uint; 2]) -> bool {
    let (m, bits, a, b) = (&params.modulus, params.field_bits(), &params.a, &params.b);
    let is_prime = params.family == Family::Prime;
    let add = |a: &Uint, b: &Uint| match is_prime {
        true => a.wrapping_add(b).reduce_once(m),
        false => Uint(core::array::from_fn(|i| a.0[i] ^ b.0[i])),
    };
    let mul = |a: &Uint, b: &Uint| {
        (0..bits).rev().fold(Uint::ZERO, |sum, i| {
            let twice = if is_prime { add(&sum, &sum) } else { sum.wrapping_add(&sum) };
            let twice = if twice.bit(bits).declassify() { add(&twice, m) } else { twice };
            if b.bit(i).declassify() { add(&twice, a) } else { twice }
        })
    };
    let (left, quadratic) = match is_prime {
        true => (y, add(&mul(&x, &x), a)),
        false => (add(&x, &y), mul(&add(&x, a), &x)),
    };
    mul(&left, &y) == add(&mul(&quadratic, &x), b)
}
