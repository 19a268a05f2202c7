//! The affine group laws, as textbooks give them. The formulas are compared with these.

use crate::algebra::Symbol;
use crate::symbols::Symbols;
use curvecraft_field::Field;

/// The x and y of a point, or none for infinity.
pub type Point = Option<[Symbol; 2]>;

/// An equation, with its coefficients.
#[derive(Clone, Copy)]
pub enum Equation {
    /// y² + a₁xy = x³ + a₂x² + a₄x + a₆.
    Weierstrass([Symbol; 4]),
    /// ax² + y² = 1 + dx²y², where a is a square and d is none.
    Edwards([Symbol; 2]),
}

/// Any smooth curve of one shape.
#[derive(Clone, Copy)]
pub struct Law<'a> {
    /// The field.
    pub f: Symbols<'a>,
    /// The curve.
    pub equation: Equation,
}

impl<'a> Law<'a> {
    /// y² = x³ + ax + b.
    pub fn prime(f: Symbols<'a>, a: &str) -> Self {
        f.nonzero(&format!("4*({a})^3 + 27*b^2"));
        Self { f, equation: Equation::Weierstrass(["0", "0", a, "b"].map(|c| f.of(c))) }
    }

    /// y² + xy = x³ + ax² + b.
    pub fn binary(f: Symbols<'a>, a: Symbol, b: Symbol) -> Self {
        f.assume(b, false);
        Self { f, equation: Equation::Weierstrass([f.one(), a, f.zero(), b]) }
    }

    /// y² = x³ + ax² + x. Over a larger field, that is also its twists.
    pub fn montgomery(f: Symbols<'a>) -> Self {
        f.nonzero("a^2 - 4");
        Self { f, equation: Equation::Weierstrass(["0", "a", "1", "0"].map(|c| f.of(c))) }
    }

    /// ax² + y² = 1 + bx²y².
    pub fn edwards(f: Symbols<'a>, a: &str) -> Self {
        f.nonzero(&format!("({a}) * b * ({a} - b)"));
        Self { f, equation: Equation::Edwards([f.of(a), f.of("b")]) }
    }

    /// Any finite point, with the variables of this number.
    pub fn point(self, number: usize) -> [Symbol; 2] {
        let f = self.f;
        let [x, y] = ["x", "y"].map(|name| f.of(&format!("{name}({number})")));
        let (xx, yy) = (f.square(&x), f.square(&y));
        let [left, right] = match self.equation {
            Equation::Weierstrass([a1, a2, a4, a6]) => [
                f.add(&yy, &f.product(&[a1, x, y])),
                f.sum(&[f.mul(&xx, &x), f.mul(&a2, &xx), f.mul(&a4, &x), a6]),
            ],
            Equation::Edwards([a, d]) => {
                [f.add(&f.mul(&a, &xx), &yy), f.add(&f.one(), &f.product(&[d, xx, yy]))]
            }
        };
        f.assume(f.sub(&left, &right), true);
        [x, y]
    }

    /// Any point, which on a Weierstrass curve may be infinity.
    pub fn any_point(self, number: usize) -> Point {
        let is_edwards = matches!(self.equation, Equation::Edwards(_));
        (is_edwards || !self.f.either()).then(|| self.point(number))
    }

    /// Whether P = Q.
    pub fn same(self, p: Point, q: Point) -> bool {
        match (p, q) {
            (Some(p), Some(q)) => self.f.same(p[0], q[0]) && self.f.same(p[1], q[1]),
            _ => p == q,
        }
    }

    /// −P.
    pub fn negate(self, p: Point) -> Point {
        let (f, [x, y]) = (self.f, p?);
        Some(match self.equation {
            Equation::Weierstrass([a1, ..]) => [x, f.negate(&f.add(&y, &f.mul(&a1, &x)))],
            Equation::Edwards(_) => [f.negate(&x), y],
        })
    }

    /// P + Q.
    pub fn add(self, p: Point, q: Point) -> Point {
        let (Some([x1, y1]), Some([x2, y2])) = (p, q) else { return p.or(q) };
        let f = self.f;
        match self.equation {
            Equation::Weierstrass(_) if self.same(p, self.negate(q)) => None,
            Equation::Weierstrass([a1, a2, a4, _]) => {
                let slope = if f.same(x1, x2) {
                    // Neither is the other's negative, so they are equal.
                    f.assume(f.sub(&y1, &y2), true);
                    let rise = f.mul(&x1, &f.sum(&[x1, x1, x1, a2, a2]));
                    let rise = f.sub(&f.add(&rise, &a4), &f.mul(&a1, &y1));
                    f.over(rise, f.sum(&[y1, y1, f.mul(&a1, &x1)]))
                } else {
                    f.over(f.sub(&y2, &y1), f.sub(&x2, &x1))
                };
                let x = f.sub(&f.mul(&slope, &f.add(&slope, &a1)), &f.sum(&[a2, x1, x2]));
                self.negate(Some([x, f.add(&y1, &f.mul(&slope, &f.sub(&x, &x1)))]))
            }
            Equation::Edwards([a, d]) => {
                let t = f.product(&[d, x1, x2, y1, y2]);
                let (plus, minus) = (f.add(&f.one(), &t), f.sub(&f.one(), &t));
                // By `edwards_is_complete`.
                f.assume(f.mul(&plus, &minus), false);
                let x = f.add(&f.mul(&x1, &y2), &f.mul(&y1, &x2));
                let y = f.sub(&f.mul(&y1, &y2), &f.product(&[a, x1, x2]));
                Some([f.over(x, plus), f.over(y, minus)])
            }
        }
    }
}

/// If a is a square and a denominator of the Edwards law vanishes, then d is a square (Bernstein and
/// Lange, "Faster Addition and Doubling on Elliptic Curves", Theorem 3.3).
pub fn edwards_is_complete(f: Symbols) -> bool {
    let law = Law::edwards(f, "a^2");
    let ([x1, y1], [x2, y2]) = (law.point(1), law.point(2));
    let (root_a, d) = (f.of("a"), f.of("b"));
    let t = f.product(&[d, x1, x2, y1, y2]);
    f.assume(f.sub(&f.square(&t), &f.one()), true);
    [f.one(), f.negate(&f.one())].into_iter().any(|sign| {
        let above = f.add(&f.mul(&root_a, &x1), &f.product(&[sign, t, y1]));
        let below = f.product(&[x1, y1, f.add(&f.mul(&root_a, &x2), &f.mul(&sign, &y2))]);
        !f.vanishes(below) && f.same(f.square(&above), f.product(&[d, below, below]))
    })
}
