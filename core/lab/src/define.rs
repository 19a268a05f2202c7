//! The checks of `defineCurve`, and the numbers that it finds on a small curve.

use super::census::Census;
use super::curve::Curve;
use super::draws::Draws;
use super::equation::Equation;
use super::field::{Dynamic, Ground, Ring};
use super::flaw::{Flaw, Refusal};
use super::law::Law;
use crate::curves::{Family, Params, Xy};
use crate::field::prime::{Modulus, power};
use crate::field::{Field, Serial, Uint};
use crate::protocol::Coordinates;
use alloc::vec::Vec;

/// The longest field, in bits.
const MAX_BITS: usize = 576;
/// A curve is small if the size of its field has at most this many bits.
const SMALL_BITS: usize = 20;

type Result<T> = core::result::Result<T, Refusal>;

fn require(condition: bool, flaw: Flaw) -> Result<()> {
    condition.then_some(()).ok_or(Refusal(flaw, 0))
}

/// [`Params`] as a user gives them.
#[derive(Clone)]
pub struct Definition {
    pub family: Family,
    pub modulus: Uint,
    pub a: Uint,
    pub b: Uint,
    pub generator: Option<Xy>,
    pub n: Option<Uint>,
    pub h: Option<Uint>,
}

/// A generator, its order and its cofactor.
type Subgroup = (Xy, Uint, Uint);

impl Definition {
    /// The curve, once it has passed every check. The tests that sample draw from `draws`, and pass
    /// a flawed curve with a chance below 2^−50.
    pub fn check(&self, draws: &Draws) -> Result<Curve> {
        let (bits, is_binary) = (self.modulus.bits_vartime(), self.family == Family::Binary);
        require(bits <= MAX_BITS + usize::from(is_binary), Flaw::TooLarge)?;
        require(self.n.unwrap_or_default().bits_vartime() <= MAX_BITS + 1, Flaw::TooLarge)?;
        require(bits >= 3, Flaw::FieldTooSmall)?;
        match is_binary {
            true => require(Ring::new(&self.modulus).is_irreducible(), Flaw::Reducible)?,
            false => require(is_prime(&self.modulus, draws), Flaw::CompositeModulus)?,
        }
        // The checks need no subgroup, so any will do until they have found the true one.
        let draft = self.with((self.generator.unwrap_or_default(), Uint::from_word(3), Uint::ONE));
        let (size, Xy { x, y }) = (Ground::new(&draft).size(), draft.generator);
        let is_reduced = |element: &Uint| element.is_below(&size).declassify();
        require([self.a, self.b, x, y].iter().all(is_reduced), Flaw::Unreduced)?;

        let curve = &Curve::new(draft, None);
        let kernel = curve.ground.portable();
        let f = &Dynamic::new(&*kernel, &self.modulus);
        let census = Census { equation: Equation { curve, f }, draws };
        let law = curve.law(f, Coordinates::Projective, None, None);
        let law = law.or_else(|| curve.law(f, Coordinates::Jacobian, None, None));
        let examiner = Examiner { given: self, census, law: law.expect("a system of each family") };
        examiner.check_equation()?;
        let subgroup = match bits <= SMALL_BITS {
            true => examiner.find_subgroup(),
            false => examiner.check_subgroup(),
        }?;
        let has_prime_order = bits > SMALL_BITS || is_prime(&subgroup.1, draws);
        Ok(Curve { has_prime_order, ..Curve::new(self.with(subgroup), None) })
    }

    fn with(&self, (generator, n, h): Subgroup) -> Params {
        let &Self { family, modulus, a, b, .. } = self;
        Params { family, modulus, a, b, generator, n, h, excludes_minus_one: false }
    }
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

/// The primes that divide `number`, from the least up.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    while number > 1 {
        let least = (2..=number.isqrt()).find(|&divisor| number.is_multiple_of(divisor));
        primes.push(least.unwrap_or(number));
        number /= least.unwrap_or(number);
    }
    primes
}

