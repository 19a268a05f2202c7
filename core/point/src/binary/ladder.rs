//! Points without their y: (X : Z) stands for both points with x = X/Z, and (1 : 0) for infinity.
//!
//! The formulas are those of López and Dahab, "Fast Multiplication on Elliptic Curves over GF(2^m)
//! without Precomputation". They have no exceptions: infinity and the point of order 2 may be
//! operands and results.

use crate::field::binary::{BinaryField, Constant};
use crate::point::{Affine, Projective};

/// A point and its negative.
#[derive(Clone, Copy, Debug)]
pub struct XOnly<E> {
    /// X.
    pub x: E,
    /// Z.
    pub z: E,
}

impl<E> From<[E; 2]> for XOnly<E> {
    fn from([x, z]: [E; 2]) -> Self {
        Self { x, z }
    }
}

impl<E> From<XOnly<E>> for [E; 2] {
    fn from(XOnly { x, z }: XOnly<E>) -> Self {
        [x, z]
    }
}

/// The two rungs of a ladder: kP and (k + 1)P, in either order.
pub type Rungs<E> = [XOnly<E>; 2];

/// A curve on which only x is kept.
#[derive(Clone)]
pub struct Ladder<F: BinaryField> {
    /// The field.
    pub field: F,
    /// The coefficient b. No formula needs a.
    pub b: Constant<F::Element>,
}

impl<F: BinaryField> Ladder<F> {
    /// [2R, R + S] from [R, S], where R − S is finite and has the given x.
    /// 6M + 5S, and 1M less if b is 1.
    pub fn step(&self, x: &F::Element, rungs: &Rungs<F::Element>) -> Rungs<F::Element> {
        let f = &self.field;
        let [xx, zz] = f.square_pair(&rungs[0].x, &rungs[0].z);
        let (z, bzzzz) = (f.mul(&xx, &zz), f.times(&self.b, &f.square(&zz)));
        let (xxxx, sum) = self.square_and_add(&xx, x, rungs);
        let x = f.add(&xxxx, &bzzzz);
        [XOnly { x, z }, sum]
    }

    /// The same, given √b: X⁴ + bZ⁴ is (X² + √b·Z²)². 6M + 4S.
    #[inline(always)]
    pub fn step_with_root(
        &self,
        root: &F::Element,
        x: &F::Element,
        rungs: &Rungs<F::Element>,
    ) -> Rungs<F::Element> {
        let f = &self.field;
        let [xx, zz] = f.square_pair(&rungs[0].x, &rungs[0].z);
        let [z, scaled] = f.mul_both(&zz, [&xx, root]);
        let (x, sum) = self.square_and_add(&f.add(&xx, &scaled), x, rungs);
        [XOnly { x, z }, sum]
    }

    /// R + S in 4M + 1S, and beside that squaring the one that ends a doubling.
    #[inline(always)]
    fn square_and_add(
        &self,
        unsquared: &F::Element,
        x: &F::Element,
        [r, s]: &Rungs<F::Element>,
    ) -> (F::Element, XOnly<F::Element>) {
        let f = &self.field;
        let [u, v] = f.mul_pair([&r.x, &s.z], [&s.x, &r.z]);
        let [squared, z] = f.square_pair(unsquared, &f.add(&u, &v));
        let x = f.sum_of_products([&u, &v], [x, &z]);
        (squared, XOnly { x, z })
    }

    /// kP in López-Dahab coordinates (X/Z, Y/Z²), from P = (x, y) and [kP, (k + 1)P]. 10M + 2S.
    pub fn recover(
        &self,
        [x, y]: &Affine<F::Element>,
        [r, s]: &Rungs<F::Element>,
    ) -> Projective<F::Element> {
        let f = &self.field;
        let [xzr, xzs] = f.mul_both(x, [&r.z, &s.z]);
        let [big_x, z] = f.mul_both(&xzs, [&r.x, &r.z]);
        let slope = f.sum_of_products(
            [&f.add(&r.x, &xzr), &f.add(&s.x, &xzs)],
            [&f.add(&f.square(x), y), &f.mul(&r.z, &s.z)],
        );
        let run = f.add(&f.mul(x, &z), &big_x);
        let big_y = f.sum_of_products([&run, &slope], [y, &f.square(&z)]);
        // If (k + 1)P is infinity, kP is −P.
        let last = f.is_zero(&s.z);
        Projective {
            x: f.select(last, x, &big_x),
            y: f.select(last, &f.add(x, y), &big_y),
            z: f.select(last, &f.one(), &z),
        }
    }
}
