//! Points and scalars as bytes: SEC 1, section 2.3, and X9.62's hybrid form. What decodes is valid.
//!
//! A point on one of the lab's Edwards curves has the uncompressed form only.

mod group;

pub use group::{Claim, Compressed, Sec1Group};

use super::{Encoding, Family, Group, NonZero, Point, Scalar, SecretPoint, Xy};
use crate::fault::{Fault, Result, require};
use crate::field::{Choice, Uint, arch};
use alloc::vec::Vec;

impl<G: Sec1Group> Encoding for G {
    fn decode(&self, bytes: &[u8]) -> Result<SecretPoint> {
        match bytes {
            // A single byte is no secret: it is infinity, or nothing.
            [byte] if arch::declassify((*byte).into()) == 0 => Ok(SecretPoint::IDENTITY),
            _ => read(self, bytes).map(|xy| SecretPoint::vouch(xy, Choice::from_bit(0))),
        }
    }

    fn encode(&self, point: &SecretPoint, compressed: bool, out: &mut Vec<u8>) {
        // The length shows it.
        match point.is_identity().declassify() {
            true => out.push(0),
            false => write(self, point.xy(), compressed, out),
        }
    }

    fn decode_scalar(&self, bytes: &[u8]) -> Result<Scalar> {
        read_scalar(self, bytes)
    }

    fn encode_scalar(&self, k: &Scalar, out: &mut Vec<u8>) {
        self.order().encode(k, out);
    }

    fn reduce(&self, bytes: &[u8]) -> Scalar {
        self.order().reduce_bytes(bytes)
    }
}

/// Whether the curve's points have compressed and hybrid forms.
pub fn compresses(group: &dyn Group) -> bool {
    group.params().family != Family::Edwards
}

/// The finite, public point in `bytes`.
pub fn decode_vartime(group: &dyn Sec1Group, bytes: &[u8]) -> Result<Point> {
    read(group, bytes).map(Point::vouch)
}

/// Appends a public point. `compressed` needs a curve that [`compresses`].
pub fn encode(group: &dyn Sec1Group, point: &Point, compressed: bool, out: &mut Vec<u8>) {
    write(group, point.xy(), compressed, out);
}

/// The lowest bit of a prefix belongs to y. The others give the form, which is public.
fn read(group: &dyn Sec1Group, bytes: &[u8]) -> Result<Xy> {
    let (&prefix, body) = bytes.split_first().ok_or(Fault::PointForm)?;
    let (form, y_bit) =
        (arch::declassify((prefix & !1).into()), Choice::from_bit((prefix & 1).into()));
    let length = group.params().field_bytes();
    let (x, y) = body.split_at_checked(length).ok_or(Fault::PointForm)?;
    let x = Uint::from_be_bytes(x);
    require(form == 4 || compresses(group), Fault::PointForm)?;
    match form {
        2 if y.is_empty() => Ok(Xy { x, y: group.decompress(&x, y_bit)? }),
        4 | 6 if y.len() == length && (form == 6 || !y_bit.declassify()) => {
            let xy = Xy { x, y: Uint::from_be_bytes(y) };
            group.validate(&xy)?;
            require(form == 4 || !(group.y_bit(&xy) ^ y_bit).declassify(), Fault::PointHybrid)?;
            Ok(xy)
        }
        _ => Err(Fault::PointForm),
    }
}

fn write(group: &dyn Sec1Group, xy: &Xy, compressed: bool, out: &mut Vec<u8>) {
    let length = group.params().field_bytes();
    out.push(if compressed { group.y_bit(xy).select(3, 2) as u8 } else { 4 });
    xy.x.push_be_bytes(length, out);
    if !compressed {
        xy.y.push_be_bytes(length, out);
    }
}

/// The scalar in `bytes`, which are as long as n, or as a coordinate where that is longer.
fn read_scalar(group: &dyn Group, bytes: &[u8]) -> Result<Scalar> {
    let plain = group.order().bytes();
    let padded = plain.max(group.params().field_bytes());
    require(bytes.len() == plain || bytes.len() == padded, Fault::Scalar)?;
    group.order().scalar(&Uint::from_be_bytes(bytes)).ok_or(Fault::Scalar)
}

/// The secret key in `bytes`, which are those of a scalar.
pub fn decode_secret_key(group: &dyn Group, bytes: &[u8]) -> Result<NonZero> {
    let d = read_scalar(group, bytes).ok().and_then(NonZero::new);
    d.filter(|d| is_secret_key(group, d)).ok_or(Fault::SecretKey)
}

/// Whether the curve takes `d` for a secret key.
pub fn is_secret_key(group: &dyn Group, d: &NonZero) -> bool {
    !group.params().excludes_minus_one || NonZero::new(group.order().add(d, &Scalar::ONE)).is_some()
}
