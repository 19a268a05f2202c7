//! The group law of a Weierstrass curve, made complete from its chords and tangents.

use super::{Affine, Coordinates, MaskOf, Projective};
use crate::field::{Field, Serial};

type Element<C> = <<C as ChordAndTangent>::Field as Field>::Element;
type Point<C> = Projective<Element<C>>;

/// The bare formulas of a coordinate system, for the subgroup of odd prime order.
///
/// An addition of P and Q, both finite, has to give Z = 0 if P = ±Q, and then X = 0 exactly if P = Q.
pub trait ChordAndTangent {
    /// The field of the coordinates.
    type Field: Field;

    /// The field.
    fn field(&self) -> &Self::Field;
    /// 2P, for any P.
    fn double(&self, p: &Point<Self>) -> Point<Self>;
    /// P + Q, for finite P ≠ Q.
    fn add_distinct(&self, p: &Point<Self>, q: &Point<Self>) -> Point<Self>;
    /// P + Q, for finite P ≠ Q. An infinite P gives Z = 0.
    fn add_affine_distinct(&self, p: &Point<Self>, q: &Affine<Element<Self>>) -> Point<Self>;
    /// The second coordinate of −P. The first is that of P.
    fn negated_y(&self, p: &Affine<Element<Self>>) -> Element<Self>;
    /// The affine form of P, given 1/Z.
    fn unscale(&self, p: &Point<Self>, z_inverse: &Element<Self>) -> Affine<Element<Self>>;

    /// 2^count·P.
    #[inline]
    fn double_times(&self, p: &Point<Self>, count: usize) -> Point<Self> {
        // Two at a time, so that each result lands where it is wanted and is not copied.
        let mut p = if count % 2 == 1 { self.double(p) } else { *p };
        for _ in 0..count / 2 {
            p = self.double(&self.double(&p));
        }
        p
    }
}

/// Methods of [`Coordinates`] that are the bare formulas.
macro_rules! bare {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self $(, $argument: $type)*) -> $result {
            ChordAndTangent::$name(self $(, $argument)*)
        }
    )*};
}

impl<C: ChordAndTangent> Coordinates for C {
    type Field = C::Field;
    type Point = Point<C>;
    type Affine = Affine<Element<C>>;

    bare! {
        fn field() -> &C::Field;
        fn double(p: &Point<C>) -> Point<C>;
        fn double_times(p: &Point<C>, count: usize) -> Point<C>;
        fn add_distinct(p: &Point<C>, q: &Point<C>) -> Point<C>;
        fn add_affine_distinct(p: &Point<C>, q: &Self::Affine) -> Point<C>;
        fn unscale(p: &Point<C>, z_inverse: &Element<C>) -> Self::Affine;
    }

    fn infinity(&self) -> Point<C> {
        let f = self.field();
        Projective { x: f.one(), y: f.one(), z: f.zero() }
    }

    #[inline(always)]
    fn z(&self, p: &Point<C>) -> Element<C> {
        p.z
    }

    #[inline(always)]
    fn lift(&self, &[x, y]: &Self::Affine) -> Point<C> {
        Projective { x, y, z: self.field().one() }
    }

    #[inline(always)]
    fn select(&self, mask: MaskOf<C>, yes: &Point<C>, no: &Point<C>) -> Point<C> {
        let f = self.field();
        Projective {
            x: f.select(mask, &yes.x, &no.x),
            y: f.select(mask, &yes.y, &no.y),
            z: f.select(mask, &yes.z, &no.z),
        }
    }

    #[inline(always)]
    fn negate_if(&self, mask: MaskOf<C>, p: &Self::Affine) -> Self::Affine {
        [p[0], self.field().select(mask, &self.negated_y(p), &p[1])]
    }

    /// It costs a doubling more than a chord.
    #[inline(never)]
    fn add(&self, p: &Point<C>, q: &Point<C>) -> Point<C> {
        let f = self.field();
        f.enter(
            #[inline(always)]
            || {
                let sum = self.select(f.is_zero(&p.z), q, &self.add_distinct(p, q));
                let sum = self.select(f.is_zero(&q.z), p, &sum);
                // If both are infinite, so is the double.
                self.select(f.is_zero(&sum.z) & f.is_zero(&sum.x), &self.double(q), &sum)
            },
        )
    }

    fn add_vartime(&self, p: &Point<C>, q: &Point<C>) -> Point<C>
    where
        C::Field: Serial,
    {
        let sum = self.add_distinct(p, q);
        if self.field().is_zero(&sum.z).declassify() { self.add(p, q) } else { sum }
    }

    #[inline]
    fn add_signed_vartime(&self, p: &Point<C>, q: &Self::Affine, negative: bool) -> Point<C>
    where
        C::Field: Serial,
    {
        let is_zero = |a| self.field().is_zero(a).declassify();
        let q = &[q[0], if negative { self.negated_y(q) } else { q[1] }];
        let sum = self.add_affine_distinct(p, q);
        if !is_zero(&sum.z) {
            sum
        } else if is_zero(&p.z) {
            self.lift(q)
        } else if is_zero(&sum.x) {
            self.double(p)
        } else {
            sum
        }
    }
}
