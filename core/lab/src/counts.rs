//! Counts of operations.

use crate::numbered::numbered;
use core::cell::Cell;

numbered! {
    /// What is counted.
    Event {
        Mul,
        Sqr,
        Inv,
        LookupTables,
        Double,
        Add,
        Triple,
        Frobenius,
    }
}

/// A count for each [`Event`].
pub type Counts = [u32; 8];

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
        self.counts[purpose as usize].each_ref().map(Cell::get)
    }
}
