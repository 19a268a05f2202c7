//! The number of points on a custom curve.

use super::draws::Draws;
use super::equation::Equation;
use super::field::Slot;
use super::law::Law;
use crate::curves::Family;
use crate::field::prime::power;
use crate::field::{Field, Serial, Uint};
use crate::point::{binary::lopez_dahab::Formulas, prime};
use crate::protocol::Coordinates;
use alloc::{boxed::Box, vec::Vec};

/// Up to this many bits in the field's size, points are counted one by one.
const COUNTABLE_BITS: usize = 11;
/// The points that a number must suit before it passes for that of all.
const SAMPLES: usize = 128;

/// A curve, of which only the equation is read.
pub struct Census<'a> {
    pub equation: Equation<'a>,
    pub draws: &'a Draws<'a>,
}

/// A point on a curve that is isomorphic to the one examined, or else to its quadratic twist.
struct Sample<'a> {
    law: Law<'a>,
    point: [Slot; 2],
    twisted: bool,
}

impl Census<'_> {
    /// The size q of the field, and q + 1, which the number of points is within 2√q of (Hasse).
    fn size_and_mean(&self) -> [Uint; 2] {
        let q = self.equation.curve.ground.size();
        [q, q.wrapping_add(&Uint::ONE)]
    }

    /// The number of points, over a field whose size has few enough bits to try all that Hasse allows.
    pub fn count(&self) -> u64 {
        let [q, mean] = self.size_and_mean().map(|number| number.0[0]);
        if q >> COUNTABLE_BITS == 0 {
            let count =
                |x| self.sample(&Uint::from_word(x)).map_or(1, |s| 2 * u64::from(!s.twisted));
            return 1 + (0..q).map(count).sum::<u64>();
        }
        let (reach, samples) = ((4 * q).isqrt(), self.samples());
        let suits = |&points: &u64| self.suits(&samples, &Uint::from_word(points));
        (mean - reach..=mean + reach).find(suits).expect("the true number suits every point")
    }

    /// Whether the curve has n·h points, given that n divides their number, and q is above 2^11.
    pub fn has_cofactor(&self, n: &Uint, h: &Uint) -> bool {
        let ([q, mean], points) = (self.size_and_mean(), n.wrapping_mul(h));
        let square_exceeds = |t: &Uint, factor| {
            let bound = q.wrapping_mul(&Uint::from_word(factor));
            t.bits_vartime() > Uint::BITS / 2 || bound.is_below(&t.wrapping_mul(t)).declassify()
        };
        let distance = match points.borrowing_sub(&mean) {
            (distance, 0) => distance,
            _ => mean.wrapping_sub(&points),
        };
        let is_near =
            n.bits_vartime() + h.bits_vartime() < Uint::BITS && !square_exceeds(&distance, 4);
        // Hasse leaves one multiple of an n above 4√q.
        is_near && (square_exceeds(n, 16) || self.suits(&self.samples(), &points))
    }

    /// The h that brings n·h nearest to q + 1, if it fits 32 bits.
    pub fn likely_cofactor(&self, n: &Uint) -> Option<Uint> {
        let bound = self.size_and_mean()[1].wrapping_add(&n.shr(1));
        let fits = |h: u64| !bound.is_below(&n.wrapping_mul(&Uint::from_word(h))).declassify();
        let h = (0..=32).rev().fold(0, |h, bit| if fits(h | 1 << bit) { h | 1 << bit } else { h });
        (h >> 32 == 0).then_some(Uint::from_word(h))
    }

    /// Only the true number is a multiple of every point's order on the curve, and leaves such a
    /// number for its twist (Cremona and Sutherland, "On a Theorem of Mestre and Schoof").
    fn suits(&self, samples: &[Sample], points: &Uint) -> bool {
        let [_, mean] = self.size_and_mean();
        let twist_points = mean.wrapping_add(&mean).wrapping_sub(points);
        samples.iter().all(|Sample { law, point, twisted }| {
            law.is_infinite(
                &law.times(&law.lift(point), if *twisted { &twist_points } else { points }),
            )
        })
    }

    fn samples(&self) -> Vec<Sample<'_>> {
        let [q, _] = self.size_and_mean();
        (0..SAMPLES).filter_map(|_| self.sample(&self.draws.below(&q))).collect()
    }

    /// A point for any x, on the curve or on its twist; `None` if x belongs to a point of order 2.
    fn sample(&self, x: &Uint) -> Option<Sample<'_>> {
        let Equation { curve, f } = self.equation;
        let x = f.element(x);
        let (system, point, twisted) = if curve.params.family == Family::Binary {
            // (x, 0) lies on the curve whose a is x + b/x².
            let a = (!f.vanishes(&x)).then(|| self.equation.quotient(&x))?;
            let system =
                curve.binary_system(f, &f.integer(&a), Coordinates::LopezDahab, Formulas::AlDaoud);
            (system, [x, f.zero], self.equation.trace(&f.add(&a, &f.element(&curve.params.a))))
        } else {
            // With c = x³ + ax + b, (cx, c²) lies on y² = x³ + ac²x + bc³.
            let [a, b] = self.weierstrass();
            let c = f.add(&f.mul(&f.add(&f.square(&x), &a), &x), &b);
            let cc = (!f.vanishes(&c)).then(|| f.square(&c))?;
            let system = Box::new(prime::curve::Curve::new(f, f.mul(&a, &cc)));
            (Some(system as _), [f.mul(&c, &x), cc], !self.is_square(&c))
        };
        let law = Law { f, system: system?, compiled: None, tally: None };
        Some(Sample { law, point, twisted })
    }

    /// Whether the equation is that of no elliptic curve.
    pub fn is_singular(&self) -> bool {
        let Equation { curve, f } = self.equation;
        if curve.params.family == Family::Binary {
            return curve.params.b == Uint::ZERO;
        }
        let [a, b] = self.weierstrass();
        let (aaa, bb) = (f.mul(&f.square(&a), &a), f.square(&b));
        f.vanishes(&f.add(&self.times(4, &aaa), &self.times(27, &bb)))
    }

    /// k·x, in a prime field.
    fn times(&self, k: u8, x: &Slot) -> Slot {
        (0..k).fold(self.equation.f.zero, |sum, _| self.equation.f.add(&sum, x))
    }

    /// Euler's criterion, for a nonzero x.
    pub fn is_square(&self, x: &Slot) -> bool {
        let Equation { curve, f } = self.equation;
        f.vanishes(&f.sub(&power(&f, x, &curve.params.modulus.shr(1)), &f.one))
    }

    /// The a and b of a prime curve with the same group. An Edwards curve has that of
    /// y² = x³ + ux² + vx, with u = 2(a + d) and v = (a − d)².
    fn weierstrass(&self) -> [Slot; 2] {
        let Equation { curve, f } = self.equation;
        let [a, b] = [&curve.params.a, &curve.params.b].map(|c| f.element(c));
        if curve.params.family != Family::Edwards {
            return [a, b];
        }
        let (u, v) = (self.times(2, &f.add(&a, &b)), f.square(&f.sub(&a, &b)));
        let uu = f.square(&u);
        let a = f.sub(&self.times(3, &v), &uu);
        let b = f.mul(&u, &f.sub(&self.times(2, &uu), &self.times(9, &v)));
        [self.times(27, &a), self.times(27, &b)]
    }
}
