//! The equations of ECDSA: SEC 1, sections 4.1.3, 4.1.4 and 4.1.6.
//!
//! A recovery id is 2j + the parity of R's y, where R's x is r + j·n.

use super::signature::Signature;
use crate::curves::{Claim, Group, Point};
use crate::field::{Uint, prime::Modulus};

/// r = x and s = (e + r·d)/k, from the x of k·G modulo n and 1/k. Costs two products.
pub(super) fn solve(order: &Modulus, d: &Uint, e: &Uint, x: &Uint, inverse: &Uint) -> [Uint; 2] {
    [*x, order.mul(&order.add(e, &order.mul(x, d)), inverse)]
}

/// R = (e/s)·G + (r/s)·Q has x = r, from 1/s. Costs two products.
pub(super) fn claim(order: &Modulus, e: &Uint, r: &Uint, inverse: &Uint) -> Claim {
    Claim { u: order.mul(e, inverse), v: order.mul(r, inverse), r: *r }
}

/// Whether a public s is above n/2.
pub fn is_high_vartime(order: &Modulus, s: &Uint) -> bool {
    order.value().is_below(&s.wrapping_add(s)).declassify()
}

/// The recovery id of R on a prime curve; `None` unless its x is r modulo n and the id fits a
/// byte, as it does whenever the cofactor is below 128.
pub(super) fn recovery_id_vartime(order: &Modulus, point: &Point, r: &Uint) -> Option<u8> {
    let mut x = *r;
    for j in 0..128 {
        if x == point.x {
            return Some(2 * j + (point.y.0[0] & 1) as u8);
        }
        x = x.wrapping_add(order.value());
    }
    None
}

/// The key Q = (s·R − e·G)/r under which a signature with a recovery id is valid for e.
pub fn recover_vartime(group: &dyn Group, signature: &Signature, e: &Uint) -> Option<Point> {
    let (order, id) = (group.order(), signature.recovery?);
    let x = (0..id / 2).fold(signature.r, |x, _| x.wrapping_add(order.value()));
    let point = group.decompress(&x, id & 1 == 1).ok()?;
    let inverse = order.divide_vartime(&Uint::ONE, &signature.r);
    let Claim { u, v, .. } = claim(order, &order.negate(e), &signature.s, &inverse);
    group.sum_vartime(&u, &v, &point)
}
