//! Validating and decompressing public keys.

use crate::curves::{Params, Point, PointFault};
use crate::field::binary::{BinaryField, Constant};
use crate::field::{Serial, Uint};

/// A curve of cofactor 2, or of cofactor 4 with a = 0, over a field of odd degree.
pub struct Keys<F: BinaryField> {
    field: F,
    a: F::Element,
    b: Constant<F::Element>,
    cofactor_4: bool,
}

impl<F: BinaryField + Serial> Keys<F> {
    /// For the curve with these parameters.
    pub fn new(field: F, params: &Params) -> Self {
        Self {
            a: field.element(&params.a),
            b: Constant::new(&params.b, |b| field.element(b)),
            cofactor_4: params.h == Uint::from_word(4),
            field,
        }
    }

    fn coordinate(&self, value: &Uint) -> Result<F::Element, PointFault> {
        let reduced = value.bits_vartime() <= self.field.degree();
        reduced.then(|| self.field.element(value)).ok_or(PointFault::Unreduced)
    }

    /// Whether a point of the curve has odd order, which is to say that it can be halved once for
    /// cofactor 2 and twice for cofactor 4.
    ///
    /// (x, y) is a double exactly if Tr(x) = Tr(a). Its halves then have slopes λ with
    /// λ² + λ = x + a, and x-coordinates whose squares are y + λx + x. With a = 0 the traces of
    /// those are Tr(y + λx) for either λ.
    fn check_subgroup(&self, x: &F::Element, y: &F::Element) -> Result<(), PointFault> {
        let f = &self.field;
        let trace = |a: &F::Element| f.trace(a).declassify();
        let outside = trace(&f.add(x, &self.a))
            || self.cofactor_4 && trace(&f.add(y, &f.mul(&f.half_trace(x), x)));
        if outside { Err(PointFault::OutsideSubgroup) } else { Ok(()) }
    }

    /// [`Group::check`](crate::curves::Group::check).
    pub fn check(&self, point: &Point) -> Result<(), PointFault> {
        let (f, x, y) = (&self.field, self.coordinate(&point.x)?, self.coordinate(&point.y)?);
        let sum = f.sum_of_products([&y, &f.add(&y, &x)], [&f.square(&x), &f.add(&x, &self.a)]);
        if !f.equal(&sum, &f.times(&self.b, &f.one())).declassify() {
            return Err(PointFault::OffCurve);
        }
        self.check_subgroup(&x, &y)
    }

    /// [`Group::decompress`](crate::curves::Group::decompress): z = y/x has z² + z = x + a + b/x².
    pub fn decompress(&self, value: &Uint, y_bit: bool) -> Result<Point, PointFault> {
        let (f, x) = (&self.field, self.coordinate(value)?);
        if *value == Uint::ZERO {
            // The point of order 2.
            return Err(PointFault::OutsideSubgroup);
        }
        let sum = f.add(&f.add(&x, &self.a), &f.times(&self.b, &f.square(&f.invert_vartime(&x))));
        if f.trace(&sum).declassify() {
            return Err(PointFault::OffCurve);
        }
        let mut z = f.half_trace(&sum);
        if self.lowest_bit(&z) != y_bit {
            z = f.add(&z, &f.one());
        }
        let y = f.mul(&z, &x);
        self.check_subgroup(&x, &y)?;
        Ok(Point { x: *value, y: f.integer(&y) })
    }

    /// [`Group::y_bit`](crate::curves::Group::y_bit).
    pub fn y_bit(&self, point: &Point) -> bool {
        let f = &self.field;
        self.lowest_bit(&f.mul(&f.element(&point.y), &f.invert_vartime(&f.element(&point.x))))
    }

    fn lowest_bit(&self, a: &F::Element) -> bool {
        self.field.integer(a).bit(0).declassify()
    }
}
