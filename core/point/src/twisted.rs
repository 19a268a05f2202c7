//! Extended coordinates on −x² + y² = 1 + dx²y², where d is no square (Hisil, Wong, Carter and
//! Dawson, "Twisted Edwards Curves Revisited"). Every formula is complete.

use super::Coordinates;
use crate::field::{Serial, prime::PrimeField};

/// X, Y, Z and T, where x = X/Z, y = Y/Z and xy = T/Z. All are settled.
pub type Extended<E> = [E; 4];

/// (y + x)/2, (y − x)/2 and dxy: half of Niels Duif's form, which spares an addition its 2Z.
pub type Niels<E> = [E; 3];

/// E, F, G and H, where x = E/G and y = H/F: a formula's result before its last products.
pub type Unfinished<E> = [E; 4];

/// The curve over the field `F`.
pub struct Twisted<F: PrimeField> {
    /// The field.
    pub field: F,
    /// The coefficient d.
    pub d: F::Element,
}

impl<F: PrimeField> Twisted<F> {
    /// The point (x, y).
    pub fn point_at(&self, [x, y]: &[F::Element; 2]) -> Extended<F::Element> {
        [*x, *y, self.field.one(), self.field.mul(x, y)]
    }

    /// The (x, y) of P, given 1/Z.
    pub fn xy(&self, p: &Extended<F::Element>, z_inverse: &F::Element) -> [F::Element; 2] {
        [self.field.mul(&p[0], z_inverse), self.field.mul(&p[1], z_inverse)]
    }

    /// P in extended coordinates. 4M.
    #[inline(always)]
    pub fn complete(&self, [e, f, g, h]: &Unfinished<F::Element>) -> Extended<F::Element> {
        let [x, y] = self.field.mul_pair([e, f], [g, h]);
        let [z, t] = self.field.mul_pair([f, g], [e, h]);
        [x, y, z, t]
    }

    /// Its X, Y and Z alone, which are all that a doubling reads. 3M.
    #[inline(always)]
    pub fn without_t(&self, [e, f, g, h]: &Unfinished<F::Element>) -> [F::Element; 3] {
        let [x, y] = self.field.mul_pair([e, f], [g, h]);
        [x, y, self.field.mul(f, g)]
    }

    /// The Y + X, Y − X, 2d·T and 2Z of Q, by which it is added. 1M.
    #[inline(always)]
    pub fn addend(&self, [x, y, z, t]: &Extended<F::Element>) -> [F::Element; 4] {
        let f = &self.field;
        [
            f.add_loose(y, x),
            f.sub_loose(y, x),
            f.mul(&self.d, &f.add_loose(t, t)),
            f.add_loose(z, z),
        ]
    }

    /// P + Q, given Q's Y + X and Y − X, then 2d·T₁·T₂ and 2Z₁·Z₂, or the halves of all four. 2M.
    #[inline(always)]
    pub fn added(
        &self,
        [x, y, ..]: &Extended<F::Element>,
        [plus, minus]: [&F::Element; 2],
        [tt, zz]: [&F::Element; 2],
    ) -> Unfinished<F::Element> {
        let f = &self.field;
        let [b, a] = f.mul_pair([&f.add_loose(y, x), plus], [&f.sub_loose(y, x), minus]);
        [f.sub_loose(&b, &a), f.sub_loose(zz, tt), f.add_loose(zz, tt), f.add_loose(&b, &a)]
    }

    /// 2P. 4S.
    #[inline(always)]
    pub fn doubled(&self, [x, y, z]: &[F::Element; 3]) -> Unfinished<F::Element> {
        let f = &self.field;
        let [xx, yy] = f.square_pair(x, y);
        let [ss, zz] = f.square_pair(&f.add_loose(x, y), z);
        let h = f.add(&xx, &yy);
        let (g, minus_g) = (f.sub_loose(&yy, &xx), f.sub_loose(&xx, &yy));
        [f.sub_loose(&ss, &h), f.add(&f.add_loose(&zz, &zz), &minus_g), g, h]
    }
}

