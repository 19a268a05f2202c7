//! The checks of `defineCurve`.

use super::curve::{Curve, prime_system};
use super::draws::Draws;
use super::equation::Equation;
use super::field::{Dynamic, Ground, Ring, Slot};
use super::law::Law;
use super::method::Coordinates;
use crate::curves::{Family, Params};
use crate::field::prime::{Modulus, power};
use crate::field::{Field, Serial, Uint};
use crate::numbered::numbered;
use crate::point::binary::lopez_dahab::Formulas;

/// The longest field, in bits.
const MAX_BITS: usize = 576;
/// Up to this many bits in the field's size, points are counted one by one.
const COUNTABLE_BITS: usize = 11;

numbered! {
    /// Why some parameters are no curve. `js/src/lab/subject.ts` words each.
    Flaw {
        TooLarge,
        FieldTooSmall,
        CompositeModulus,
        Reducible,
        Unreduced,
        Singular,
        SquareD,
        OffCurve,
        OrderTwo,
        CompositeOrder,
        WrongOrder,
        WrongCofactor,
    }
}

fn require(condition: bool, flaw: Flaw) -> Result<(), Flaw> {
    condition.then_some(()).ok_or(flaw)
}

/// The curve with any parameters, once they have passed every check. The tests that sample draw
/// from `draws`, and pass a flawed curve with a chance below 2^−50.
pub fn define(params: Params, draws: &Draws) -> Result<Curve, Flaw> {
    let bits = params.modulus.bits_vartime();
    let is_binary = params.family == Family::Binary;
    require(bits <= MAX_BITS + usize::from(is_binary), Flaw::TooLarge)?;
    require(params.n.bits_vartime() <= MAX_BITS + 1, Flaw::TooLarge)?;
    require(bits >= 3, Flaw::FieldTooSmall)?;
    match is_binary {
        true => require(Ring::new(&params.modulus).is_irreducible(), Flaw::Reducible)?,
        false => require(is_prime(&params.modulus, draws), Flaw::CompositeModulus)?,
    }
    let size = Ground::new(&params).size();
    let elements = [params.a, params.b, params.generator.x, params.generator.y];
    require(elements.iter().all(|e| e.is_below(&size).declassify()), Flaw::Unreduced)?;
    require(params.n != Uint::from_word(2), Flaw::OrderTwo)?;
    require(is_prime(&params.n, draws), Flaw::CompositeOrder)?;

    let curve = Curve::new(params, None);
    let kernel = curve.ground.portable();
    let f = Dynamic::new(&*kernel, &curve.params.modulus);
    let verdict = Examiner(Equation { curve: &curve, f: &f }).examine(draws);
    drop(kernel);
    verdict.map(|()| curve)
}

/// Miller and Rabin's test, on 32 bases. It takes 2 for composite.
fn is_prime(n: &Uint, draws: &Draws) -> bool {
    if n.0[0] & 1 == 0 || *n == Uint::ONE {
        return false;
    }
    let (modulus, even) = (Modulus::new(n), n.wrapping_sub(&Uint::ONE));
    let f = modulus.field();
    let twos = (0..Uint::BITS).take_while(|&i| even.window(i, 1) == 0).count();
    let (one, minus_one) = (f.one(), f.element(&even));
    (0..32).all(|_| {
        let base = f.element(&draws.below(&even).wrapping_add(&Uint::ONE));
        let first = power(&f, &base, &even.shr(twos));
        let mut squares = core::iter::successors(Some(first), |x| Some(f.square(x))).take(twos);
        first == one || squares.any(|x| x == minus_one)
    })
}

/// The checks that need the field.
struct Examiner<'a>(Equation<'a>);

