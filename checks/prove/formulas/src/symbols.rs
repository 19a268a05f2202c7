//! A field of symbols, for the real formulas to run on.

use crate::algebra::{Algebra, Impossible, Symbol};
use curvecraft_field::{Choice, Field, Serial, Uint, binary::BinaryField, prime::PrimeField};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// The field.
#[derive(Clone, Copy)]
pub struct Symbols<'a>(pub &'a RefCell<Algebra>);

/// A formula cannot return an error, so a run that cannot happen unwinds.
fn possible<T>(result: Result<T, Impossible>) -> T {
    result.unwrap_or_else(|impossible| resume_unwind(Box::new(impossible)))
}

impl Symbols<'_> {
    /// Shows that `claim` gives true in every case, or else says in which it does not.
    pub fn prove(self, claim: impl Fn() -> bool) -> Result<(), String> {
        let mut outcome = Err("no case can happen".into());
        loop {
            match catch_unwind(AssertUnwindSafe(&claim)) {
                Ok(true) => outcome = Ok(()),
                Ok(false) => {
                    let mut algebra = self.0.borrow_mut();
                    if let Some(case) = algebra.counterexample() {
                        while algebra.next_run() {}
                        return Err(format!("it is wrong where {case}"));
                    }
                }
                Err(reason) if reason.is::<Impossible>() => {}
                Err(reason) => resume_unwind(reason),
            }
            if !self.0.borrow_mut().next_run() {
                return outcome;
            }
        }
    }

    /// A polynomial, in Singular's notation.
    pub fn of(self, polynomial: &str) -> Symbol {
        self.fraction(polynomial, "1")
    }

    /// One that stands for any element but zero.
    pub fn nonzero(self, polynomial: &str) -> Symbol {
        self.assume(self.of(polynomial), false);
        self.of(polynomial)
    }

    /// Leaves out the cases in which `a` is not as stated.
    pub fn assume(self, a: Symbol, is_zero: bool) {
        let result = self.0.borrow_mut().assume(&format!("N[{a}]"), is_zero);
        possible(result);
    }

    /// Leaves out the cases in which a claim's condition is false.
    pub fn provided(self, condition: bool) {
        possible(condition.then_some(()).ok_or(Impossible));
    }

    /// Each of the two, in runs of its own.
    pub fn either(self) -> bool {
        self.0.borrow_mut().choose()
    }

    /// Whether a = 0.
    pub fn vanishes(self, a: Symbol) -> bool {
        let result = self.0.borrow_mut().is_zero(a);
        possible(result)
    }

    /// Whether a = b.
    pub fn same(self, a: Symbol, b: Symbol) -> bool {
        self.vanishes(self.sub(&a, &b))
    }

    /// The product of some factors.
    pub fn product(self, factors: &[Symbol]) -> Symbol {
        factors.iter().fold(self.one(), |product, factor| self.mul(&product, factor))
    }

    /// The sum of some terms.
    pub fn sum(self, terms: &[Symbol]) -> Symbol {
        terms.iter().fold(self.zero(), |sum, term| self.add(&sum, term))
    }

    /// a/b, and zero if b is.
    pub fn over(self, a: Symbol, b: Symbol) -> Symbol {
        self.mul(&a, &self.invert(&b))
    }

    fn fraction(self, above: &str, below: &str) -> Symbol {
        self.0.borrow_mut().fraction(above, below)
    }
}

impl Field for Symbols<'_> {
    type Element = Symbol;
    type Mask = Choice;

    fn zero(&self) -> Symbol {
        self.of("0")
    }

    fn one(&self) -> Symbol {
        self.of("1")
    }

    fn add(&self, a: &Symbol, b: &Symbol) -> Symbol {
        self.fraction(&format!("N[{a}]*D[{b}] + N[{b}]*D[{a}]"), &format!("D[{a}]*D[{b}]"))
    }

    fn sub(&self, a: &Symbol, b: &Symbol) -> Symbol {
        self.fraction(&format!("N[{a}]*D[{b}] - N[{b}]*D[{a}]"), &format!("D[{a}]*D[{b}]"))
    }

    fn mul(&self, a: &Symbol, b: &Symbol) -> Symbol {
        self.fraction(&format!("N[{a}]*N[{b}]"), &format!("D[{a}]*D[{b}]"))
    }

    fn square(&self, a: &Symbol) -> Symbol {
        self.mul(a, a)
    }

    fn invert(&self, a: &Symbol) -> Symbol {
        match self.vanishes(*a) {
            true => self.zero(),
            false => self.fraction(&format!("D[{a}]"), &format!("N[{a}]")),
        }
    }

    fn is_zero(&self, a: &Symbol) -> Choice {
        Choice::from_bit(self.vanishes(*a).into())
    }

    fn select(&self, mask: Choice, yes: &Symbol, no: &Symbol) -> Symbol {
        if mask.declassify() { *yes } else { *no }
    }
}

impl Serial for Symbols<'_> {
    /// Only [`twisted_on`](crate::tuned::twisted_on) makes elements, of the numbers that stand for a and b.
    fn element(&self, value: &Uint) -> Symbol {
        self.of(["a", "b"][value.window(0, 8) as usize - 2])
    }

    fn integer(&self, _: &Symbol) -> Uint {
        unreachable!("a formula does not read an element")
    }
}

impl PrimeField for Symbols<'_> {
    fn half(&self, a: &Symbol) -> Symbol {
        self.fraction(&format!("N[{a}]/2"), &format!("D[{a}]"))
    }
}

impl BinaryField for Symbols<'_> {
    fn degree(&self) -> usize {
        unreachable!("a formula holds for every degree")
    }
}
