//! Binary fields of any degree: the portable one, and those of King, "An Improved Implementation of
//! Elliptic Curves over GF(2^n) when Using Projective Xy Arithmetic".

use super::comb::Comb;
use super::kernel::{AnyField, Slot};
use super::ring::{Ring, Wide};
use crate::field::Uint;
use crate::lab::method::{FieldKernel, Method, Squaring};
use alloc::{boxed::Box, vec::Vec};
use core::cell::RefCell;

/// The width of a table that does not last.
pub const TABLE_WIDTH: usize = 4;

/// King's lookup tables, in whatever number of words the field needs.
trait Tables {
    fn has(&self, factor: &Slot) -> bool;
    /// Builds a lasting table unless there is one, and says whether it did.
    fn keep(&mut self, factor: &Slot, width: usize) -> bool;
    fn mul(&mut self, a: &Slot, b: &Slot) -> Wide;
}

struct Combs<const N: usize> {
    /// Whether a table serves more than one product.
    pipelined: bool,
    /// The table built last, then the lasting ones.
    combs: Vec<Comb<N>>,
}

impl<const N: usize> Combs<N> {
    fn boxed(pipelined: bool) -> Box<RefCell<dyn Tables>> {
        let combs = alloc::vec![Comb::<N>::new(TABLE_WIDTH)];
        Box::new(RefCell::new(Self { pipelined, combs }))
    }

    fn find(&self, factor: &Slot) -> Option<usize> {
        let is_its = |comb: &Comb<N>| (0..N).all(|i| comb.factor.0[i] == factor.0.0[i]);
        self.pipelined.then(|| self.combs.iter().rposition(is_its))?
    }
}

impl<const N: usize> Tables for Combs<N> {
    fn has(&self, factor: &Slot) -> bool {
        self.find(factor).is_some()
    }

    fn keep(&mut self, factor: &Slot, width: usize) -> bool {
        if self.find(factor) > Some(0) {
            return false;
        }
        let mut comb = Comb::new(width);
        comb.build(&factor.0);
        self.combs.push(comb);
        true
    }

    fn mul(&mut self, a: &Slot, b: &Slot) -> Wide {
        let (index, other) = match (self.find(a), self.find(b)) {
            (first, Some(second)) if first < Some(second) => (second, a),
            (Some(first), _) => (first, b),
            _ => {
                self.combs[0].build(&a.0);
                (0, b)
            }
        };
        self.combs[index].mul(&other.0)
    }
}

/// The field of an irreducible polynomial.
pub struct Polynomials<'a> {
    ring: &'a Ring,
    even_odd: bool,
    /// `None` in the portable field.
    tables: Option<Box<RefCell<dyn Tables>>>,
}

impl<'a> Polynomials<'a> {
    /// The portable field.
    pub fn portable(ring: &'a Ring) -> Self {
        Self { ring, even_odd: false, tables: None }
    }

    /// The one of King's fields that `method` asks for.
    pub fn king(ring: &'a Ring, method: &Method) -> Self {
        let pipelined = method.field == FieldKernel::Pipelined;
        let tables = match (ring.degree + 7).div_ceil(64) {
            ..=3 => Combs::<3>::boxed,
            4..=5 => Combs::<5>::boxed,
            6..=7 => Combs::<7>::boxed,
            _ => Combs::<10>::boxed,
        };
        Self {
            ring,
            even_odd: method.squaring == Squaring::EvenOdd,
            tables: Some(tables(pipelined)),
        }
    }
}

impl AnyField for Polynomials<'_> {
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
        Slot(match &self.tables {
            Some(tables) => {
                self.ring.reduce(&mut tables.borrow_mut().mul(a, b), 2 * self.ring.words)
            }
            None => self.ring.mul(&a.0, &b.0),
        })
    }

    fn square(&self, a: &Slot) -> Slot {
        Slot(match self.even_odd {
            true => self.ring.square_even_odd(&a.0),
            false => self.ring.square(&a.0),
        })
    }

    fn invert(&self, a: &Slot) -> Slot {
        Slot(self.ring.invert(&a.0))
    }

    fn needs_table(&self, a: &Slot, b: &Slot) -> bool {
        let tables = self.tables.as_ref().map(|tables| tables.borrow());
        tables.is_some_and(|tables| !tables.has(a) && !tables.has(b))
    }

    fn keep_table(&self, factor: &Slot, width: usize) -> bool {
        let tables = self.tables.as_ref();
        tables.is_some_and(|tables| tables.borrow_mut().keep(factor, width))
    }
}