impl Examiner<'_> {
    fn examine(&self, draws: &Draws) -> Result<(), Flaw> {
        let Equation { curve, f } = self.0;
        let (params, b) = (&curve.params, f.element(&curve.params.b));
        if params.family == Family::Binary {
            require(!f.vanishes(&b), Flaw::Singular)?;
        } else {
            let [a, b] = self.weierstrass();
            let (aaa, bb) = (f.mul(&f.square(&a), &a), f.square(&b));
            require(
                !f.vanishes(&f.add(&self.times(4, &aaa), &self.times(27, &bb))),
                Flaw::Singular,
            )?;
        }
        require(params.family != Family::Edwards || !self.is_square(&b), Flaw::SquareD)?;

        let generator = f.elements(&params.generator);
        require(self.0.holds(&generator), Flaw::OffCurve)?;
        let coordinates = match params.family {
            Family::Edwards => Coordinates::Projective,
            _ => Coordinates::Jacobian,
        };
        let has_order_n = curve.law(f, coordinates, None, None).is_some_and(|law| {
            let generator = law.lift(&generator);
            !curve.is_identity(&law, &generator)
                && curve.is_identity(&law, &law.times(&generator, &params.n))
        });
        require(has_order_n, Flaw::WrongOrder)?;
        require(self.has_cofactor(draws), Flaw::WrongCofactor)
    }

    /// k·x, in a prime field.
    fn times(&self, k: u8, x: &Slot) -> Slot {
        (0..k).fold(self.0.f.zero, |sum, _| self.0.f.add(&sum, x))
    }

    /// Euler's criterion, for a nonzero x.
    fn is_square(&self, x: &Slot) -> bool {
        let Equation { curve, f } = self.0;
        f.vanishes(&f.sub(&power(&f, x, &curve.params.modulus.shr(1)), &f.one))
    }

    /// The a and b of a prime curve with the same group. An Edwards curve has that of
    /// y² = x³ + ux² + vx, with u = 2(1 + d) and v = (1 − d)².
    fn weierstrass(&self) -> [Slot; 2] {
        let Equation { curve, f } = self.0;
        let [a, b] = [&curve.params.a, &curve.params.b].map(|c| f.element(c));
        if curve.params.family != Family::Edwards {
            return [a, b];
        }
        let (u, v) = (self.times(2, &f.add(&f.one, &b)), f.square(&f.sub(&f.one, &b)));
        let uu = f.square(&u);
        let a = f.sub(&self.times(3, &v), &uu);
        let b = f.mul(&u, &f.sub(&self.times(2, &uu), &self.times(9, &v)));
        [self.times(27, &a), self.times(27, &b)]
    }

    /// Whether the curve has n·h points, given that n divides their number.
    fn has_cofactor(&self, draws: &Draws) -> bool {
        let (params, q) = (&self.0.curve.params, self.0.curve.ground.size());
        if params.n.bits_vartime() + params.h.bits_vartime() > MAX_BITS + 2 {
            return false;
        }
        let (points, mean) = (self.0.curve.points, q.wrapping_add(&Uint::ONE));
        if q.bits_vartime() <= COUNTABLE_BITS {
            let count =
                |x| self.sample(&Uint::from_word(x)).map_or(1, |s| 2 * u64::from(!s.twisted));
            return points == Uint::from_word(1 + (0..q.0[0]).map(count).sum::<u64>());
        }

        // Hasse: the number of points is within 2√q of q + 1.
        let square_exceeds = |t: &Uint, factor| {
            let bound = q.wrapping_mul(&Uint::from_word(factor));
            t.bits_vartime() > Uint::BITS / 2 || bound.is_below(&t.wrapping_mul(t)).declassify()
        };
        let distance = match points.borrowing_sub(&mean) {
            (distance, 0) => distance,
            _ => mean.wrapping_sub(&points),
        };
        if square_exceeds(&distance, 4) {
            return false;
        }
        // That leaves one multiple of an n above 4√q. Otherwise only the true number is a multiple
        // of every point's order on the curve, and leaves such a number for its twist (Cremona and
        // Sutherland, "On a Theorem of Mestre and Schoof").
        let twist_points = mean.wrapping_add(&mean).wrapping_sub(&points);
        square_exceeds(&params.n, 16)
            || (0..128).filter_map(|_| self.sample(&draws.below(&q))).all(|sample| {
                let order = if sample.twisted { &twist_points } else { &points };
                sample.law.is_infinite(&sample.law.times(&sample.law.lift(&sample.point), order))
            })
    }

    /// A point for any x, on the curve or on its twist; `None` if x belongs to a point of order 2.
    fn sample(&self, x: &Uint) -> Option<Sample<'_>> {
        let Equation { curve, f } = self.0;
        let x = f.element(x);
        let (system, point, twisted) = if curve.params.family == Family::Binary {
            // (x, 0) lies on the curve whose a is x + b/x².
            let a = (!f.vanishes(&x)).then(|| self.0.quotient(&x))?;
            let system =
                curve.binary_system(f, &f.integer(&a), Coordinates::LopezDahab, Formulas::AlDaoud);
            (system, [x, f.zero], self.0.trace(&f.add(&a, &f.element(&curve.params.a))))
        } else {
            // With c = x³ + ax + b, (cx, c²) lies on y² = x³ + ac²x + bc³.
            let [a, b] = self.weierstrass();
            let c = f.add(&f.mul(&f.add(&f.square(&x), &a), &x), &b);
            let cc = (!f.vanishes(&c)).then(|| f.square(&c))?;
            let system = prime_system(f, f.mul(&a, &cc), Coordinates::Jacobian);
            (system, [f.mul(&c, &x), cc], !self.is_square(&c))
        };
        let law = Law { f, system: system?, tally: None };
        Some(Sample { law, point, twisted })
    }
}

/// A point on a curve that is isomorphic to the one examined, or else to its quadratic twist.
struct Sample<'a> {
    law: Law<'a>,
    point: [Slot; 2],
    twisted: bool,
}
