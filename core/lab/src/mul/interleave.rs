//! The multipliers that add table entries to one accumulator, highest digit first. Any number of
//! scalars share its doublings (Möller, "Algorithms for Multi-exponentiation"), and a stored table
//! leaves few of those or none.

use super::table::Table;
use super::walk::{Action, Target, Walk};
use crate::lab::law::Raw;
use crate::protocol::Multiplier;
use alloc::{sync::Arc, vec::Vec};

impl Walk<'_, '_> {
    /// The sum of the multiples that each table and its digits stand for.
    pub(super) fn interleave(&mut self, expansions: &[(Arc<Table>, Vec<i16>)]) -> Raw {
        let (law, method) = (&self.context.law, &self.context.method);
        let climb = match method.multiplier {
            Multiplier::Tnaf => Action::Frobenius,
            _ => Action::Double,
        };
        // Each nonzero digit as (the shifts after it, its scalar, its position).
        let mut additions = Vec::new();
        for (scalar, (table, digits)) in expansions.iter().enumerate() {
            let positions = (0..digits.len()).filter(|&i| digits[i] != 0);
            additions.extend(positions.map(|i| (table.shift(i), scalar, i)));
        }
        additions.sort_unstable();

        // If `flipped`, the accumulator holds the negative of the sum so far.
        let (mut sum, mut flipped) = (law.infinity(), false);
        let mut is_first = true;
        while let Some((shift, scalar, position)) = additions.pop() {
            let (table, digits) = &expansions[scalar];
            let (digit, negative) = (digits[position], digits[position] < 0);
            self.position = position;
            if method.flip_accumulator && negative != flipped {
                self.apply(Action::Negate, Target::Accumulator, &mut sum);
                flipped = negative;
            }
            table.lookup(law, position, digit, |entry| {
                self.add(Target::Accumulator, &mut sum, entry, negative != flipped);
            });
            if core::mem::take(&mut is_first) {
                self.randomize(Target::Accumulator, &mut sum);
            }
            for shift in (additions.last().map_or(0, |next| next.0)..shift).rev() {
                self.position = table.position(shift);
                self.apply(climb, Target::Accumulator, &mut sum);
            }
        }
        if flipped {
            self.apply(Action::Negate, Target::Accumulator, &mut sum);
        }
        sum
    }
}