impl<F: PrimeField> Coordinates for Twisted<F> {
    type Field = F;
    type Point = Extended<F::Element>;
    type Affine = Niels<F::Element>;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.field
    }

    fn infinity(&self) -> Self::Point {
        let (zero, one) = (self.field.zero(), self.field.one());
        [zero, one, one, zero]
    }

    fn z(&self, p: &Self::Point) -> F::Element {
        p[2]
    }

    #[inline(never)]
    fn lift(&self, [plus, minus, _]: &Self::Affine) -> Self::Point {
        self.point_at(&[self.field.sub(plus, minus), self.field.add(plus, minus)])
    }

    fn unscale(&self, p: &Self::Point, z_inverse: &F::Element) -> Self::Affine {
        let (f, [x, y]) = (&self.field, self.xy(p, z_inverse));
        [f.half(&f.add(&y, &x)), f.half(&f.sub(&y, &x)), f.mul(&self.d, &f.mul(&x, &y))]
    }

    #[inline(always)]
    fn select(&self, mask: F::Mask, yes: &Self::Point, no: &Self::Point) -> Self::Point {
        let f = &self.field;
        [
            f.select(mask, &yes[0], &no[0]),
            f.select(mask, &yes[1], &no[1]),
            f.select(mask, &yes[2], &no[2]),
            f.select(mask, &yes[3], &no[3]),
        ]
    }

    #[inline(always)]
    fn negate_if(&self, mask: F::Mask, [plus, minus, dxy]: &Self::Affine) -> Self::Affine {
        let f = &self.field;
        [
            f.select(mask, minus, plus),
            f.select(mask, plus, minus),
            f.select(mask, &f.sub_loose(&f.zero(), dxy), dxy),
        ]
    }

    fn double(&self, p: &Self::Point) -> Self::Point {
        self.double_times(p, 1)
    }

    /// 3M + 4S each, and 1M for the last T.
    #[inline(never)]
    fn double_times(&self, p: &Self::Point, count: usize) -> Self::Point {
        self.field.enter(
            #[inline(always)]
            || {
                let mut xyz = [p[0], p[1], p[2]];
                for left in (0..count).rev() {
                    let doubled = self.doubled(&xyz);
                    if left == 0 {
                        return self.complete(&doubled);
                    }
                    xyz = self.without_t(&doubled);
                }
                *p
            },
        )
    }

    /// 9M.
    #[inline(never)]
    fn add(&self, p: &Self::Point, q: &Self::Point) -> Self::Point {
        self.field.enter(
            #[inline(always)]
            || {
                let [plus, minus, t, z] = &self.addend(q);
                let [tt, zz] = &self.field.mul_pair([&p[3], t], [&p[2], z]);
                self.complete(&self.added(p, [plus, minus], [tt, zz]))
            },
        )
    }

    fn add_distinct(&self, p: &Self::Point, q: &Self::Point) -> Self::Point {
        self.add(p, q)
    }

    /// 7M.
    #[inline(never)]
    fn add_affine_distinct(
        &self,
        p: &Self::Point,
        [plus, minus, dxy]: &Self::Affine,
    ) -> Self::Point {
        self.field.enter(
            #[inline(always)]
            || self.complete(&self.added(p, [plus, minus], [&self.field.mul(&p[3], dxy), &p[2]])),
        )
    }

    fn add_vartime(&self, p: &Self::Point, q: &Self::Point) -> Self::Point {
        self.add(p, q)
    }

    fn add_signed_vartime(&self, p: &Self::Point, q: &Self::Affine, negative: bool) -> Self::Point
    where
        F: Serial,
    {
        match negative {
            true => self.add_affine_distinct(p, &[q[1], q[0], self.field.negate(&q[2])]),
            false => self.add_affine_distinct(p, q),
        }
    }
}
