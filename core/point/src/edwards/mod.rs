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
use super::twisted::{Fractions, Twisted};
use crate::field::{Field, Serial, prime::PrimeField};

/// The point over one denominator. 3M.
fn join<F: Field>(f: &F, fractions: &Fractions<F::Element>) -> Projective<F::Element> {
    let [x, y, z] = fractions.without_t(f);
    Projective { x, y, z }
}

/// An Edwards curve, with what the lab's systems share beyond the tuned path's formulas.
pub struct Curve<F: PrimeField>(pub Twisted<F>);

impl<F: PrimeField + Serial> Curve<F> {
    /// X₁X₂, Y₁Y₂ and X₁Y₂ + Y₁X₂. 3M.
    #[inline(always)]
    fn products(&self, [p, q]: [&Raw<F::Element>; 2]) -> [F::Element; 3] {
        let f = &self.0.field;
        let (xx, yy) = (f.mul(&p.x, &q.x), f.mul(&p.y, &q.y));
        let all = f.mul(&f.add(&p.x, &p.y), &f.add(&q.x, &q.y));
        [xx, yy, f.sub(&all, &f.add(&xx, &yy))]
    }

    /// X², Y² and (X + Y)². 3S.
    #[inline(always)]
    fn squares(&self, p: &Raw<F::Element>) -> [F::Element; 3] {
        let f = &self.0.field;
        [f.square(&p.x), f.square(&p.y), f.square(&f.add(&p.x, &p.y))]
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let mut negated = *p;
        negated.xyz.x = self.0.field.negate(&p.x);
        if let Extra::T(t) = &mut negated.extra {
            *t = self.0.field.negate(t);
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
        let (f, [xx, yy, crossed]) = (&self.0.field, self.products(points));
        let [above, below] = ratio(&xx, &yy);
        let (y, t) = (f.sub(&yy, &self.0.times_a(&xx)), f.mul(&self.0.d, &above));
        Fractions { x: [crossed, f.add(&below, &t)], y: [y, f.sub(&below, &t)] }
    }

    /// 2P, given Z². 3S.
    fn doubled(&self, p: &Raw<F::Element>, zz: &F::Element) -> Fractions<F::Element> {
        let [xx, yy, ss] = &self.squares(p);
        self.0.doubled_from_squares([xx, yy, ss, zz])
    }

    /// Z times 3P, in both coordinates, given Z² unless it is 1. 5M + 3S, or 3M + 3S.
    fn tripled(&self, p: &Raw<F::Element>, zz: Option<&F::Element>) -> Fractions<F::Element> {
        let f = &self.0.field;
        let twice = |a: &F::Element| f.add(a, a);
        let (xx, yy) = (self.0.times_a(&f.square(&p.x)), f.square(&p.y));
        let s = f.add(&xx, &yy);
        let (ss, h) = (f.square(&s), twice(&f.mul(&s, &f.sub(&xx, &yy))));
        let [u, v] = [yy, xx].map(|c| {
            let scaled = zz.map_or(c, |zz| f.mul(&c, zz));
            f.sub(&ss, &twice(&twice(&scaled)))
        });
        Fractions { x: [f.mul(&p.x, &u), f.add(&h, &v)], y: [f.mul(&p.y, &v), f.sub(&h, &u)] }
    }
}
