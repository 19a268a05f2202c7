//! A field that counts. Requests that want no counts never meet it.

use super::kernel::{Kernel, PrimeKernel, Slot, TraceKernel};
use crate::field::Uint;
use crate::lab::counts::{Event, Tally};

/// A kernel whose products, squarings, inversions and lookup tables go into a tally.
pub struct Counting<'a> {
    pub inner: &'a dyn Kernel,
    pub tally: &'a Tally,
}

impl Kernel for Counting<'_> {
    fn mul(&self, a: &Slot, b: &Slot) -> Slot {
        self.tally.note(Event::Mul);
        if self.inner.needs_table(a, b) {
            self.tally.note(Event::LookupTable);
        }
        self.inner.mul(a, b)
    }

    fn square(&self, a: &Slot) -> Slot {
        self.tally.note(Event::Square);
        self.inner.square(a)
    }

    fn invert(&self, a: &Slot) -> Slot {
        self.tally.note(Event::Invert);
        self.inner.invert(a)
    }

    fn keep_table(&self, factor: &Slot, width: usize) -> bool {
        let built = self.inner.keep_table(factor, width);
        if built {
            self.tally.note(Event::LookupTable);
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

    fn prime(&self) -> Option<&dyn PrimeKernel> {
        self.inner.prime()
    }

    fn traces(&self) -> Option<&dyn TraceKernel> {
        self.inner.traces()
    }
}
