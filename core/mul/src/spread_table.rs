//! One k·P across all the lanes of a field.
//!
//! The rows of a [`BoothTable`] are independent, so each lane adds up its own run of them, and a
//! tree of additions joins the lanes. With eight lanes, 52 rows take 6 + 3 additions.

use super::booth_table::{BoothTable, Shape};
use super::recode::{Signed, in_each_lane};
use crate::field::{Choice, Field, Lanes, Serial, Uint};
use crate::point::{Coordinates, Element, Entry, PointOf, Tuple};
use alloc::vec::Vec;

/// The multiples of a public point, laid out for [`Lanes::lookup`]: in step i, lane l has row
/// l·steps + i.
pub struct SpreadTable<A> {
    shape: Shape,
    steps: usize,
    entries: Vec<A>,
}

impl<A: Copy> SpreadTable<A> {
    /// Deals out the rows of `table`, which has at least two for each lane.
    pub fn new<F: Serial, L: Lanes>(
        table: &BoothTable<impl Tuple<F::Element>>,
        serial: &F,
        lanes: &L,
    ) -> Self
    where
        A: Tuple<L::Element>,
    {
        let shape = table.shape();
        let steps = shape.rows().div_ceil(L::WIDTH);
        let mut entries = Vec::with_capacity(steps * shape.columns());
        for step in 0..steps {
            // Past the last row the digits are zero, so any point will do.
            let row = |lane: usize| table.row((lane * steps + step).min(shape.rows() - 1));
            entries.extend(
                (0..shape.columns()).map(|j| {
                    A::from_fn(|i| lanes.pack(|lane| serial.integer(row(lane)[j].get(i))))
                }),
            );
        }
        Self { shape, steps, entries }
    }

    /// k·P for a secret k < n, in every lane, in constant time.
    ///
    /// Sums of different rows differ as integers, unless both are zero. They can meet modulo n only
    /// if the highest row and the lowest both take part: without the one they are too small, and
    /// without the other they are multiples of 2^window. So only the last addition is complete.
    pub fn multiply<C: Coordinates<Field: Lanes, Affine = A>>(&self, c: &C, k: &Uint) -> PointOf<C>
    where
        A: Entry<Element<C>>,
    {
        let (f, k, window) = (c.field(), Signed::positive(k), self.shape.window);
        f.enter(
            #[inline(always)]
            || {
                // While it is empty, a lane's sum holds some real point: see `Digit::index`.
                let mut sum = c.infinity();
                let mut empty = f.mask(|_| Choice::from_bit(1));
                for (step, row) in self.entries.chunks(self.shape.columns()).enumerate() {
                    let digits =
                        in_each_lane::<C::Field>(|lane| k.booth(lane * self.steps + step, window));
                    let multiple = A::lookup(f, row, |lane| digits[lane].index(window));
                    let multiple = c.negate_if(f.mask(|lane| digits[lane].negative), &multiple);
                    let zero = f.mask(|lane| digits[lane].is_zero());
                    if step > 0 {
                        sum = c.select(zero, &sum, &c.add_affine_distinct(&sum, &multiple));
                    }
                    sum = c.select(empty, &c.lift(&multiple), &sum);
                    empty = empty & zero;
                }
                for level in 0..C::Field::WIDTH.ilog2() {
                    let mark = f.select(empty, &f.zero(), &f.one());
                    let partner = C::Point::from_fn(|i| f.exchange(sum.get(i), 1 << level));
                    let partner_empty = f.is_zero(&f.exchange(&mark, 1 << level));
                    let joined = if 2 << level < C::Field::WIDTH {
                        c.add_distinct(&sum, &partner)
                    } else {
                        c.add(&sum, &partner)
                    };
                    sum = c.select(empty, &partner, &c.select(partner_empty, &sum, &joined));
                    empty = empty & partner_empty;
                }
                c.select(empty, &c.infinity(), &sum)
            },
        )
    }
}
