//! Which point some coordinates stand for, as each system's file defines it.

use crate::algebra::Symbol;
use crate::law::{Equation, Law, Point};
use curvecraft_field::Field;
use curvecraft_point::system::{Extra, Raw};

/// A map from coordinates to points.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// (X, Y), where Z is 1 or 0.
    Affine,
    /// (X/Zⁱ, Y/Zʲ).
    Powers(usize, usize),
    /// (X/ZZ, Y/ZZZ).
    Xyzz,
    /// x = X/Z, and x + y/x = L/Z.
    Lambda,
    /// (Z/X, Z/Y), but (X/Z, Y/Z) on an axis.
    Inverted,
}

impl Meaning {
    /// Whether `raw` stands for `point`, and all that it keeps beside X, Y and Z agrees with those.
    pub fn holds(self, law: Law, raw: &Raw<Symbol>, point: Point) -> bool {
        let (f, big_x, big_y, z) = (law.f, raw.x, raw.y, raw.z);
        let Some([x, y]) = point else { return f.vanishes(z) };
        let power = |exponent| f.product(&vec![z; exponent]);
        let is = |value, factors: &[Symbol]| f.same(value, f.product(factors));
        let extra_agrees = || match (raw.extra, law.equation) {
            (Extra::None, _) => true,
            (Extra::Square(zz), _) => is(zz, &[z, z]),
            (Extra::Powers([zz, zzz]), _) => is(zz, &[z, z]) && is(zzz, &[z, z, z]),
            (Extra::Cube(zzz), _) => self == Self::Xyzz && is(power(3), &[zzz, zzz]),
            (Extra::W(w), Equation::Weierstrass([_, _, a, _])) => is(w, &[a, power(4)]),
            (Extra::T(t), Equation::Weierstrass(_)) => is(t, &[big_x, z]),
            (Extra::T(t), Equation::Edwards(_)) => is(t, &[x, y, z]),
            (Extra::OrderTwo, _) => self == Self::Lambda && f.vanishes(x),
            (Extra::W(_), _) => false,
        };
        let agrees = || match (self, raw.extra) {
            (Self::Affine, _) => is(z, &[]) && is(big_x, &[x]) && is(big_y, &[y]),
            (Self::Powers(i, j), _) => is(big_x, &[x, power(i)]) && is(big_y, &[y, power(j)]),
            (Self::Xyzz, Extra::Cube(zzz)) => is(big_x, &[x, z]) && is(big_y, &[y, zzz]),
            (Self::Xyzz, _) => false,
            (Self::Lambda, Extra::OrderTwo) => f.vanishes(big_x),
            (Self::Lambda, _) => {
                !f.vanishes(x) && is(big_x, &[x, z]) && is(big_y, &[f.add(&x, &f.over(y, x)), z])
            }
            (Self::Inverted, _) if f.vanishes(x) || f.vanishes(y) => {
                is(big_x, &[x, z]) && is(big_y, &[y, z])
            }
            (Self::Inverted, _) => is(z, &[x, big_x]) && is(z, &[y, big_y]),
        };
        !f.vanishes(z) && agrees() && extra_agrees()
    }
}
