//! The equations of the SM2 signature scheme: GB/T 32918.2, sections 5.5, 6.1 and 7.1.

use super::hash::{Digest, Hash};
use super::signature::Signature;
use crate::curves::{Claim, Params, Point};
use crate::field::{Uint, prime::Modulus};

/// The first additional data of every nonce, which keeps it apart from all of ECDSA's.
pub(super) const NONCE_LABEL: &[u8] = b"SM2";

/// Z_A = SM3(ENTL ‖ ID ‖ a ‖ b ‖ G ‖ Q), which is hashed before the message. `None` if the ID's
/// length in bits does not fit ENTL's two bytes.
pub fn identity(params: &Params, id: &[u8], key: &Point) -> Option<Digest> {
    let id_bits = u16::try_from(id.len()).ok()?.checked_mul(8)?;
    let (length, g) = (params.field_bits().div_ceil(8), &params.generator);
    let values = [&params.a, &params.b, &g.x, &g.y, &key.x, &key.y];
    let mut bytes = [0; 6 * Uint::BITS / 8];
    for (i, value) in values.iter().enumerate() {
        value.write_be_bytes(&mut bytes[i * length..][..length]);
    }
    Hash::Sm3.digest(&[], &[&id_bits.to_be_bytes(), id, &bytes[..6 * length]])
}

/// r = e + x and s = (k − r·d)/(1 + d) = (k + r)/(1 + d) − r, from the x of k·G modulo n and
/// 1/(1 + d). Costs one product. s is zero where the standard refuses k because r + k = n.
pub(super) fn solve(order: &Modulus, k: &Uint, e: &Uint, x: &Uint, inverse: &Uint) -> [Uint; 2] {
    let r = order.add(e, x);
    let sum = order.add(k, &r);
    let s = order.sub(&order.mul(&sum, inverse), &r);
    [r, Uint::select(sum.is_zero(), &Uint::ZERO, &s)]
}

/// s·G + (r + s)·Q has x = r − e. The standard also demands that r + s, here v, is not zero.
pub(super) fn claim(order: &Modulus, e: &Uint, signature: &Signature) -> Claim {
    Claim {
        u: signature.s,
        v: order.add(&signature.r, &signature.s),
        r: order.sub(&signature.r, e),
    }
}
