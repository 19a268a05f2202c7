//! Fitting a batch of any length into whole vectors.

use crate::field::Lanes;
use alloc::{borrow::Cow, vec::Vec};

/// The length of a batch, rounded up to whole vectors.
#[derive(Clone, Copy)]
pub struct Batch(usize);

impl Batch {
    /// The fewest items that are quicker in lanes than one by one.
    pub const SMALLEST: usize = 3;

    /// `items`, with the last repeated to fill its vector.
    pub fn pad<T: Clone>(self, items: &[T]) -> Cow<'_, [T]> {
        let mut padded = Cow::from(items);
        if let Some(last) = items.last().filter(|_| items.len() < self.0) {
            padded.to_mut().resize(self.0, last.clone());
        }
        padded
    }
}

/// The first `count` results of `run`, which pads its inputs for the lanes of `L`.
pub fn in_lanes<L: Lanes, R>(count: usize, run: impl FnOnce(Batch) -> Vec<R>) -> Vec<R> {
    let mut results = run(Batch(count.next_multiple_of(L::WIDTH)));
    results.truncate(count);
    results
}
