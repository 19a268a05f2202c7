//! Validating and decompressing the points of y² = x³ + ax + b, in constant time.

use crate::curves::{Params, Xy, weierstrass::Equation};
use crate::fault::{Fault, Result, require};
use crate::field::prime::{PrimeField, SquareRoots};
use crate::field::{Choice, Serial, Uint};

/// A curve of cofactor 1, so that every point on it is in the group.
pub struct PrimeEquation<F: PrimeField> {
    field: F,
    roots: SquareRoots<F::Element>,
    a: F::Element,
    b: F::Element,
}

impl<F: PrimeField + Serial> PrimeEquation<F> {
    pub(super) fn new(field: F, params: &Params) -> Self {
        let [a, b] = [&params.a, &params.b].map(|c| field.element(c));
        Self { roots: SquareRoots::new(&field, &params.modulus), a, b, field }
    }

    fn coordinate(&self, params: &Params, value: &Uint) -> Result<F::Element> {
        require(value.is_below(&params.modulus).declassify(), Fault::PointUnreduced)?;
        Ok(self.field.element(value))
    }

    /// x³ + ax + b.
    fn y_squared(&self, x: &F::Element) -> F::Element {
        let f = &self.field;
        f.add(&f.mul(&f.add(&f.square(x), &self.a), x), &self.b)
    }
}

impl<F: PrimeField + Serial> Equation for PrimeEquation<F> {
    fn validate(&self, params: &Params, xy: &Xy) -> Result<()> {
        let (x, y) = (self.coordinate(params, &xy.x)?, self.coordinate(params, &xy.y)?);
        let holds = self.field.equal(&self.field.square(&y), &self.y_squared(&x));
        require(holds.declassify(), Fault::PointOffCurve)
    }

    /// The order is odd, so y is not zero, and −y has the other parity.
    fn decompress(&self, params: &Params, x: &Uint, y_bit: Choice) -> Result<Uint> {
        let (f, y_squared) = (&self.field, self.y_squared(&self.coordinate(params, x)?));
        let (is_square, y) = self.roots.sqrt_ratio(f, &y_squared, &f.one());
        require(is_square.declassify(), Fault::PointOffCurve)?;
        Ok(params.with_parity(&f.integer(&y), y_bit))
    }

    fn y_bit(&self, xy: &Xy) -> Choice {
        xy.y.bit(0)
    }
}
