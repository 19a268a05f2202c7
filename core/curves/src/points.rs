//! Points that are known to lie in a group. Only a [`Group`](super::Group) makes one.

use super::Xy;
use crate::field::{Choice, Uint};

/// A public point of order n, so not infinity.
#[derive(Clone, Copy)]
#[cfg_attr(any(test, feature = "compare"), derive(Debug, PartialEq, Eq))]
pub struct Point(Xy);

/// A point that must steer nothing. It may be infinity, which is kept as (0, 0): no point of odd
/// order has those coordinates.
#[derive(Clone, Copy)]
pub struct SecretPoint(Xy);

impl Point {
    /// For a group, which has validated or computed these coordinates.
    pub fn vouch(xy: Xy) -> Self {
        Self(xy)
    }

    /// Its coordinates.
    pub fn xy(&self) -> &Xy {
        &self.0
    }

    /// The same point, to compute with secrets.
    pub fn classify(&self) -> SecretPoint {
        SecretPoint(self.0)
    }
}

impl SecretPoint {
    /// The neutral element.
    pub const INFINITY: Self = Self(Xy { x: Uint::ZERO, y: Uint::ZERO });

    /// For a group, which has computed these coordinates.
    pub fn vouch(xy: Xy) -> Self {
        Self(xy)
    }

    /// Its coordinates.
    pub fn xy(&self) -> &Xy {
        &self.0
    }

    /// Whether it is the neutral element.
    pub fn is_infinity(&self) -> Choice {
        self.0.x.is_zero() & self.0.y.is_zero()
    }

    /// Gives up the secret: `None` is infinity. Say beside the call why it is public.
    pub fn declassify(&self) -> Option<Point> {
        (!self.is_infinity()).declassify().then_some(self.declassify_finite())
    }

    /// The same for a point that cannot be infinity.
    pub(super) fn declassify_finite(&self) -> Point {
        Point(Xy { x: self.0.x.declassify(), y: self.0.y.declassify() })
    }
}
