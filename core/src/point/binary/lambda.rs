//! λ coordinates: with λ = x + y/x, (X : L : Z) is the point with x = X/Z and λ = L/Z.
//!
//! The formulas are those of Brumley, "Faster Binary Curve Software: A Case Study", Figures 2 to 4,
//! with the doubling extended to any a. A [`Projective`] point keeps L in its `y`.
//!
//! The point of order 2, (0, √b), has no λ, and a result equal to it gets Z = 0. No sum within the
//! subgroup of odd order is that point.

use crate::field::binary::{BinaryField, Constant};
use crate::point::{Affine, Coordinates, Projective};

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
        Projective {
            x: xx,
            y: self.field.add(&xx, y),
            z: *x,
        }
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
        let [x, y] = self.field.mul_pair([beta, &p.x], [beta, &p.y]);
        let z = self.field.mul(beta, &p.z);
        Projective { x, y, z }
    }

    /// The Frobenius map (x, y) ↦ (x², y²), applied `count` times. 3S each. It maps a curve whose
    /// a and b are 0 or 1 to itself.
    #[inline(never)]
    pub fn frobenius(&self, p: &Projective<F::Element>, count: usize) -> Projective<F::Element> {
        let f = &self.field;
        f.enter(
            #[inline(always)]
            || {
                let mut p = *p;
                for _ in 0..count {
                    [p.x, p.y] = f.square_pair(&p.x, &p.y);
                    p.z = f.square(&p.z);
                }
                p
            },
        )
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
        let [au, av] = f.mul_pair([a, u], [a, v]);
        let [mut w, x] = f.mul_pair([a, &b], [&au, &av]);
        if let Some(z2) = z2 {
            w = f.mul(&w, z2);
        }
        Projective {
            x,
            z: f.mul(&w, &p.z),
            y: f.square_plus_product(&f.add(&av, &b), [&w, &f.add(&p.y, &p.z)]),
        }
    }
}

impl<F: BinaryField> Coordinates for Lambda<F> {
    type Field = F;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.field
    }

    /// 4M + 4S, and 1M more unless a is 0 or 1.
    #[inline(never)]
    fn double(&self, p: &Projective<F::Element>) -> Projective<F::Element> {
        let f = &self.field;
        f.enter(
            #[inline(always)]
            || {
                let [ll, zz] = f.square_pair(&p.y, &p.z);
                let [lz, xz] = f.mul_pair([&p.z, &p.y], [&p.z, &p.x]);
                let t = f.add(&f.add(&ll, &lz), &f.times(&self.a, &zz));
                let (x, z) = (f.square(&t), f.mul(&t, &zz));
                let y = f.add(&f.square_plus_product(&xz, [&t, &lz]), &f.add(&x, &z));
                Projective { x, y, z }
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
        let [u, v] = f.mul_pair([&p.x, &q.z], [&q.x, &p.z]);
        let a = f.sum_of_products([&p.y, &q.z], [&q.y, &p.z]);
        self.chord(p, [&u, &v, &a], Some(&q.z))
    }

    /// 8M + 2S.
    #[inline(never)]
    fn add_affine_distinct(
        &self,
        p: &Projective<F::Element>,
        [x, lambda]: &Affine<F::Element>,
    ) -> Projective<F::Element> {
        let f = &self.field;
        f.enter(
            #[inline(always)]
            || {
                let [v, l] = f.mul_pair([&p.z, x], [&p.z, lambda]);
                self.chord(p, [&p.x, &v, &f.add(&p.y, &l)], None)
            },
        )
    }

    #[inline(always)]
    fn negated_y(&self, [_, lambda]: &Affine<F::Element>) -> F::Element {
        self.field.add(lambda, &self.field.one())
    }

    /// 2M.
    fn unscale(&self, p: &Projective<F::Element>, z_inverse: &F::Element) -> Affine<F::Element> {
        self.field.mul_pair([z_inverse, &p.x], [z_inverse, &p.y])
    }
}
