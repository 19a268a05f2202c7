//! What the lab's systems for y² + xy = x³ + ax² + b share.
//!
//! Their costs count a product with a or b as 1M; it is free if the constant is 0 or 1. King's
//! pipelined field keeps the lookup table of a product's first factor for as long as later products
//! share it, so the order of the products, and of their factors, is part of each formula.

use crate::field::Serial;
use crate::field::binary::{BinaryField, Constant};
use crate::point::system::Raw;

/// A binary curve.
pub struct Curve<F: BinaryField> {
    /// The field.
    pub field: F,
    /// The coefficient a.
    pub a: Constant<F::Element>,
    /// The coefficient b.
    pub b: Constant<F::Element>,
    /// The square root of b.
    pub sqrt_b: Constant<F::Element>,
    /// The fourth root of b.
    pub fourth_root_b: Constant<F::Element>,
}

impl<F: BinaryField + Serial> Curve<F> {
    /// −P, where x and y have the same denominator.
    pub(super) fn negate_level(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        Raw::new(p.x, self.field.add(&p.y, &p.x), p.z)
    }

    /// −P, where y has one Z more below it than x. 1M, unless Z = 1.
    pub(super) fn negate_weighted(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = &self.field;
        if f.equal(&p.z, &f.one()).declassify() {
            return self.negate_level(p);
        }
        let mut negated = *p;
        negated.xyz.y = f.add(&p.y, &f.mul(&p.z, &p.x));
        negated
    }
}
