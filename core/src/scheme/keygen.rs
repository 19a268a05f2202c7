//! Secret keys and the public keys that belong to them.

use super::Scheme;
use crate::curves::{Group, Point};
use crate::field::{Uint, prime::Modulus};
use alloc::vec::Vec;

/// Whether `d` lies in [1, n − 1], or for SM2, which divides by 1 + d, in [1, n − 2].
pub fn is_secret_key(order: &Modulus, scheme: Scheme, d: &Uint) -> bool {
    let mut valid = order.is_unit(d);
    if scheme == Scheme::Sm2 {
        valid = valid & order.is_unit(&d.wrapping_add(&Uint::ONE));
    }
    // The caller is told whether a key is valid, and every key in use is.
    valid.declassify()
}

/// A uniform secret key, by rejection sampling: the first valid one among the candidates in
/// `random`, each as long as n and cut to its bits. A candidate is valid about half the time or
/// more.
pub fn sample(order: &Modulus, scheme: Scheme, random: &[u8]) -> Option<Uint> {
    let bits = order.bits();
    random
        .chunks_exact(bits.div_ceil(8))
        .map(|bytes| {
            let mut candidate = Uint::from_be_bytes(bytes);
            candidate.0[bits / 64] &= (1 << (bits % 64)) - 1;
            candidate
        })
        .find(|candidate| is_secret_key(order, scheme, candidate))
}

/// k·G for each secret k, where the point is to be published.
pub fn public_points(group: &dyn Group, secrets: &[Uint]) -> Vec<Point> {
    if secrets.is_empty() {
        return Vec::new();
    }
    let mut points = group.mul_base(secrets);
    for point in &mut points {
        // A public key, or a signature's R, which any verifier computes.
        (point.x, point.y) = (point.x.declassify(), point.y.declassify());
    }
    points
}
