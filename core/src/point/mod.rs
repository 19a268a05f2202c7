//! Points: one file per coordinate system, each formula written once over any field.

pub mod binary;
#[cfg(feature = "lab")]
pub mod edwards;
pub mod prime;
#[cfg(feature = "lab")]
pub mod system;

use crate::field::{Field, Secrecy, Serial, invert_each};
use alloc::vec::Vec;

/// A point other than infinity, in the two coordinates that its system has when Z = 1.
pub type Affine<E> = [E; 2];

/// A point in three coordinates. Z = 0 is infinity, whatever the other two are.
#[derive(Clone, Copy, Debug)]
pub struct Projective<E> {
    /// X.
    pub x: E,
    /// Y, or what the system keeps in its place.
    pub y: E,
    /// Z.
    pub z: E,
}

/// The elements of the field under the coordinates `C`.
pub type Element<C> = <<C as Coordinates>::Field as Field>::Element;
/// The masks of the field under the coordinates `C`.
pub type MaskOf<C> = <<C as Coordinates>::Field as Field>::Mask;
/// A projective point in the coordinates `C`.
pub type PointOf<C> = Projective<Element<C>>;
/// An affine point in the coordinates `C`.
pub type AffineOf<C> = Affine<Element<C>>;

/// The subgroup of odd prime order on a curve, in a coordinate system that a tuned path uses.
///
/// A system gives the bare formulas. An addition of P and Q, both finite, has to give Z = 0 if
/// P = ±Q, and then X = 0 exactly if P = Q. The complete additions are built on that.
pub trait Coordinates {
    /// The field of the coordinates.
    type Field: Field;

    /// The field.
    fn field(&self) -> &Self::Field;
    /// 2P, for any P.
    fn double(&self, p: &PointOf<Self>) -> PointOf<Self>;
    /// P + Q, for finite P ≠ Q.
    fn add_distinct(&self, p: &PointOf<Self>, q: &PointOf<Self>) -> PointOf<Self>;
    /// P + Q, for finite P ≠ Q. An infinite P gives Z = 0.
    fn add_affine_distinct(&self, p: &PointOf<Self>, q: &AffineOf<Self>) -> PointOf<Self>;
    /// The second coordinate of −P. The first is that of P.
    fn negated_y(&self, p: &AffineOf<Self>) -> Element<Self>;
    /// The affine form of P, given 1/Z.
    fn unscale(&self, p: &PointOf<Self>, z_inverse: &Element<Self>) -> AffineOf<Self>;

    /// The point at infinity.
    fn infinity(&self) -> PointOf<Self> {
        let f = self.field();
        Projective { x: f.one(), y: f.one(), z: f.zero() }
    }

    /// 2^count·P.
    #[inline]
    fn double_times(&self, p: &PointOf<Self>, count: usize) -> PointOf<Self> {
        // Two at a time, so that each result lands where it is wanted and is not copied.
        let mut p = if count % 2 == 1 { self.double(p) } else { *p };
        for _ in 0..count / 2 {
            p = self.double(&self.double(&p));
        }
        p
    }

    /// P with Z = 1.
    #[inline(always)]
    fn lift(&self, &[x, y]: &AffineOf<Self>) -> PointOf<Self> {
        Projective { x, y, z: self.field().one() }
    }

    /// `yes` where `mask` is true, else `no`.
    #[inline(always)]
    fn select(&self, mask: MaskOf<Self>, yes: &PointOf<Self>, no: &PointOf<Self>) -> PointOf<Self> {
        let f = self.field();
        Projective {
            x: f.select(mask, &yes.x, &no.x),
            y: f.select(mask, &yes.y, &no.y),
            z: f.select(mask, &yes.z, &no.z),
        }
    }

    /// −P where `mask` is true, else P.
    #[inline(always)]
    fn negate_if(&self, mask: MaskOf<Self>, p: &AffineOf<Self>) -> AffineOf<Self> {
        [p[0], self.field().select(mask, &self.negated_y(p), &p[1])]
    }

    /// P + Q, for any P and Q, at the price of a doubling more.
    #[inline(never)]
    fn add(&self, p: &PointOf<Self>, q: &PointOf<Self>) -> PointOf<Self> {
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

    /// P + Q, for any public P and Q.
    #[inline]
    fn add_affine_vartime(&self, p: &PointOf<Self>, q: &AffineOf<Self>) -> PointOf<Self>
    where
        Self::Field: Serial,
    {
        let is_zero = |a| self.field().is_zero(a).declassify();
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

    /// P − Q if `negative`, else P + Q, for any public P and Q.
    #[inline]
    fn add_signed_vartime(
        &self,
        p: &PointOf<Self>,
        q: &AffineOf<Self>,
        negative: bool,
    ) -> PointOf<Self>
    where
        Self::Field: Serial,
    {
        let y = if negative { self.negated_y(q) } else { q[1] };
        self.add_affine_vartime(p, &[q[0], y])
    }

    /// The affine forms of finite points, at one inversion for all.
    fn normalize(&self, points: &[PointOf<Self>], secrecy: Secrecy) -> Vec<AffineOf<Self>> {
        let mut inverses: Vec<_> = points.iter().map(|p| p.z).collect();
        invert_each(self.field(), &mut inverses, secrecy);
        points.iter().zip(&inverses).map(|(p, z_inverse)| self.unscale(p, z_inverse)).collect()
    }
}
