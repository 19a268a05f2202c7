//! Validating and decompressing the points of y² + xy = x³ + ax² + b, in constant time.

use crate::curves::{Params, Xy, weierstrass::Equation};
use crate::fault::{Fault, Result, require};
use crate::field::binary::{BinaryField, Constant};
use crate::field::{Choice, Serial, Uint};

/// A curve of cofactor 2, or of cofactor 4 with a = 0, over a field of odd degree.
pub struct BinaryEquation<F: BinaryField> {
    field: F,
    a: F::Element,
    b: Constant<F::Element>,
    cofactor_4: bool,
}

impl<F: BinaryField + Serial> BinaryEquation<F> {
    /// For the curve with these parameters.
    pub fn new(field: F, params: &Params) -> Self {
        Self {
            a: field.element(&params.a),
            b: Constant::new(&params.b, |b| field.element(b)),
            cofactor_4: params.h.0[0] == 4,
            field,
        }
    }

    fn coordinate(&self, value: &Uint) -> Result<F::Element> {
        require(value.shr(self.field.degree()).is_zero().declassify(), Fault::PointUnreduced)?;
        Ok(self.field.element(value))
    }

    /// Whether a point of the curve has odd order, which is to say that it can be halved once for
    /// cofactor 2 and twice for cofactor 4.
    ///
    /// (x, y) is a double exactly if Tr(x) = Tr(a). Its halves then have slopes λ with
    /// λ² + λ = x + a, and x-coordinates whose squares are y + λx + x. With a = 0 the traces of
    /// those are Tr(y + λx) for either λ.
    fn check_subgroup(&self, x: &F::Element, y: &F::Element) -> Result<()> {
        let f = &self.field;
        let mut outside = f.trace(&f.add(x, &self.a));
        if self.cofactor_4 {
            outside = outside | f.trace(&f.add(y, &f.mul(&f.half_trace(x), x)));
        }
        require(!outside.declassify(), Fault::PointOutsideSubgroup)
    }
}

impl<F: BinaryField + Serial> Equation for BinaryEquation<F> {
    fn validate(&self, _: &Params, point: &Xy) -> Result<()> {
        let (f, x, y) = (&self.field, self.coordinate(&point.x)?, self.coordinate(&point.y)?);
        let sum = f.sum_of_products([&y, &f.add(&y, &x)], [&f.square(&x), &f.add(&x, &self.a)]);
        require(f.equal(&sum, &f.times(&self.b, &f.one())).declassify(), Fault::PointOffCurve)?;
        self.check_subgroup(&x, &y)
    }

    /// z = y/x has z² + z = x + a + b/x².
    fn decompress(&self, _: &Params, value: &Uint, y_bit: Choice) -> Result<Uint> {
        let (f, x) = (&self.field, self.coordinate(value)?);
        // The point with x = 0 has order 2.
        require(!value.is_zero().declassify(), Fault::PointOutsideSubgroup)?;
        let sum = f.add(&f.add(&x, &self.a), &f.times(&self.b, &f.square(&f.invert(&x))));
        require(!f.trace(&sum).declassify(), Fault::PointOffCurve)?;
        let z = f.half_trace(&sum);
        let y = f.mul(&f.select(f.integer(&z).bit(0) ^ y_bit, &f.add(&z, &f.one()), &z), &x);
        self.check_subgroup(&x, &y).map(|()| f.integer(&y))
    }

    fn y_bit(&self, point: &Xy) -> Choice {
        let (f, x) = (&self.field, self.field.element(&point.x));
        f.integer(&f.mul(&f.element(&point.y), &f.invert(&x))).bit(0)
    }
}
