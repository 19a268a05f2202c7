//! Points that are known to lie in a group. Only a [`Group`](super::Group) makes one.

use super::{Family, Params, Xy};
use crate::field::{Choice, Uint};

/// A public point of order n, so not the identity.
#[derive(Clone, Copy)]
#[cfg_attr(any(test, feature = "compare"), derive(Debug, PartialEq, Eq))]
pub struct Point(Xy);

/// A point that must steer nothing. It may be the identity.
#[derive(Clone, Copy)]
pub struct SecretPoint {
    xy: Xy,
    /// [`Choice::mask`] of whether it is the identity.
    identity: u64,
}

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
        SecretPoint { xy: self.0, identity: 0 }
    }
}

impl From<Option<Point>> for SecretPoint {
    fn from(point: Option<Point>) -> Self {
        point.map_or(Self::IDENTITY, |point| point.classify())
    }
}

impl SecretPoint {
    /// The neutral element.
    pub const IDENTITY: Self = Self { xy: Xy { x: Uint::ZERO, y: Uint::ZERO }, identity: u64::MAX };

    /// For a group, which has computed these coordinates.
    pub fn vouch(xy: Xy, is_identity: Choice) -> Self {
        Self { xy, identity: is_identity.mask() }
    }

    /// Its coordinates. The identity's mean nothing.
    pub fn xy(&self) -> &Xy {
        &self.xy
    }

    /// Its coordinates, or `other` if it is the identity.
    pub fn xy_or(&self, other: &Xy) -> Xy {
        let select = |other, own| Uint::select(self.is_identity(), other, own);
        Xy { x: select(&other.x, &self.xy.x), y: select(&other.y, &self.xy.y) }
    }

    /// Whether it is the neutral element.
    pub fn is_identity(&self) -> Choice {
        Choice::from_bit(self.identity & 1)
    }

    /// Its negative on the curve with these parameters.
    pub fn negate(&self, params: &Params) -> Self {
        let Xy { x, y } = self.xy;
        let xy = match params.family {
            Family::Prime => Xy { x, y: params.negate(&y) },
            Family::Binary => Xy { x, y: Uint(core::array::from_fn(|i| x.0[i] ^ y.0[i])) },
            Family::Edwards => Xy { x: params.negate(&x), y },
        };
        Self { xy, ..*self }
    }

    /// Gives up the secret: `None` is the identity. Say beside the call why it is public.
    pub fn declassify(&self) -> Option<Point> {
        (!self.is_identity()).declassify().then_some(Point(self.xy.declassify()))
    }
}