/// The checks that need the field.
struct Examiner<'a> {
    given: &'a Definition,
    census: Census<'a>,
    law: Law<'a>,
}

impl Examiner<'_> {
    fn check_equation(&self) -> Result<()> {
        let (census, f) = (&self.census, self.law.f);
        require(!census.is_singular(), Flaw::Singular)?;
        if self.given.family == Family::Edwards {
            require(!census.is_square(&f.element(&self.given.b)), Flaw::SquareD)?;
            require(census.is_square(&f.element(&self.given.a)), Flaw::NonSquareA)?;
        }
        let is_on_curve = |point| census.equation.holds(&f.elements(&point));
        require(self.given.generator.is_none_or(is_on_curve), Flaw::OffCurve)
    }

    /// Whether kP is the identity.
    fn annihilates(&self, k: &Uint, point: &Xy) -> bool {
        let multiple = self.law.times(&self.law.read(point), k);
        self.census.equation.curve.is_identity(&self.law, &multiple)
    }

    /// On a large curve everything is given, and n is prime.
    fn check_subgroup(&self) -> Result<Subgroup> {
        let Definition { generator: Some(generator), n: Some(n), h: Some(h), .. } = *self.given
        else {
            return Err(Refusal(Flaw::Incomplete, 0));
        };
        require(n != Uint::from_word(2), Flaw::OrderTwo)?;
        require(is_prime(&n, self.census.draws), Flaw::CompositeOrder)?;
        let has_order =
            self.annihilates(&n, &generator) && !self.annihilates(&Uint::ONE, &generator);
        require(has_order, Flaw::WrongOrder)?;
        if self.census.has_cofactor(&n, &h) {
            return Ok((generator, n, h));
        }
        let right = self.census.likely_cofactor(&n).filter(|h| self.census.has_cofactor(&n, h));
        Err(Refusal(Flaw::WrongCofactor, right.map_or(0, |h| h.0[0])))
    }

    /// On a small curve everything is found, and must agree with what is given.
    fn find_subgroup(&self) -> Result<Subgroup> {
        let (given, count) = (self.given, self.census.count());
        let primes = prime_factors(count);
        let divisor = |value: Uint| {
            (value.bits_vartime() < 64)
                .then_some(value.0[0])
                .filter(|&word| count.is_multiple_of(word))
        };
        // The order of a point, from a multiple of it.
        let order = |point: &Xy, multiple: u64| {
            primes.iter().fold(multiple, |order, &prime| {
                let lower = Uint::from_word(order / prime);
                if order.is_multiple_of(prime) && self.annihilates(&lower, point) {
                    order / prime
                } else {
                    order
                }
            })
        };
        let (generator, n) = match given.generator {
            Some(generator) => (generator, order(&generator, count)),
            None => {
                let wanted = match (given.n, given.h) {
                    (Some(n), _) => divisor(n),
                    (_, Some(h)) => divisor(h).map(|h| count / h),
                    _ => primes.last().copied(),
                };
                let least = |n: u64| {
                    let Census { equation, .. } = &self.census;
                    let xs = (0..equation.curve.ground.size().0[0]).map(Uint::from_word);
                    let has_order =
                        |p: &Xy| self.annihilates(&Uint::from_word(n), p) && order(p, n) == n;
                    Some((xs.flat_map(|x| equation.points_at(&x)).find(has_order)?, n))
                };
                wanted
                    .filter(|&n| n > 1)
                    .and_then(least)
                    .ok_or(Refusal(Flaw::NoSuchOrder, count))?
            }
        };
        let agrees =
            |given: Option<Uint>, found| given.is_none_or(|given| given == Uint::from_word(found));
        (n > 1 && agrees(given.n, n)).then_some(()).ok_or(Refusal(Flaw::WrongOrder, n))?;
        agrees(given.h, count / n).then_some(()).ok_or(Refusal(Flaw::WrongCofactor, count / n))?;
        Ok((generator, Uint::from_word(n), Uint::from_word(count / n)))
    }
}
