//! Binary fields of any degree: the portable one, and those with King's lookup tables.

use super::arithmetic::Arithmetic;
use super::comb::Combs;
use super::kernel::{AnyField, Slot};
use super::king::{King, TAILS};
use super::ring::{Ring, Wide};
use crate::field::Uint;
use crate::protocol::{FieldKernel, Method, Squaring};
use alloc::boxed::Box;
use core::cell::RefCell;

/// Any polynomial, in `N` words of 64 bits. Without tables it is the portable field.
struct General<'a, const N: usize>(&'a Ring, Option<Combs<u64, N>>);

impl<const N: usize> Arithmetic for General<'_, N> {
    fn mul(&mut self, a: &Uint, b: &Uint) -> Uint {
        let Self(ring, Some(combs)) = self else {
            return self.0.mul(a, b);
        };
        let mut wide = Wide::default();
        wide[..2 * N].copy_from_slice(
            combs.mul([&a.low_words(), &b.low_words()], ring.degree).as_flattened(),
        );
        ring.reduce(&mut wide, 2 * ring.words)
    }

    fn square(&self, a: &Uint) -> Uint {
        self.0.square(a)
    }

    fn square_even_odd(&self, a: &Uint) -> Uint {
        self.0.square_even_odd(a)
    }

    fn has_table(&self, factor: &Uint) -> bool {
        self.1.as_ref().is_none_or(|combs| combs.find(&factor.low_words()).is_some())
    }

    fn keep_table(&mut self, factor: &Uint, width: usize) -> bool {
        self.1.as_mut().is_some_and(|combs| combs.keep(&factor.low_words(), width))
    }
}

/// The portable field.
pub fn portable(ring: &Ring) -> Box<dyn AnyField + '_> {
    Polynomials::boxed(ring, false, General::<3>(ring, None))
}

/// The field with lookup tables that `method` asks for: King's own, if it has one of his polynomials.
pub fn with_tables<'a>(ring: &'a Ring, method: &Method) -> Box<dyn AnyField + 'a> {
    let (pipelined, even_odd) =
        (method.field == FieldKernel::Pipelined, method.squaring == Squaring::EvenOdd);
    let is_his = |tail: u32| ring.modulus == Uint::from_words(&[tail.into(), 0, 1 << 35]);
    match (ring.degree + 7).div_ceil(64) {
        _ if is_his(TAILS[0]) => {
            Polynomials::boxed(ring, even_odd, King::<{ TAILS[0] }>(Combs::new(pipelined)))
        }
        _ if is_his(TAILS[1]) => {
            Polynomials::boxed(ring, even_odd, King::<{ TAILS[1] }>(Combs::new(pipelined)))
        }
        ..=3 => Polynomials::boxed(ring, even_odd, General::<3>(ring, Some(Combs::new(pipelined)))),
        4..=5 => {
            Polynomials::boxed(ring, even_odd, General::<5>(ring, Some(Combs::new(pipelined))))
        }
        _ => Polynomials::boxed(ring, even_odd, General::<10>(ring, Some(Combs::new(pipelined)))),
    }
}

/// The field of an irreducible polynomial, as a kernel.
struct Polynomials<'a, A> {
    ring: &'a Ring,
    even_odd: bool,
    arithmetic: RefCell<A>,
}

impl<'a, A: Arithmetic + 'a> Polynomials<'a, A> {
    fn boxed(ring: &'a Ring, even_odd: bool, arithmetic: A) -> Box<dyn AnyField + 'a> {
        Box::new(Self { ring, even_odd, arithmetic: RefCell::new(arithmetic) })
    }
}

impl<A: Arithmetic> AnyField for Polynomials<'_, A> {
    fn element(&self, value: &Uint) -> Slot {
        Slot(*value)
    }

    fn integer(&self, a: &Slot) -> Uint {
        a.0
    }

    fn is_zero(&self, a: &Slot) -> bool {
        a.is(&Slot(Uint::ZERO))
    }

    fn add(&self, a: &Slot, b: &Slot) -> Slot {
        Slot(Uint(core::array::from_fn(|i| a.0.0[i] ^ b.0.0[i])))
    }

    fn mul(&self, a: &Slot, b: &Slot) -> Slot {
        Slot(self.arithmetic.borrow_mut().mul(&a.0, &b.0))
    }

    fn square(&self, a: &Slot) -> Slot {
        let arithmetic = self.arithmetic.borrow();
        Slot(if self.even_odd { arithmetic.square_even_odd(&a.0) } else { arithmetic.square(&a.0) })
    }

    fn invert(&self, a: &Slot) -> Slot {
        Slot(self.ring.invert(&a.0))
    }

    fn needs_table(&self, a: &Slot, b: &Slot) -> bool {
        [a, b].iter().all(|factor| !self.arithmetic.borrow().has_table(&factor.0))
    }

    fn keep_table(&self, factor: &Slot, width: usize) -> bool {
        self.arithmetic.borrow_mut().keep_table(&factor.0, width)
    }
}
