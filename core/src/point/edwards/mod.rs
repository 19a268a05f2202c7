//! Coordinate systems for x² + y² = 1 + dx²y². The identity is (0, 1), and −(x, y) is (−x, y).
//!
//! With a d that is no square every formula is complete: no denominator ever vanishes (Bernstein and
//! Lange, "Faster Addition and Doubling on Elliptic Curves").

pub mod affine;
pub mod extended;
pub mod projective;

use super::Projective;
use super::system::{Extra, Raw};
use crate::field::Serial;

/// An Edwards curve.
pub struct Curve<F: Serial> {
    /// The field.
    pub field: F,
    /// The coefficient d.
    pub d: F::Element,
}

/// A point as two fractions, each a numerator and a denominator: the form in which the formulas
/// find it, and from which each system finishes in its own way.
struct Fractions<E> {
    x: [E; 2],
    y: [E; 2],
}

impl<E> Fractions<E> {
    /// The point over one denominator. 3M.
    fn join<F: Serial<Element = E>>(&self, f: &F) -> Projective<E> {
        let ([x, x_below], [y, y_below]) = (&self.x, &self.y);
        Projective { x: f.mul(x, y_below), y: f.mul(y, x_below), z: f.mul(x_below, y_below) }
    }
}

impl<F: Serial> Curve<F> {
    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let mut negated = *p;
        negated.xyz.x = self.field.negate(&p.x);
        if let Extra::T(t) = &mut negated.extra {
            *t = self.field.negate(t);
        }
        negated
    }

    /// P + Q = ((x₁y₂ + y₁x₂)/(1 + t), (y₁y₂ − x₁x₂)/(1 − t)), where t = d·x₁x₂y₁y₂. Given X₁X₂ and
    /// Y₁Y₂, `ratio` gives t/d as a fraction. 4M.
    fn sum(
        &self,
        [p, q]: [&Raw<F::Element>; 2],
        ratio: impl FnOnce(&F::Element, &F::Element) -> [F::Element; 2],
    ) -> Fractions<F::Element> {
        let f = &self.field;
        let (xx, yy) = (f.mul(&p.x, &q.x), f.mul(&p.y, &q.y));
        let all = f.mul(&f.add(&p.x, &p.y), &f.add(&q.x, &q.y));
        let [above, below] = ratio(&xx, &yy);
        let t = f.mul(&self.d, &above);
        Fractions {
            x: [f.sub(&all, &f.add(&xx, &yy)), f.add(&below, &t)],
            y: [f.sub(&yy, &xx), f.sub(&below, &t)],
        }
    }

    /// 2P, given Z². 3S.
    fn doubled(&self, p: &Raw<F::Element>, zz: &F::Element) -> Fractions<F::Element> {
        let f = &self.field;
        let (xx, yy) = (f.square(&p.x), f.square(&p.y));
        let s = f.add(&xx, &yy);
        Fractions {
            x: [f.sub(&f.square(&f.add(&p.x, &p.y)), &s), s],
            y: [f.sub(&yy, &xx), f.sub(&f.add(zz, zz), &s)],
        }
    }

    /// Z times 3P, in both coordinates, given Z² unless it is 1. 5M + 3S, or 3M + 3S.
    fn tripled(&self, p: &Raw<F::Element>, zz: Option<&F::Element>) -> Fractions<F::Element> {
        let f = &self.field;
        let twice = |a: &F::Element| f.add(a, a);
        let (xx, yy) = (f.square(&p.x), f.square(&p.y));
        let s = f.add(&xx, &yy);
        let (ss, h) = (f.square(&s), twice(&f.mul(&s, &f.sub(&xx, &yy))));
        let [u, v] = [yy, xx].map(|c| {
            let scaled = zz.map_or(c, |zz| f.mul(&c, zz));
            f.sub(&ss, &twice(&twice(&scaled)))
        });
        Fractions { x: [f.mul(&p.x, &u), f.add(&h, &v)], y: [f.mul(&p.y, &v), f.sub(&h, &u)] }
    }
}
