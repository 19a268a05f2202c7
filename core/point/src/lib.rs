//! Points: one file per coordinate system, each formula written once over any field.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

use crate as point;
use curvecraft_field as field;

pub mod binary;
mod chord;
#[cfg(feature = "lab")]
pub mod edwards;
pub mod montgomery;
pub mod prime;
#[cfg(feature = "lab")]
pub mod system;
mod tuple;
pub mod twisted;

pub use tuple::{Affine, Entry, Projective, Tuple};

use crate::field::{Field, Serial, invert_each, invert_each_vartime};
use alloc::vec::Vec;

/// The elements of the field under the coordinates `C`.
pub type Element<C> = <<C as Coordinates>::Field as Field>::Element;
/// The masks of the field under the coordinates `C`.
pub type MaskOf<C> = <<C as Coordinates>::Field as Field>::Mask;
/// A projective point in the coordinates `C`.
pub type PointOf<C> = <C as Coordinates>::Point;
/// An affine point in the coordinates `C`.
pub type AffineOf<C> = <C as Coordinates>::Affine;

/// A group of points in a coordinate system that a tuned path uses: all that a multiplier needs.
pub trait Coordinates {
    /// The field of the coordinates.
    type Field: Field;
    /// Any point.
    type Point: Tuple<Element<Self>>;
    /// A point with Z = 1, in the form that is cheapest to add. Tables hold these.
    type Affine: Entry<Element<Self>>;

    /// The field.
    fn field(&self) -> &Self::Field;
    /// The neutral element.
    fn infinity(&self) -> Self::Point;
    /// The Z of P.
    fn z(&self, p: &Self::Point) -> Element<Self>;
    /// P with Z = 1.
    fn lift(&self, p: &Self::Affine) -> Self::Point;
    /// The affine form of P, given 1/Z.
    fn unscale(&self, p: &Self::Point, z_inverse: &Element<Self>) -> Self::Affine;
    /// `yes` where `mask` is true, else `no`.
    fn select(&self, mask: MaskOf<Self>, yes: &Self::Point, no: &Self::Point) -> Self::Point;
    /// −P where `mask` is true, else P.
    fn negate_if(&self, mask: MaskOf<Self>, p: &Self::Affine) -> Self::Affine;

    /// 2P, for any P.
    fn double(&self, p: &Self::Point) -> Self::Point;
    /// 2^count·P.
    fn double_times(&self, p: &Self::Point, count: usize) -> Self::Point;
    /// P + Q, for any P and Q.
    fn add(&self, p: &Self::Point, q: &Self::Point) -> Self::Point;
    /// P + Q, for finite P ≠ Q.
    fn add_distinct(&self, p: &Self::Point, q: &Self::Point) -> Self::Point;
    /// P + Q, for finite P ≠ Q.
    fn add_affine_distinct(&self, p: &Self::Point, q: &Self::Affine) -> Self::Point;

    /// P + Q, for any public P and Q.
    fn add_vartime(&self, p: &Self::Point, q: &Self::Point) -> Self::Point
    where
        Self::Field: Serial;
    /// P − Q if `negative`, else P + Q, for any public P and Q.
    fn add_signed_vartime(&self, p: &Self::Point, q: &Self::Affine, negative: bool) -> Self::Point
    where
        Self::Field: Serial;

    /// The affine forms of finite points, at one inversion for all.
    fn normalize(&self, points: &[Self::Point]) -> Vec<Self::Affine> {
        unscale_each(self, points, invert_each)
    }

    /// The same for public points.
    fn normalize_vartime(&self, points: &[Self::Point]) -> Vec<Self::Affine> {
        unscale_each(self, points, invert_each_vartime)
    }
}

fn unscale_each<C: Coordinates + ?Sized>(
    c: &C,
    points: &[C::Point],
    invert_each: fn(&C::Field, &mut [Element<C>]),
) -> Vec<C::Affine> {
    let mut inverses: Vec<_> = points.iter().map(|p| c.z(p)).collect();
    invert_each(c.field(), &mut inverses);
    points.iter().zip(&inverses).map(|(p, z_inverse)| c.unscale(p, z_inverse)).collect()
}
