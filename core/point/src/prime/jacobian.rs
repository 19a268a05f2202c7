//! Jacobian coordinates: (X : Y : Z) is the point (X/Z², Y/Z³).
//!
//! The formulas are those of Gueron and Krasnov, "Fast Prime Field Elliptic Curve Cryptography
//! with 256 Bit Primes", Figure 2. Independent products are written in pairs, for kernels that
//! compute two at once. A pair is borrowed: taking it apart would copy it, which some WebAssembly engines
//! do slowly. Coordinates are settled (see [`PrimeField`]) on the way in and out.

use super::A;
use crate::field::prime::PrimeField;
use crate::point::{Affine, Projective, chord::ChordAndTangent};

/// A curve in Jacobian coordinates.
#[derive(Clone)]
pub struct Jacobian<F: PrimeField> {
    /// The field.
    pub field: F,
    /// The coefficient a. No formula needs b.
    pub a: A<F::Element>,
}

impl<F: PrimeField> Jacobian<F> {
    /// The end of both additions, from the first point scaled to (u, s) and the differences h and
    /// r between the scaled points. 4M + 2S.
    #[inline(always)]
    pub(super) fn chord(
        &self,
        [u, s]: [&F::Element; 2],
        [h, r]: [&F::Element; 2],
        z: F::Element,
    ) -> Projective<F::Element> {
        let f = &self.field;
        let [hh, rr] = &f.square_pair(h, r);
        let [hhh, v] = &f.mul_pair([h, hh], [u, hh]);
        let x = f.sub(&f.sub_loose(rr, hhh), &f.add_loose(v, v));
        let [rise, base] = &f.mul_pair([r, &f.sub_loose(v, &x)], [s, hhh]);
        Projective { x, y: f.sub(rise, base), z }
    }
}

impl<F: PrimeField> ChordAndTangent for Jacobian<F> {
    type Field = F;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.field
    }

    /// 4M + 4S for a = −3, 3M + 4S for a = 0, else 4M + 6S.
    ///
    /// The result is the textbook one scaled by 1/2, so one halving replaces the factors 2, 4 and 8.
    #[inline(never)]
    fn double(&self, p: &Projective<F::Element>) -> Projective<F::Element> {
        let f = &self.field;
        f.enter(
            #[inline(always)]
            || {
                // m = (3X² + aZ⁴)/2, s = XY².
                let (squares, products, product, m);
                let s = match &self.a {
                    A::MinusThree => {
                        squares = f.square_pair(&p.y, &p.z);
                        let [yy, zz] = &squares;
                        products = f
                            .mul_pair([&f.sub_loose(&p.x, zz), &f.add_loose(&p.x, zz)], [&p.x, yy]);
                        m = f.add_loose(&products[0], &f.half(&products[0]));
                        &products[1]
                    }
                    A::Zero => {
                        squares = f.square_pair(&p.y, &p.x);
                        let [yy, xx] = &squares;
                        m = f.add_loose(xx, &f.half(xx));
                        product = f.mul(&p.x, yy);
                        &product
                    }
                    A::General(a) => {
                        squares = f.square_pair(&p.y, &p.z);
                        let [yy, zz] = &squares;
                        let [xx, zzzz] = &f.square_pair(&p.x, zz);
                        products = f.mul_pair([a, zzzz], [&p.x, yy]);
                        m = f.add_loose(xx, &f.half(&f.add(xx, &products[0])));
                        &products[1]
                    }
                };
                let [yyyy, mm] = &f.square_pair(&squares[0], &m);
                let x = f.sub(mm, &f.add_loose(s, s));
                let [rise, z] = &f.mul_pair([&m, &f.sub_loose(s, &x)], [&p.y, &p.z]);
                Projective { x, y: f.sub(rise, yyyy), z: *z }
            },
        )
    }

    /// 12M + 4S.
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
                let [pzz, qzz] = &f.square_pair(&p.z, &q.z);
                let [pzzz, qzzz] = &f.mul_pair([&p.z, pzz], [&q.z, qzz]);
                let [u1, u2] = &f.mul_pair([&p.x, qzz], [&q.x, pzz]);
                let [s1, s2] = &f.mul_pair([&p.y, qzzz], [&q.y, pzzz]);
                let (h, r) = (f.sub_loose(u2, u1), f.sub_loose(s2, s1));
                self.chord([u1, s1], [&h, &r], f.mul(&f.mul(&p.z, &q.z), &h))
            },
        )
    }

    /// 8M + 3S.
    #[inline(never)]
    fn add_affine_distinct(
        &self,
        p: &Projective<F::Element>,
        [x, y]: &Affine<F::Element>,
    ) -> Projective<F::Element> {
        let f = &self.field;
        f.enter(
            #[inline(always)]
            || {
                let zz = f.square(&p.z);
                let [u, zzz] = &f.mul_pair([x, &zz], [&p.z, &zz]);
                let h = f.sub_loose(u, &p.x);
                let [s, z] = &f.mul_pair([y, zzz], [&p.z, &h]);
                self.chord([&p.x, &p.y], [&h, &f.sub_loose(s, &p.y)], *z)
            },
        )
    }

    #[inline(always)]
    fn negated_y(&self, [_, y]: &Affine<F::Element>) -> F::Element {
        self.field.negate(y)
    }

    /// 3M + 1S.
    fn unscale(&self, p: &Projective<F::Element>, z_inverse: &F::Element) -> Affine<F::Element> {
        let f = &self.field;
        let squared = f.square(z_inverse);
        let y = f.mul(&p.y, z_inverse);
        f.enter(
            #[inline(always)]
            || f.mul_pair([&p.x, &squared], [&y, &squared]),
        )
    }
}
