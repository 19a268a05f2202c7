//! A field that counts. Requests that want no counts never meet it.

use super::kernel::{AnyField, AnyPrimeField, Slot, TraceKernel};
use crate::field::Uint;
use crate::lab::counts::{Event, Tally};

/// A kernel whose products, squarings, inversions and lookup tables go into a tally.
pub struct Counting<'a> {
    pub inner: &'a dyn AnyField,
    pub tally: &'a Tally,
}

impl AnyField for Counting<'_> {
    fn mul(&self, a: &Slot, b: &Slot) -> Slot {
        self.tally.note(Event::Mul);
        if self.inner.needs_table(a, b) {
            self.tally.note(Event::LookupTables);
        }
        self.inner.mul(a, b)
    }

    fn square(&self, a: &Slot) -> Slot {
        self.tally.note(Event::Sqr);
        self.inner.square(a)
    }

    fn invert(&self, a: &Slot) -> Slot {
        self.tally.note(Event::Inv);
        self.inner.invert(a)
    }

    fn keep_table(&self, factor: &Slot, width: usize) -> bool {
        let built = self.inner.keep_table(factor, width);
        if built {
            self.tally.note(Event::LookupTables);
        }
        built
    }

    fn element(&self, value: &Uint) -> Slot {
        self.inner.element(value)
    }

    fn integer(&self, a: &Slot) -> Uint {
        self.inner.integer(a)
    }

    fn is_zero(&self, a: &Slot) -> bool {
        self.inner.is_zero(a)
    }

    fn add(&self, a: &Slot, b: &Slot) -> Slot {
        self.inner.add(a, b)
    }

    fn sub(&self, a: &Slot, b: &Slot) -> Slot {
        self.inner.sub(a, b)
    }

    fn prime(&self) -> Option<&dyn AnyPrimeField> {
        self.inner.prime()
    }

    fn traces(&self) -> Option<&dyn TraceKernel> {
        self.inner.traces()
    }
}
