//! Points and scalars as bytes: SEC 1, section 2.3, and X9.62's hybrid form. What decodes is valid.
//!
//! A point on one of the lab's Edwards curves has the uncompressed form only.

use super::{Family, Group, NonZero, Point, Scalar, SecretPoint, Xy};
use crate::fault::{Fault, Result, require};
use crate::field::Uint;
use alloc::vec::Vec;

/// The point at infinity.
pub const INFINITY: &[u8] = &[0];

/// Whether the curve's points have compressed and hybrid forms.
pub fn compresses(group: &dyn Group) -> bool {
    group.params().family != Family::Edwards
}

/// The finite point in `bytes`.
pub fn decode_vartime(group: &dyn Group, bytes: &[u8]) -> Result<Point> {
    let (&prefix, body) = bytes.split_first().ok_or(Fault::PointForm)?;
    let (length, y_bit) = (group.params().field_bytes(), prefix & 1 == 1);
    require(prefix == 4 || compresses(group), Fault::PointForm)?;
    match prefix {
        2 | 3 if body.len() == length => {
            group.decompress_vartime(&Uint::from_be_bytes(body), y_bit)
        }
        4 | 6 | 7 if body.len() == 2 * length => {
            let (x, y) = body.split_at(length);
            let xy = Xy { x: Uint::from_be_bytes(x), y: Uint::from_be_bytes(y) };
            let point = group.validate_vartime(&xy)?;
            let agrees = || group.y_bit(&point.classify()).declassify() == y_bit;
            require(prefix == 4 || agrees(), Fault::PointHybrid).map(|()| point)
        }
        _ => Err(Fault::PointForm),
    }
}

/// Appends a public point. `compressed` needs a curve that [`compresses`].
pub fn encode(group: &dyn Group, point: &Point, compressed: bool, out: &mut Vec<u8>) {
    write(group, &point.classify(), compressed, out);
}

/// The same for a secret point. The length shows whether it is infinity, and nothing else shows.
pub fn encode_secret(group: &dyn Group, point: &SecretPoint, compressed: bool, out: &mut Vec<u8>) {
    match point.is_infinity().declassify() {
        true => out.extend_from_slice(INFINITY),
        false => write(group, point, compressed, out),
    }
}

fn write(group: &dyn Group, p: &SecretPoint, compressed: bool, out: &mut Vec<u8>) {
    let length = group.params().field_bytes();
    out.push(if compressed { group.y_bit(p).select(3, 2) as u8 } else { 4 });
    p.xy().x.push_be_bytes(length, out);
    if !compressed {
        p.xy().y.push_be_bytes(length, out);
    }
}

/// The scalar in `bytes`, which are as long as n, or as a coordinate where that is longer.
pub fn decode_scalar(group: &dyn Group, bytes: &[u8]) -> Result<Scalar> {
    let plain = group.order().bytes();
    let padded = plain.max(group.params().field_bytes());
    require(bytes.len() == plain || bytes.len() == padded, Fault::Scalar)?;
    group.order().scalar(&Uint::from_be_bytes(bytes)).ok_or(Fault::Scalar)
}

/// The secret key in `bytes`, which are as for [`decode_scalar`].
pub fn decode_secret_key(group: &dyn Group, bytes: &[u8]) -> Result<NonZero> {
    let d = decode_scalar(group, bytes).ok().and_then(NonZero::new);
    d.filter(|d| is_secret_key(group, d)).ok_or(Fault::SecretKey)
}

/// Whether the curve takes `d` for a secret key.
pub fn is_secret_key(group: &dyn Group, d: &NonZero) -> bool {
    !group.params().excludes_minus_one || NonZero::new(group.order().add(d, &Scalar::ONE)).is_some()
}
