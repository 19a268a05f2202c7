//! Coordinate systems for ax² + y² = 1 + dx²y². The identity is (0, 1), and −(x, y) is (−x, y).
//!
//! With an a that is a square and a d that is none, every formula is complete: no denominator ever
//! vanishes (Bernstein and Lange, "Faster Addition and Doubling on Elliptic Curves"; Bernstein,
//! Birkner, Joye, Lange and Peters, "Twisted Edwards Curves"). Costs are for a = ±1. Any other a
//! takes 1M more.

pub mod affine;
pub mod extended;
pub mod inverted;
pub mod montgomery;
pub mod projective;

use super::Projective;
use super::system::{Extra, Raw};
use crate::field::Serial;

/// An Edwards curve.
pub struct Curve<F: Serial> {
    field: F,
    a: A<F::Element>,
    d: F::Element,
}

/// The coefficient a, with the two values that a product is free for set apart.
enum A<E> {
    One,
    MinusOne,
    General(E),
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
    /// The curve with these coefficients.
    pub fn new(field: F, [a, d]: [F::Element; 2]) -> Self {
        let special = [(field.one(), A::One), (field.negate(&field.one()), A::MinusOne)];
        let found = special.into_iter().find(|(value, _)| field.equal(&a, value).declassify());
        Self { a: found.map_or(A::General(a), |(_, shape)| shape), field, d }
    }

    #[inline(always)]
    fn times_a(&self, x: &F::Element) -> F::Element {
        match &self.a {
            A::One => *x,
            A::MinusOne => self.field.negate(x),
            A::General(a) => self.field.mul(a, x),
        }
    }

    /// X₁X₂, Y₁Y₂ and X₁Y₂ + Y₁X₂. 3M.
    #[inline(always)]
    fn products(&self, [p, q]: [&Raw<F::Element>; 2]) -> [F::Element; 3] {
        let f = &self.field;
        let (xx, yy) = (f.mul(&p.x, &q.x), f.mul(&p.y, &q.y));
        let all = f.mul(&f.add(&p.x, &p.y), &f.add(&q.x, &q.y));
        [xx, yy, f.sub(&all, &f.add(&xx, &yy))]
    }

    /// X², Y² and 2XY. 3S.
    #[inline(always)]
    fn squares(&self, p: &Raw<F::Element>) -> [F::Element; 3] {
        let f = &self.field;
        let (xx, yy) = (f.square(&p.x), f.square(&p.y));
        [xx, yy, f.sub(&f.square(&f.add(&p.x, &p.y)), &f.add(&xx, &yy))]
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let mut negated = *p;
        negated.xyz.x = self.field.negate(&p.x);
        if let Extra::T(t) = &mut negated.extra {
            *t = self.field.negate(t);
        }
        negated
    }

    /// P + Q = ((x₁y₂ + y₁x₂)/(1 + t), (y₁y₂ − ax₁x₂)/(1 − t)), where t = d·x₁x₂y₁y₂. Given X₁X₂ and
    /// Y₁Y₂, `ratio` gives t/d as a fraction. 4M.
    fn sum(
        &self,
        points: [&Raw<F::Element>; 2],
        ratio: impl FnOnce(&F::Element, &F::Element) -> [F::Element; 2],
    ) -> Fractions<F::Element> {
        let [xx, yy, crossed] = self.products(points);
        self.over([crossed, self.field.sub(&yy, &self.times_a(&xx))], ratio(&xx, &yy))
    }

    /// The numerators of a sum over its denominators, given t/d as a fraction. 1M.
    #[inline(always)]
    fn over(
        &self,
        [x, y]: [F::Element; 2],
        [above, below]: [F::Element; 2],
    ) -> Fractions<F::Element> {
        let (f, t) = (&self.field, self.field.mul(&self.d, &above));
        Fractions { x: [x, f.add(&below, &t)], y: [y, f.sub(&below, &t)] }
    }

    /// 2P, given Z². 3S.
    fn doubled(&self, p: &Raw<F::Element>, zz: &F::Element) -> Fractions<F::Element> {
        let (f, [xx, yy, crossed]) = (&self.field, self.squares(p));
        let axx = self.times_a(&xx);
        let s = f.add(&axx, &yy);
        Fractions { x: [crossed, s], y: [f.sub(&yy, &axx), f.sub(&f.add(zz, zz), &s)] }
    }

    /// Z times 3P, in both coordinates, given Z² unless it is 1. 5M + 3S, or 3M + 3S.
    fn tripled(&self, p: &Raw<F::Element>, zz: Option<&F::Element>) -> Fractions<F::Element> {
        let f = &self.field;
        let twice = |a: &F::Element| f.add(a, a);
        let (xx, yy) = (self.times_a(&f.square(&p.x)), f.square(&p.y));
        let s = f.add(&xx, &yy);
        let (ss, h) = (f.square(&s), twice(&f.mul(&s, &f.sub(&xx, &yy))));
        let [u, v] = [yy, xx].map(|c| {
            let scaled = zz.map_or(c, |zz| f.mul(&c, zz));
            f.sub(&ss, &twice(&twice(&scaled)))
        });
        Fractions { x: [f.mul(&p.x, &u), f.add(&h, &v)], y: [f.mul(&p.y, &v), f.sub(&h, &u)] }
    }
}
