//! Validating and decompressing public keys.

use crate::curves::{Params, Xy};
use crate::fault::{Fault, Result};
use crate::field::binary::{BinaryField, Constant};
use crate::field::{Choice, Serial, Uint};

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
            cofactor_4: params.h.0[0] == 4,
            field,
        }
    }

    fn coordinate_vartime(&self, value: &Uint) -> Result<F::Element> {
        let reduced = value.bits_vartime() <= self.field.degree();
        reduced.then(|| self.field.element(value)).ok_or(Fault::PointUnreduced)
    }

    /// Whether a point of the curve has odd order, which is to say that it can be halved once for
    /// cofactor 2 and twice for cofactor 4.
    ///
    /// (x, y) is a double exactly if Tr(x) = Tr(a). Its halves then have slopes λ with
    /// λ² + λ = x + a, and x-coordinates whose squares are y + λx + x. With a = 0 the traces of
    /// those are Tr(y + λx) for either λ.
    fn check_subgroup_vartime(&self, x: &F::Element, y: &F::Element) -> Result<()> {
        let f = &self.field;
        let trace = |a: &F::Element| f.trace(a).declassify();
        let outside = trace(&f.add(x, &self.a))
            || self.cofactor_4 && trace(&f.add(y, &f.mul(&f.half_trace(x), x)));
        if outside { Err(Fault::PointOutsideSubgroup) } else { Ok(()) }
    }

    /// Fails unless the point has order n.
    pub fn validate_vartime(&self, point: &Xy) -> Result<()> {
        let (f, x, y) =
            (&self.field, self.coordinate_vartime(&point.x)?, self.coordinate_vartime(&point.y)?);
        let sum = f.sum_of_products([&y, &f.add(&y, &x)], [&f.square(&x), &f.add(&x, &self.a)]);
        if !f.equal(&sum, &f.times(&self.b, &f.one())).declassify() {
            return Err(Fault::PointOffCurve);
        }
        self.check_subgroup_vartime(&x, &y)
    }

    /// The y of the point of order n with this x and bit: z = y/x has z² + z = x + a + b/x².
    pub fn decompress_vartime(&self, value: &Uint, y_bit: bool) -> Result<Uint> {
        let (f, x) = (&self.field, self.coordinate_vartime(value)?);
        if value.is_zero().declassify() {
            // The point of order 2.
            return Err(Fault::PointOutsideSubgroup);
        }
        let sum = f.add(&f.add(&x, &self.a), &f.times(&self.b, &f.square(&f.invert_vartime(&x))));
        if f.trace(&sum).declassify() {
            return Err(Fault::PointOffCurve);
        }
        let mut z = f.half_trace(&sum);
        if f.integer(&z).bit(0).declassify() != y_bit {
            z = f.add(&z, &f.one());
        }
        let y = f.mul(&z, &x);
        self.check_subgroup_vartime(&x, &y)?;
        Ok(f.integer(&y))
    }

    /// The lowest bit of y/x.
    pub fn y_bit(&self, point: &Xy) -> Choice {
        let (f, x) = (&self.field, self.field.element(&point.x));
        f.integer(&f.mul(&f.element(&point.y), &f.invert(&x))).bit(0)
    }
}
