//! Extended coordinates on ax² + y² = 1 + dx²y² (Hisil, Wong, Carter and Dawson, "Twisted Edwards
//! Curves Revisited"). With an a that is a square and a d that is none, every formula is complete.
//!
//! Costs are for a = −1. With a = 1 an addition takes 1M more, and any other a adds 1M again, to a
//! doubling too.

use super::Coordinates;
use crate::field::{Field, Lanes, Serial, Uint, prime::PrimeField};

/// X, Y, Z and T, where x = X/Z, y = Y/Z and xy = T/Z. All are settled.
pub type Extended<E> = [E; 4];

/// (y + x)/2, (y − x)/2 and dxy: half of Niels Duif's form, which spares an addition its 2Z.
pub type Niels<E> = [E; 3];

/// A point as two fractions, each a numerator and a denominator: a formula's result before its last
/// products.
pub struct Fractions<E> {
    /// x.
    pub x: [E; 2],
    /// y.
    pub y: [E; 2],
}

impl<E> Fractions<E> {
    /// The point in extended coordinates. 4M.
    #[inline(always)]
    pub fn extended(&self, f: &impl Field<Element = E>) -> Extended<E> {
        let ([x, x_below], [y, y_below]) = (&self.x, &self.y);
        let [big_x, big_y] = f.mul_pair([x, y_below], [x_below, y]);
        let [z, t] = f.mul_pair([y_below, x_below], [x, y]);
        [big_x, big_y, z, t]
    }

    /// Its X, Y and Z alone, which are all that a doubling reads. 3M.
    #[inline(always)]
    pub fn without_t(&self, f: &impl Field<Element = E>) -> [E; 3] {
        let ([x, x_below], [y, y_below]) = (&self.x, &self.y);
        let [big_x, big_y] = f.mul_pair([x, y_below], [x_below, y]);
        [big_x, big_y, f.mul(y_below, x_below)]
    }
}

/// The coefficient a, with the two values that a product is free for set apart.
enum A<E> {
    MinusOne,
    One,
    General(E),
}

/// The curve over the field `F`.
pub struct Twisted<F: PrimeField> {
    /// The field.
    pub field: F,
    a: A<F::Element>,
    /// The coefficient d.
    pub d: F::Element,
}

impl<F: PrimeField> Twisted<F> {
    /// The curve with these coefficients, over the field of `p`.
    pub fn new(field: F, [a, d]: [&Uint; 2], p: &Uint) -> Self
    where
        F: Lanes,
    {
        let a = if a.wrapping_add(&Uint::ONE).equals(p).declassify() {
            A::MinusOne
        } else if a.equals(&Uint::ONE).declassify() {
            A::One
        } else {
            A::General(field.pack(|_| *a))
        };
        Self { a, d: field.pack(|_| *d), field }
    }

    /// a·x, which is settled if x is.
    #[inline(always)]
    pub fn times_a(&self, x: &F::Element) -> F::Element {
        match &self.a {
            A::MinusOne => self.field.negate(x),
            A::One => *x,
            A::General(a) => self.field.mul(a, x),
        }
    }

    /// The point (x, y).
    pub fn point_at(&self, [x, y]: &[F::Element; 2]) -> Extended<F::Element> {
        [*x, *y, self.field.one(), self.field.mul(x, y)]
    }

    /// The (x, y) of P, given 1/Z.
    pub fn xy(&self, p: &Extended<F::Element>, z_inverse: &F::Element) -> [F::Element; 2] {
        [self.field.mul(&p[0], z_inverse), self.field.mul(&p[1], z_inverse)]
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
    ) -> Fractions<F::Element> {
        let f = &self.field;
        let [b, a] = f.mul_pair([&f.add_loose(y, x), plus], [&f.sub_loose(y, x), minus]);
        // b + a is twice Y₁Y₂ + X₁X₂, where y needs twice Y₁Y₂ − aX₁X₂.
        let mut above = f.add_loose(&b, &a);
        if !matches!(self.a, A::MinusOne) {
            let xx = f.mul(x, &f.sub(plus, minus));
            above = f.sub(&above, &f.add_loose(&xx, &self.times_a(&xx)));
        }
        Fractions { x: [f.sub_loose(&b, &a), f.add_loose(zz, tt)], y: [above, f.sub_loose(zz, tt)] }
    }

    /// 2P. 4S.
    #[inline(always)]
    pub fn doubled(&self, [x, y, z]: &[F::Element; 3]) -> Fractions<F::Element> {
        let f = &self.field;
        let [xx, yy] = f.square_pair(x, y);
        let [ss, zz] = f.square_pair(&f.add_loose(x, y), z);
        self.doubled_from_squares([&xx, &yy, &ss, &zz])
    }

    /// The same from X², Y², (X + Y)² and Z².
    #[inline(always)]
    pub fn doubled_from_squares(
        &self,
        [xx, yy, ss, zz]: [&F::Element; 4],
    ) -> Fractions<F::Element> {
        let f = &self.field;
        let sum = f.add(xx, yy);
        // aX² + Y², its negative, and Y² − aX².
        let [g, minus_g, h] = if matches!(self.a, A::MinusOne) {
            [f.sub_loose(yy, xx), f.sub_loose(xx, yy), sum]
        } else {
            let axx = self.times_a(xx);
            let g = f.add(&axx, yy);
            [g, f.sub_loose(&f.zero(), &g), f.sub_loose(yy, &axx)]
        };
        Fractions { x: [f.sub_loose(ss, &sum), g], y: [h, f.add(&f.add_loose(zz, zz), &minus_g)] }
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
                        return doubled.extended(&self.field);
                    }
                    xyz = doubled.without_t(&self.field);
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
                self.added(p, [plus, minus], [tt, zz]).extended(&self.field)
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
            || {
                self.added(p, [plus, minus], [&self.field.mul(&p[3], dxy), &p[2]])
                    .extended(&self.field)
            },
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
