//! λ coordinates: with λ = x + y/x, (X : L : Z) is the point with x = X/Z and λ = L/Z.
//!
//! The formulas are those of Brumley, "Faster Binary Curve Software: A Case Study", Figures 2 to 4,
//! with the doubling extended to any a. A [`Projective`] point keeps L in its `y`.
//!
//! The point of order 2, (0, √b), has no λ, and a result equal to it gets Z = 0. No sum within the
//! subgroup of odd order is that point.

use crate::field::binary::{BinaryField, Constant};
use crate::point::{Affine, Projective, chord::ChordAndTangent};

/// A curve in λ coordinates.
#[derive(Clone)]
pub struct Lambda<F: BinaryField> {
    /// The field.
    pub field: F,
    /// The coefficient a. Neither doubling nor addition needs b.
    pub a: Constant<F::Element>,
}

impl<F: BinaryField> Lambda<F> {
    /// The point (x, y), where x ≠ 0, as (x² : x² + y : x). 1S.
    pub fn point_at(&self, [x, y]: &Affine<F::Element>) -> Projective<F::Element> {
        let xx = self.field.square(x);
        Projective { x: xx, y: self.field.add(&xx, y), z: *x }
    }

    /// A point in López-Dahab coordinates, (X/Z, Y/Z²), as (X² : X² + Y : XZ). 1M + 1S.
    pub fn convert(&self, p: &Projective<F::Element>) -> Projective<F::Element> {
        let z = self.field.mul(&p.x, &p.z);
        Projective { z, ..self.point_at(&[p.x, p.y]) }
    }

    /// −P = (X : L + Z : Z).
    #[inline(always)]
    pub fn negate(&self, p: &Projective<F::Element>) -> Projective<F::Element> {
        Projective { y: self.field.add(&p.y, &p.z), ..*p }
    }

    /// The (x, y) of a point (x, λ): y = x(λ + x). 1M.
    pub fn xy(&self, [x, lambda]: &Affine<F::Element>) -> Affine<F::Element> {
        [*x, self.field.mul(x, &self.field.add(lambda, x))]
    }

    /// Whether a finite P satisfies (L² + LZ + aZ²)X² = X⁴ + bZ⁴.
    pub fn contains(&self, b: &Constant<F::Element>, p: &Projective<F::Element>) -> F::Mask {
        let f = &self.field;
        let [xx, zz] = f.square_pair(&p.x, &p.z);
        let t = f.add(&f.mul(&p.y, &f.add(&p.y, &p.z)), &f.times(&self.a, &zz));
        f.equal(&f.mul(&f.add(&t, &xx), &xx), &f.times(b, &f.square(&zz)))
    }

    /// The same point as (βX : βL : βZ), for β ≠ 0. 3M.
    pub fn scale(&self, p: &Projective<F::Element>, beta: &F::Element) -> Projective<F::Element> {
        let [x, y] = self.field.mul_both(beta, [&p.x, &p.y]);
        let z = self.field.mul(beta, &p.z);
        Projective { x, y, z }
    }

    /// The Frobenius map (x, y) ↦ (x², y²), applied `count` times. 3S each. It maps a curve whose
    /// a and b are 0 or 1 to itself.
    #[inline(always)]
    pub fn frobenius(&self, p: &Projective<F::Element>, count: usize) -> Projective<F::Element> {
        let [x, y, z] = self.field.square_three_times([p.x, p.y, p.z], count);
        Projective { x, y, z }
    }

    /// The addition of an affine point, for a caller that is within [`Field::enter`].
    ///
    /// [`Field::enter`]: crate::field::Field::enter
    #[inline(always)]
    pub fn add_affine_inline(
        &self,
        p: &Projective<F::Element>,
        [x, lambda]: &Affine<F::Element>,
    ) -> Projective<F::Element> {
        let [v, l] = self.field.mul_both(&p.z, [x, lambda]);
        self.chord(p, [&p.x, &v, &self.field.add(&p.y, &l)], None)
    }

    /// The end of both additions, from U = X₁Z₂, V = X₂Z₁ and A = L₁Z₂ + L₂Z₁. 6M + 2S, and 1M
    /// more if there is a Z₂.
    #[inline(always)]
    fn chord(
        &self,
        p: &Projective<F::Element>,
        [u, v, a]: [&F::Element; 3],
        z2: Option<&F::Element>,
    ) -> Projective<F::Element> {
        let f = &self.field;
        let b = f.square(&f.add(u, v));
        let [au, av] = f.mul_both(a, [u, v]);
        let [mut w, x] = f.mul_pair([a, &b], [&au, &av]);
        if let Some(z2) = z2 {
            w = f.mul(&w, z2);
        }
        let [z, t] = f.mul_both(&w, [&p.z, &f.add(&p.y, &p.z)]);
        let y = f.add(&f.square(&f.add(&av, &b)), &t);
        Projective { x, y, z }
    }
}

impl<F: BinaryField> ChordAndTangent for Lambda<F> {
    type Field = F;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.field
    }

    #[inline(always)]
    fn double(&self, p: &Projective<F::Element>) -> Projective<F::Element> {
        self.double_times(p, 1)
    }

    /// Each doubling takes 4M + 4S, and 1M more unless a is 0 or 1.
    #[inline(never)]
    fn double_times(&self, p: &Projective<F::Element>, count: usize) -> Projective<F::Element> {
        let f = &self.field;
        f.enter(
            #[inline(always)]
            || {
                let mut p = *p;
                for _ in 0..count {
                    let [ll, zz] = f.square_pair(&p.y, &p.z);
                    let [lz, xz] = f.mul_both(&p.z, [&p.y, &p.x]);
                    let t = f.add(&f.add(&ll, &lz), &f.times(&self.a, &zz));
                    let [z, tlz] = f.mul_both(&t, [&zz, &lz]);
                    let [x, xxzz] = f.square_pair(&t, &xz);
                    let y = f.add(&f.add(&xxzz, &tlz), &f.add(&x, &z));
                    p = Projective { x, y, z };
                }
                p
            },
        )
    }

    /// 11M + 2S.
    #[inline(never)]
    fn add_distinct(
        &self,
        p: &Projective<F::Element>,
        q: &Projective<F::Element>,
    ) -> Projective<F::Element> {
        let f = &self.field;
        f.enter(
            #[inline(always)]
            || {
                let [u, pl] = f.mul_both(&q.z, [&p.x, &p.y]);
                let [v, ql] = f.mul_both(&p.z, [&q.x, &q.y]);
                self.chord(p, [&u, &v, &f.add(&pl, &ql)], Some(&q.z))
            },
        )
    }

    /// 8M + 2S.
    #[inline(never)]
    fn add_affine_distinct(
        &self,
        p: &Projective<F::Element>,
        q: &Affine<F::Element>,
    ) -> Projective<F::Element> {
        self.field.enter(
            #[inline(always)]
            || self.add_affine_inline(p, q),
        )
    }

    #[inline(always)]
    fn negated_y(&self, [_, lambda]: &Affine<F::Element>) -> F::Element {
        self.field.add(lambda, &self.field.one())
    }

    /// 2M.
    fn unscale(&self, p: &Projective<F::Element>, z_inverse: &F::Element) -> Affine<F::Element> {
        self.field.mul_both(z_inverse, [&p.x, &p.y])
    }
}
