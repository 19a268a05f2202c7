//! A scheme's view of a request, and the records that it answers with.

use super::stream::Stream;
use crate::curves::{Curve, Sec1Group};
use crate::fault::{Fault, Result, require};
use crate::protocol::{Outcome, Position, Reader, Wire};
use alloc::vec::Vec;
use core::cell::Cell;

/// The records of an answer, or the fault that refuses the whole request.
pub type Answer = Result<Vec<u8>>;

/// A request, whose items are still to be read.
pub struct Call<'a> {
    /// The curve that it is for.
    pub curve: &'a dyn Curve,
    /// The index that its first item has in the caller's batch.
    pub first: u32,
    /// How far its message has come, if that takes several requests.
    pub stream: Stream<'a>,
    /// A prepared key's table, or nothing.
    pub table: &'a [u8],
    reader: &'a Reader<'a>,
    items: Cell<usize>,
}

/// Appends an item's result, given the number of sound items before it.
pub type Write<'w> = &'w mut dyn FnMut(usize, &mut Vec<u8>) -> Result<()>;

impl<'a> Call<'a> {
    /// The call at `position`, whose items `reader` will give.
    pub fn new(
        curve: &'a dyn Curve,
        position: Position<'a>,
        reader: &'a Reader<'a>,
        table: &'a [u8],
    ) -> Self {
        let stream = Stream::new(position.is_last, position.state);
        Self { curve, first: position.first, stream, table, reader, items: Cell::new(0) }
    }

    /// The curve's group, for a scheme that needs SEC 1's points.
    pub fn sec1(&self) -> Result<&'a dyn Sec1Group> {
        self.curve.sec1().ok_or(Fault::BadRequest)
    }

    /// How many items have been read.
    pub fn items_read(&self) -> usize {
        self.items.get()
    }

    /// Gives each item to `decode`, which keeps nothing of one that it refuses. So an item at fault
    /// never reaches the arithmetic that the others share.
    pub fn sift<Item: Wire<'a>>(
        &self,
        mut decode: impl FnMut(Item) -> Result<()>,
    ) -> Result<Sifted> {
        let mut faults = Vec::new();
        while !self.reader.rest().is_empty() {
            let item = self.reader.read()?;
            self.items.set(self.items.get() + 1);
            faults.push(decode(item).err());
        }
        Ok(Sifted(faults))
    }

    /// Answers a request that has no items by what `work` appends.
    pub fn single(&self, work: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Answer {
        require(self.reader.rest().is_empty(), Fault::BadRequest)?;
        let mut answer = Vec::with_capacity(256);
        Outcome::Done.push(&mut answer, work).map(|()| answer)
    }
}

/// The fault of each item that has one.
pub struct Sifted(Vec<Option<Fault>>);

impl Sifted {
    /// A record for each item: its fault, or what `write` makes of it.
    #[inline(never)]
    pub fn answer(&self, write: Write) -> Answer {
        let (mut answer, mut result) = (Vec::with_capacity(80 * self.0.len()), Vec::new());
        let mut sound = 0;
        for &fault in &self.0 {
            result.clear();
            match fault.or_else(|| write(sound, &mut result).err()) {
                Some(fault) => Outcome::Failed.push(&mut answer, |out| fault.at(None).write(out)),
                None => Outcome::Done.push(&mut answer, |out| out.extend_from_slice(&result)),
            }
            sound += usize::from(fault.is_none());
        }
        Ok(answer)
    }

    /// A record for each item: its fault, or else its verdict, in which false is a mismatch.
    pub fn verdicts(&self, verdicts: &[bool]) -> Answer {
        self.answer(&mut |i, _| require(verdicts[i], Fault::Mismatch))
    }

    /// One record for all the items: the first fault with its place, or else what `write` makes of
    /// them.
    pub fn together(&self, write: Write) -> Answer {
        match self.0.iter().enumerate().find_map(|(place, fault)| Some((place, (*fault)?))) {
            Some((place, fault)) => Ok(fault.at(Some(place)).to_answer()),
            None => Self(alloc::vec![None]).answer(write),
        }
    }
}
