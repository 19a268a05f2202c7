//! Diffie-Hellman: SEC 1, sections 3.3.1 and 3.3.2.

use crate::curves::{Group, Point};
use crate::field::Uint;
use alloc::vec::Vec;

/// The x of d·Q for each secret key d and the public key Q at the same index; with `cofactor`,
/// that of h·d·Q.
///
/// `None` if n divides h, which no named curve's does: every such product is the point at infinity.
pub fn shared_secrets(
    group: &dyn Group,
    secrets: &[Uint],
    keys: &[Point],
    cofactor: bool,
) -> Option<Vec<Uint>> {
    let mut secrets = secrets.to_vec();
    if cofactor {
        // Q has order n, so h·d may be taken modulo n.
        let (order, h) = (group.order(), &group.params().h);
        let h = order.reduce(h, h.bits_vartime());
        if h == Uint::ZERO {
            return None;
        }
        for secret in &mut secrets {
            *secret = order.mul(secret, &h);
        }
    }
    if secrets.is_empty() {
        return Some(secrets);
    }
    Some(group.mul_x(&secrets, keys))
}
