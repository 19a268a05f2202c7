//! A scheme's view of a request, and the records that it answers with.
//!
//! ```text
//! arguments = setting* item*     a setting is a byte or a field, and an item some fields
//! answer    = record*            one for each item, or a single one for the whole request
//! record    = outcome field      the outcome in one byte
//! field     = length bytes       the length in four bytes, low byte first
//! ```
//!
//! Reading follows the lengths, and never looks inside a field.

use super::stream::Stream;
use crate::curves::{Curve, DsaGroup};
use crate::fault::{Fault, Result, require};
use crate::numbered::{Numbered, numbered};
use alloc::vec::Vec;
use core::cell::Cell;

numbered! {
    /// What a record's field holds.
    Outcome {
        /// The result.
        Done,
        /// The number of a [`Fault`], then in four bytes the place of its item in the request.
        Failed,
        /// The state to send with the message's next piece.
        More,
        /// The state to send with the message's first piece, as it is needed once more.
        Again,
    }
}

/// The records of an answer, or the fault that refuses the whole request.
pub type Answer = Result<Vec<u8>>;

/// A request, from its arguments on.
pub struct Call<'a> {
    /// The curve that it is for.
    pub curve: &'a dyn Curve,
    /// The index that its first item has in the caller's batch.
    pub first: u32,
    /// How far its message has come, if that takes several requests.
    pub stream: Stream<'a>,
    /// A prepared key's table, or nothing.
    pub table: &'a [u8],
    reader: Reader<'a>,
    items: Cell<usize>,
}

/// The bytes of a request that are still to be read.
#[derive(Clone)]
pub struct Reader<'a>(Cell<&'a [u8]>);

impl<'a> Reader<'a> {
    /// At the start of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Cell::new(bytes))
    }

    #[inline(never)]
    fn take(&self, count: usize) -> Result<&'a [u8]> {
        let (taken, rest) = self.0.get().split_at_checked(count).ok_or(Fault::BadRequest)?;
        self.0.set(rest);
        Ok(taken)
    }

    /// A byte.
    #[inline(never)]
    pub fn byte(&self) -> Result<u8> {
        self.take(1)?.first().copied().ok_or(Fault::BadRequest)
    }

    /// A byte that is true unless it is zero.
    pub fn flag(&self) -> Result<bool> {
        Ok(self.byte()? != 0)
    }

    /// A byte that is the number of a `T`.
    pub fn choice<T: Numbered>(&self) -> Result<T> {
        T::numbered(self.byte()?).ok_or(Fault::BadRequest)
    }

    /// A number in four bytes.
    pub fn number(&self) -> Result<u32> {
        self.take(4)?.try_into().map(u32::from_le_bytes).or(Err(Fault::BadRequest))
    }

    /// A field.
    #[inline(never)]
    pub fn field(&self) -> Result<&'a [u8]> {
        self.take(self.number()? as usize)
    }

    /// Whether all has been read.
    pub fn is_done(&self) -> bool {
        self.0.get().is_empty()
    }
}

impl<'a> core::ops::Deref for Call<'a> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        &self.reader
    }
}

/// The fields of one item, of which an operation uses the first few.
type Fields<'a> = [&'a [u8]; 3];

/// Appends an item's result, given the number of sound items before it.
pub type Write<'w> = &'w mut dyn FnMut(usize, &mut Vec<u8>) -> Result<()>;

impl<'a> Call<'a> {
    /// The call whose `reader` has come to: first(4 bytes) is_last state(field) arguments.
    pub fn new(curve: &'a dyn Curve, reader: Reader<'a>, table: &'a [u8]) -> Result<Self> {
        let first = reader.number()?;
        let stream = Stream::new(reader.flag()?, reader.field()?);
        Ok(Self { curve, first, stream, table, reader, items: Cell::new(0) })
    }

    /// The curve's group.
    pub fn group(&self) -> Result<&'a dyn DsaGroup> {
        self.curve.group().ok_or(Fault::BadRequest)
    }

    /// How many items have been read.
    pub fn items_read(&self) -> usize {
        self.items.get()
    }

    /// The next item, of `arity` fields.
    #[inline(never)]
    fn item(&self, arity: usize) -> Result<Fields<'a>> {
        let mut fields: Fields = [&[]; 3];
        for field in fields.iter_mut().take(arity) {
            *field = self.field()?;
        }
        self.items.set(self.items.get() + 1);
        Ok(fields)
    }

    /// Gives each item of `N` fields to `decode`, which keeps nothing of one that it refuses. So an
    /// item at fault never reaches the arithmetic that the others share.
    pub fn sift<const N: usize>(
        &self,
        mut decode: impl FnMut([&'a [u8]; N]) -> Result<()>,
    ) -> Result<Sifted> {
        self.sift_fields(N, &mut |fields| decode(core::array::from_fn(|i| fields[i])))
    }

    #[inline(never)]
    fn sift_fields(
        &self,
        arity: usize,
        decode: &mut dyn FnMut(&Fields<'a>) -> Result<()>,
    ) -> Result<Sifted> {
        let mut faults = Vec::new();
        while !self.is_done() {
            faults.push(decode(&self.item(arity)?).err());
        }
        Ok(Sifted(faults))
    }

    /// Answers a request of one item by what `work` appends.
    pub fn single<const N: usize>(
        &self,
        work: impl FnOnce([&'a [u8]; N], &mut Vec<u8>) -> Result<()>,
    ) -> Answer {
        let (fields, mut result) = (self.item(N)?, Vec::new());
        require(self.is_done(), Fault::BadRequest)?;
        work(core::array::from_fn(|i| fields[i]), &mut result)?;
        Ok(record(Outcome::Done, &result))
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
        for (place, &fault) in self.0.iter().enumerate() {
            result.clear();
            match fault.or_else(|| write(sound, &mut result).err()) {
                Some(fault) => answer.extend_from_slice(&failure(fault, place)),
                None => push_record(Outcome::Done, &result, &mut answer),
            }
            sound += usize::from(fault.is_none());
        }
        Ok(answer)
    }

    /// A record for each item: its fault, or else its verdict, in which false is a mismatch.
    pub fn verdicts(&self, verdicts: &[bool]) -> Answer {
        self.answer(&mut |i, _| require(verdicts[i], Fault::Mismatch))
    }

    /// One record for all the items: the first fault, or else what `write` makes of them.
    pub fn together(&self, write: Write) -> Answer {
        match self.0.iter().enumerate().find_map(|(place, fault)| Some((place, (*fault)?))) {
            Some((place, fault)) => Ok(failure(fault, place)),
            None => Self(alloc::vec![None]).answer(write),
        }
    }
}

#[inline(never)]
fn push_record(outcome: Outcome, bytes: &[u8], answer: &mut Vec<u8>) {
    let [a, b, c, d] = (bytes.len() as u32).to_le_bytes();
    answer.extend_from_slice(&[outcome as u8, a, b, c, d]);
    answer.extend_from_slice(bytes);
}

/// An answer of one record.
#[inline(never)]
pub fn record(outcome: Outcome, bytes: &[u8]) -> Vec<u8> {
    let mut answer = Vec::with_capacity(5 + bytes.len());
    push_record(outcome, bytes, &mut answer);
    answer
}

/// The record of the fault of the item at `place`.
#[inline(never)]
pub fn failure(fault: Fault, place: usize) -> Vec<u8> {
    let [a, b, c, d] = (place as u32).to_le_bytes();
    record(Outcome::Failed, &[fault as u8, a, b, c, d])
}
