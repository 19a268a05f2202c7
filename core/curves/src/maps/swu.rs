//! The simplified map of Shallue, van de Woestijne and Ulas: RFC 9380, sections 6.6.2 and 6.6.3.

use super::suites::Isogenous;
use super::{Ground, Map, Root, Suite, around_roots, is_odd, with_parity};
use crate::curves::Params;
use crate::field::Serial;
use crate::point::Projective;
use alloc::vec::Vec;

/// The map to a prime curve, whose points it gives in Jacobian coordinates.
pub struct Swu<F: Serial> {
    suite: &'static Suite,
    ground: Ground<F>,
    /// The coefficients of the curve that it reaches first, neither of which is zero.
    a: F::Element,
    b: F::Element,
    /// [`Isogenous::kernel`].
    kernel: Option<F::Element>,
}

impl<F: Serial> Swu<F> {
    /// With the suite's `z`, by way of the curve `via` if there is one.
    pub fn new(
        f: F,
        params: &Params,
        suite: &'static Suite,
        z: i8,
        via: Option<&Isogenous>,
    ) -> Self {
        let [a, b] =
            via.map_or([&params.a, &params.b], |via| [&via.a, &via.b]).map(|c| f.element(c));
        let kernel = via.map(|via| f.element(&via.kernel));
        Self { suite, a, b, kernel, ground: Ground::new(f, &params.modulus, z) }
    }

    /// x³ + ax + b at x = n/d, as a fraction whose denominator is d³.
    fn cubic(&self, n: &F::Element, d: &F::Element) -> [F::Element; 2] {
        let (f, dd) = (&self.ground.field, self.ground.field.square(d));
        let (ddd, inner) = (f.mul(&dd, d), f.add(&f.square(n), &f.mul(&self.a, &dd)));
        [f.add(&f.mul(&inner, n), &f.mul(&self.b, &ddd)), ddd]
    }

    /// The image of (n/d, y) by Vélu's formulas, scaled to (x/9, y/27) as the RFC's constants are.
    ///
    /// With w = x − x₀, t = 6x₀² + 2a and s = 4y₀², x goes to x + t/w + s/w², and y is multiplied by
    /// the derivative of that. A point of the kernel gives Z = 0.
    fn image(&self, x0: &F::Element, [n, d, y]: [F::Element; 3]) -> Projective<F::Element> {
        let f = &self.ground.field;
        let twice = |a: &F::Element| f.add(a, a);
        let thrice = |a: &F::Element| f.add(&twice(a), a);
        let t = twice(&f.add(&thrice(&f.square(x0)), &self.a));
        let s = twice(&twice(&self.cubic(x0, &f.one())[0]));
        let (w, dd) = (f.sub(&n, &f.mul(x0, &d)), f.square(&d));
        let (ww, ddd) = (f.square(&w), f.mul(&dd, &d));
        let last = f.mul(&s, &ddd);
        let tail = f.add(&f.mul(&f.mul(&t, &dd), &w), &last);
        Projective {
            x: f.mul(&d, &f.add(&f.mul(&n, &ww), &tail)),
            y: f.mul(&f.mul(&y, &ddd), &f.sub(&f.mul(&ww, &w), &f.add(&tail, &last))),
            z: thrice(&f.mul(&w, &d)),
        }
    }
}

impl<F: Serial> Map<Projective<F::Element>> for Swu<F> {
    fn suite(&self) -> &'static Suite {
        self.suite
    }

    /// With t = Zu², one of x₁ = −(b/a)·(1 + 1/(t² + t)) and t·x₁ is on the curve, since the cubic
    /// at the second is t³ times that at the first. Where t² + t is zero, x₁ is b/(Za).
    fn points(&self, uniform: &[u8]) -> Vec<Projective<F::Element>> {
        let Ground { field: f, roots, z, .. } = &self.ground;
        let start = |bytes: &[u8]| {
            let u = self.ground.element(bytes);
            let t = f.mul(z, &f.square(&u));
            let sum = f.add(&f.square(&t), &t);
            let n = f.mul(&self.b, &f.add(&sum, &f.one()));
            let d = f.mul(&self.a, &f.select(f.is_zero(&sum), z, &f.negate(&sum)));
            let cubic = self.cubic(&n, &d);
            (cubic, [u, t, n, d, cubic[1]])
        };
        let finish = |[u, t, n, d, ddd]: [F::Element; 5], root: Root<F::Element>| {
            let n = f.select(root.0, &n, &f.mul(&t, &n));
            let y = with_parity(f, &self.ground.corrected(&root, &f.mul(&t, &u)), is_odd(f, &u));
            match &self.kernel {
                Some(x0) => self.image(x0, [n, d, y]),
                None => Projective { x: f.mul(&n, &d), y: f.mul(&y, &ddd), z: d },
            }
        };
        around_roots((f, roots), (uniform, self.suite.length), start, finish)
    }
}
