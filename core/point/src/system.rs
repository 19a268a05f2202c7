//! What the lab asks of a coordinate system. Nothing here is constant time.

use super::{Affine, Projective};
use crate::field::Serial;
use core::ops::Deref;

/// What a system keeps beside X, Y and Z.
#[derive(Clone, Copy, Debug)]
pub enum Extra<E> {
    /// Nothing.
    None,
    /// Z², which a conversion hands on.
    Square(E),
    /// Z² and Z³.
    Powers([E; 2]),
    /// Z³, beside a Z² that has taken the place of Z.
    Cube(E),
    /// W = aZ⁴.
    W(E),
    /// T: XY/Z on an Edwards curve, XZ in López-Dahab coordinates.
    T(E),
    /// A mark on the point of order 2 in λ coordinates.
    OrderTwo,
}

/// A point in any system. An affine system keeps Z = 1.
#[derive(Clone, Copy, Debug)]
pub struct Raw<E> {
    /// The coordinates that every system has.
    pub xyz: Projective<E>,
    /// The others.
    pub extra: Extra<E>,
}

impl<E> Raw<E> {
    /// (X : Y : Z) and nothing more.
    pub fn new(x: E, y: E, z: E) -> Self {
        Projective { x, y, z }.into()
    }
}

impl<E> From<Projective<E>> for Raw<E> {
    fn from(xyz: Projective<E>) -> Self {
        let extra = Extra::None;
        Self { xyz, extra }
    }
}

impl<E> Deref for Raw<E> {
    type Target = Projective<E>;

    fn deref(&self) -> &Projective<E> {
        &self.xyz
    }
}

/// The powers of Z that divide X and Y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weights {
    /// (X, Y), with Z = 1.
    Affine,
    /// (X/Z, Y/Z).
    Equal,
    /// (X/Z, Y/Z²).
    LopezDahab,
    /// (X/Z², Y/Z³).
    Jacobian,
}

impl Weights {
    /// X and Y of the same point once its Z is multiplied by `factor`. Free, 2M, 2M + 1S or 3M + 1S.
    pub fn scale<F: Serial>(
        self,
        f: &F,
        p: &Projective<F::Element>,
        factor: &F::Element,
    ) -> Affine<F::Element> {
        match self {
            Self::Affine => [p.x, p.y],
            Self::Equal => [f.mul(factor, &p.x), f.mul(factor, &p.y)],
            Self::LopezDahab => [f.mul(factor, &p.x), f.mul(&f.square(factor), &p.y)],
            Self::Jacobian => {
                let squared = f.square(factor);
                let cubed = f.mul(&squared, factor);
                [f.mul(&squared, &p.x), f.mul(&cubed, &p.y)]
            }
        }
    }
}

/// The bare formulas of a coordinate system, for every point of a curve.
///
/// Operands are finite, and a result with Z = 0 is infinity. An addition of a point to itself may
/// fail, and then gives X = Y = Z = 0.
///
/// Conversions within a family pass through its *hub*: Jacobian coordinates with any [`Extra`] on
/// a prime curve, López-Dahab coordinates on a binary curve, projective ones on an Edwards curve.
pub trait System<F: Serial> {
    /// The field.
    fn field(&self) -> &F;
    /// Its map to two coordinates.
    fn weights(&self) -> Weights;
    /// 2P.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element>;
    /// P + Q.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element>;
    /// −P.
    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element>;

    /// P + Q, where Q has Z = 1.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.add(p, q)
    }

    /// 3P, if the system has a formula for it.
    fn triple(&self, _: &Raw<F::Element>) -> Option<Raw<F::Element>> {
        None
    }

    /// The point with these X, Y and Z, and whatever else the system keeps.
    fn complete(&self, xyz: Projective<F::Element>) -> Raw<F::Element> {
        xyz.into()
    }

    /// The point with these X and Y, and Z = 1.
    fn unit(&self, &[x, y]: &Affine<F::Element>) -> Raw<F::Element> {
        let z = self.field().one();
        self.complete(Projective { x, y, z })
    }

    /// P with its Z multiplied by a nonzero `factor`.
    fn rescale(&self, p: &Raw<F::Element>, factor: &F::Element) -> Raw<F::Element> {
        let [x, y] = self.weights().scale(self.field(), p, factor);
        self.complete(Projective { x, y, z: self.field().mul(factor, &p.z) })
    }

    /// The coordinate whose inverse [`System::unscale`] needs.
    fn denominator(&self, p: &Raw<F::Element>) -> F::Element {
        p.z
    }

    /// X and Y once Z = 1.
    fn unscale(&self, p: &Raw<F::Element>, inverse: &F::Element) -> Affine<F::Element> {
        self.weights().scale(self.field(), p, inverse)
    }

    /// X and Y of the point (x, y) when Z = 1.
    fn encode(&self, xy: &Affine<F::Element>) -> Affine<F::Element> {
        *xy
    }

    /// The inverse of [`System::encode`].
    fn decode(&self, unit: &Affine<F::Element>) -> Affine<F::Element> {
        *unit
    }

    /// The x and y of P.
    fn lower(&self, p: &Raw<F::Element>) -> Affine<F::Element> {
        self.decode(&self.unscale(p, &self.field().invert(&self.denominator(p))))
    }

    /// P in the form that is cheapest to add, short of Z = 1.
    fn addend(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        *p
    }

    /// Whether P is on the curve, if the system can tell without an inversion.
    fn contains(&self, _: &Raw<F::Element>) -> Option<bool> {
        None
    }

    /// P in the hub's coordinates.
    fn export(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        *p
    }

    /// A point of the hub in these coordinates, unless they are affine.
    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        p.xyz.into()
    }
}

/// What an affine addition gives when both x are equal: infinity, or failure if both y are too.
pub(super) fn vertical<F: Serial>(f: &F, rise: F::Element) -> Raw<F::Element> {
    Raw::new(f.zero(), rise, f.zero())
}
