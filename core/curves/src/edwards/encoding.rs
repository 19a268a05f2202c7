//! The points of Ed25519 as bytes: RFC 8032, sections 5.1.2 and 5.1.3.

use super::Encoded;
use super::montgomery::{low_bits, to_bytes};
use crate::curves::Xy;
use crate::fault::{Fault, Result, require};
use crate::field::prime::{PrimeField, SquareRoots};
use crate::field::{Serial, Uint};

/// A public point on the curve, of any order.
#[derive(Clone, Copy)]
pub struct CurvePoint(pub Xy);

impl CurvePoint {
    /// Its y, with the parity of its x in the highest bit.
    pub fn encode(&self) -> Encoded {
        let mut bytes = to_bytes(&self.0.y);
        bytes[31] |= (self.0.x.window(0, 1) as u8) << 7;
        bytes
    }

    /// The coordinates of its negative, modulo `p`.
    pub fn opposite(&self, p: &Uint) -> Xy {
        Xy { x: p.wrapping_sub(&self.0.x).reduce_once(p), y: self.0.y }
    }
}

/// What reading a point needs of the curve.
pub struct Decoder<'a, F: Serial> {
    /// The field.
    pub field: &'a F,
    /// Its prime.
    pub p: &'a Uint,
    /// The coefficient d.
    pub d: &'a F::Element,
    /// The field's square roots.
    pub roots: &'a SquareRoots<F::Element>,
}

impl<F: PrimeField + Serial> Decoder<'_, F> {
    /// x² = u/v, where u = y² − 1 and v = dy² + 1.
    pub fn decode_vartime(&self, bytes: &Encoded) -> Result<CurvePoint> {
        let (f, y) = (self.field, low_bits(bytes).reduce_once(self.p));
        let yy = f.square(&f.element(&y));
        let u = f.sub(&yy, &f.one());
        let v = f.add(&f.mul(self.d, &yy), &f.one());
        let (is_square, x) = self.roots.sqrt_ratio(f, &u, &v);
        require(is_square.declassify(), Fault::PointOffCurve)?;
        let point = CurvePoint(Xy { x: f.integer(&x), y });
        let has_sign = point.0.x.window(0, 1) == u64::from(bytes[31] >> 7);
        Ok(if has_sign { point } else { CurvePoint(point.opposite(self.p)) })
    }

    /// The orders 1 and 2 have y = ±1, and are the points with x = 0. Order 4 has y = 0. Order 8 doubles
    /// to that, so x² = −y², and dy⁴ + 2y² = 1.
    pub fn require_strict_vartime(&self, bytes: &Encoded) -> Result<()> {
        let (f, y) = (self.field, low_bits(bytes));
        require(y.is_below(self.p).declassify(), Fault::PointUnreduced)?;
        let (yy, one) = (f.square(&f.element(&y)), f.one());
        let factor = f.add(&f.mul(self.d, &yy), &f.add(&one, &one));
        let is_small = f.is_zero(&yy) | f.equal(&yy, &one) | f.equal(&f.mul(&factor, &yy), &one);
        require(!is_small.declassify(), Fault::PointSmallOrder)
    }
}
