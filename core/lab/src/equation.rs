//! A curve's equation, on plain x and y: validation and decompression.

use super::curve::Curve;
use super::field::{Dynamic, Slot};
use crate::curves::{Family, Xy};
use crate::field::binary::{BinaryField, Constant};
use crate::field::prime::SquareRoots;
use crate::field::{Field, Serial, Uint};
use alloc::vec::Vec;

/// A curve over a kernel.
pub struct Equation<'a> {
    pub curve: &'a Curve,
    pub f: &'a Dynamic<'a>,
}

impl Equation<'_> {
    /// c·x, for a constant of the curve.
    fn times(&self, c: &Uint, x: &Slot) -> Slot {
        self.f.times(&Constant::new(c, |c| self.f.element(c)), x)
    }

    /// x³ + ax + b, on a prime curve.
    fn cubic(&self, x: &Slot) -> Slot {
        let (f, params) = (&self.f, &self.curve.params);
        f.add(&f.mul(&f.add(&f.square(x), &f.element(&params.a)), x), &f.element(&params.b))
    }

    /// Whether (x, y) is on the curve.
    pub fn holds(&self, [x, y]: &[Slot; 2]) -> bool {
        let (f, params) = (&self.f, &self.curve.params);
        let [left, right] = match params.family {
            Family::Prime => [f.square(y), self.cubic(x)],
            Family::Binary => {
                let cubic = f.mul(&f.square(x), &f.add(x, &f.element(&params.a)));
                [f.mul(y, &f.add(x, y)), f.add(&cubic, &f.element(&params.b))]
            }
            Family::Edwards => {
                let (xx, yy) = (f.square(x), f.square(y));
                [
                    f.add(&self.times(&params.a, &xx), &yy),
                    f.add(&f.one, &self.times(&params.b, &f.mul(&xx, &yy))),
                ]
            }
        };
        f.vanishes(&f.sub(&left, &right))
    }

    /// The bit that SEC 1 keeps of y.
    pub fn y_bit(&self, [x, y]: &[Slot; 2]) -> bool {
        match self.curve.params.family {
            Family::Binary => self.is_odd(&self.f.mul(y, &self.f.invert(x))),
            _ => self.is_odd(y),
        }
    }

    fn is_odd(&self, a: &Slot) -> bool {
        self.f.integer(a).0[0] & 1 == 1
    }

    /// The y of the point with this x and this [`Equation::y_bit`], if there is one.
    pub fn solve(&self, x: &Slot, y_bit: bool) -> Option<Slot> {
        let f = &self.f;
        match self.curve.params.family {
            Family::Prime => self.root([self.cubic(x), f.one], y_bit),
            Family::Binary if f.vanishes(x) => Some(f.element(&self.curve.roots_of_b[0])),
            Family::Binary => {
                let a = f.element(&self.curve.params.a);
                let z = self.solve_quadratic(&f.add(&self.quotient(x), &a))?;
                let z = if self.is_odd(&z) == y_bit { z } else { f.add(&z, &f.one) };
                Some(f.mul(x, &z))
            }
            Family::Edwards => {
                let (params, xx) = (&self.curve.params, f.square(x));
                self.root([params.a, params.b].map(|c| f.sub(&f.one, &self.times(&c, &xx))), y_bit)
            }
        }
    }

    /// The odd or the even square root of u/v, in a prime field.
    fn root(&self, [u, v]: [Slot; 2], odd: bool) -> Option<Slot> {
        let f = &self.f;
        let (is_square, y) = SquareRoots::new(f, &self.curve.params.modulus).sqrt_ratio(f, &u, &v);
        [y, f.negate(&y)].into_iter().find(|y| is_square.declassify() && self.is_odd(y) == odd)
    }

    /// The points with this reduced x, the lower y first.
    pub fn points_at(&self, x: &Uint) -> Vec<Xy> {
        let (f, element) = (&self.f, self.f.element(x));
        let Some(y) = self.solve(&element, false) else {
            return Vec::new();
        };
        let other = match self.curve.params.family {
            Family::Binary => f.add(&element, &y),
            _ => f.negate(&y),
        };
        let mut ys = [y, other].map(|y| f.integer(&y));
        if ys[1].is_below(&ys[0]).declassify() {
            ys.reverse();
        }
        ys[..1 + usize::from(ys[0] != ys[1])].iter().map(|&y| Xy { x: *x, y }).collect()
    }

    /// x + b/x², on a binary curve. With z = y/x, the equation says that it is z² + z + a.
    pub fn quotient(&self, x: &Slot) -> Slot {
        let f = &self.f;
        f.add(x, &self.times(&self.curve.params.b, &f.square(&f.invert(x))))
    }

    /// Whether Tr(a) = 1.
    pub fn trace(&self, a: &Slot) -> bool {
        match self.f.kernel.traces() {
            Some(kernel) => kernel.trace(a),
            None => self.f.trace(a).declassify(),
        }
    }

    /// A z with z² + z = c, if there is one (IEEE 1363, A.4.7).
    fn solve_quadratic(&self, c: &Slot) -> Option<Slot> {
        let f = &self.f;
        if self.trace(c) {
            return None;
        }
        if let Some(kernel) = f.kernel.traces() {
            return Some(kernel.half_trace(c));
        }
        if f.degree() % 2 == 1 {
            return Some(f.half_trace(c));
        }
        // The trace is linear and not zero, so it is 1 on some power of x. High ones are likeliest.
        let mut powers = (0..f.degree()).rev().map(|i| {
            let mut power = Uint::ZERO;
            power.insert(i, 1);
            f.element(&power)
        });
        let odd = powers.find(|power| self.trace(power))?;
        let (z, _) = (1..f.degree()).fold((f.zero, *c), |(z, w), _| {
            let ww = f.square(&w);
            (f.add(&f.square(&z), &f.mul(&odd, &ww)), f.add(&ww, c))
        });
        Some(z)
    }

    /// Whether a point of a binary curve with the cofactor 2 or 4, and then a = 0, has odd order:
    /// whether it can be halved once, or twice.
    pub fn has_odd_order(&self, [x, y]: &[Slot; 2]) -> bool {
        let (f, params) = (&self.f, &self.curve.params);
        let c = f.add(x, &f.element(&params.a));
        if params.h == Uint::from_word(2) {
            return !self.trace(&c);
        }
        self.solve_quadratic(&c).is_some_and(|lambda| !self.trace(&f.add(y, &f.mul(&lambda, x))))
    }
}
