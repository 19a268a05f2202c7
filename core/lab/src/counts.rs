//! Counts of operations.

use crate::protocol::{Counts, Totals};
use core::cell::Cell;

/// What is counted.
#[derive(Clone, Copy)]
pub enum Event {
    Mul,
    Sqr,
    Inv,
    LookupTables,
    Double,
    Add,
    Triple,
    Frobenius,
}

/// What the operations are for. Each purpose has counts of its own.
#[derive(Clone, Copy, Default)]
pub enum Purpose {
    #[default]
    Main,
    Precomputation,
    Validation,
    /// Showing a point in a trace, which is never reported.
    Display,
}

/// The counts of one request.
#[derive(Default)]
pub struct Tally {
    counts: [[Cell<u32>; 8]; 4],
    purpose: Cell<Purpose>,
}

impl Tally {
    /// Counts one `event`.
    pub fn note(&self, event: Event) {
        let count = &self.counts[self.purpose.get() as usize][event as usize];
        count.set(count.get().wrapping_add(1));
    }

    /// Counts what `work` does under `purpose`.
    pub fn within<R>(&self, purpose: Purpose, work: impl FnOnce() -> R) -> R {
        let outer = self.purpose.replace(purpose);
        let result = work();
        self.purpose.set(outer);
        result
    }

    /// The counts so far.
    pub fn counts(&self, purpose: Purpose) -> Counts {
        let [mul, sqr, inv, lookup_tables, double, add, triple, frobenius] =
            self.counts[purpose as usize].each_ref().map(Cell::get);
        Counts { mul, sqr, inv, lookup_tables, double, add, triple, frobenius }
    }

    /// Those that an answer reports.
    pub fn totals(&self) -> Totals {
        Totals {
            main: self.counts(Purpose::Main),
            precomputation: self.counts(Purpose::Precomputation),
            validation: self.counts(Purpose::Validation),
        }
    }
}
