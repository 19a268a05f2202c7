//! Public keys: SEC 1, sections 2.3.3 and 2.3.4, and X9.62's hybrid form.
//!
//! A point on an Edwards curve has the uncompressed form only.

use super::push_integer;
use crate::curves::{Family, Group, Point, PointFault};
use crate::field::Uint;
use alloc::vec::Vec;

/// Why some bytes are no public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyFault {
    /// The first byte is no known prefix, or the length does not go with it.
    Form,
    /// The prefix of a hybrid point is at odds with its y.
    Hybrid,
    /// The coordinates are at fault.
    Point(PointFault),
}

/// The length of a coordinate in bytes.
pub fn coordinate_length(group: &dyn Group) -> usize {
    group.params().field_bits().div_ceil(8)
}

/// Whether the curve's points have compressed and hybrid forms.
pub fn compresses(group: &dyn Group) -> bool {
    group.params().family != Family::Edwards
}

/// The public key in `bytes`, validated in full.
pub fn decode_vartime(group: &dyn Group, bytes: &[u8]) -> Result<Point, KeyFault> {
    let (&prefix, body) = bytes.split_first().ok_or(KeyFault::Form)?;
    let y_bit = prefix & 1 == 1;
    let hybrid = match prefix {
        2 | 3 if compresses(group) && body.len() == coordinate_length(group) => {
            let x = Uint::from_be_bytes(body);
            return group.decompress(&x, y_bit).map_err(KeyFault::Point);
        }
        4 => false,
        6 | 7 if compresses(group) => true,
        _ => return Err(KeyFault::Form),
    };
    let point = coordinates(group, bytes).ok_or(KeyFault::Form)?;
    group.check(&point).map_err(KeyFault::Point)?;
    if hybrid && group.y_bit(&point) != y_bit {
        return Err(KeyFault::Hybrid);
    }
    Ok(point)
}

/// The two numbers after the prefix of an uncompressed or hybrid point, not validated.
pub fn coordinates(group: &dyn Group, bytes: &[u8]) -> Option<Point> {
    let length = coordinate_length(group);
    (bytes.len() == 1 + 2 * length).then(|| Point {
        x: Uint::from_be_bytes(&bytes[1..][..length]),
        y: Uint::from_be_bytes(&bytes[1 + length..]),
    })
}

/// Appends a public point. `compressed` needs a curve that [`compresses`].
pub fn encode_vartime(group: &dyn Group, point: &Point, compressed: bool, out: &mut Vec<u8>) {
    let length = coordinate_length(group);
    out.push(match compressed {
        true => 2 + u8::from(group.y_bit(point)),
        false => 4,
    });
    push_integer(&point.x, length, out);
    if !compressed {
        push_integer(&point.y, length, out);
    }
}
