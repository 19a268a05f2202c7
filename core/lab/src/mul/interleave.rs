//! The multipliers that add table entries to one accumulator, highest digit first. Any number of
//! scalars share its doublings (Möller, "Algorithms for Multi-exponentiation"), and a stored table
//! leaves few of those or none.

use super::table::Table;
use super::walk::{Action, Target, Walk};
use crate::lab::law::Raw;
use crate::protocol::Multiplier;
use alloc::{sync::Arc, vec::Vec};

/// A nonzero digit as one word, which sorts quickly: the shifts after it, its scalar and its position.
fn pack(parts: [usize; 3]) -> u64 {
    parts.iter().fold(0, |word, &part| word << 16 | part as u64)
}

fn unpack(word: u64) -> [usize; 3] {
    [32, 16, 0].map(|shift| usize::from((word >> shift) as u16))
}

impl Walk<'_, '_> {
    /// The sum of the multiples that each table and its digits stand for.
    pub(super) fn interleave(&mut self, expansions: &[(Arc<Table>, Vec<i16>)]) -> Raw {
        let (law, method) = (&self.context.law, &self.context.method);
        let climb = match method.multiplier {
            Multiplier::Tnaf => Action::Frobenius,
            _ => Action::Double,
        };
        let mut additions = Vec::with_capacity(64 * expansions.len());
        for (scalar, (table, digits)) in expansions.iter().enumerate() {
            let positions = (0..digits.len()).filter(|&i| digits[i] != 0);
            additions.extend(positions.map(|i| pack([table.shift(i), scalar, i])));
        }
        additions.sort_unstable();

        // If `flipped`, the accumulator holds the negative of the sum so far.
        let (mut sum, mut flipped) = (law.infinity(), false);
        let mut is_first = true;
        while let Some([shift, scalar, position]) = additions.pop().map(unpack) {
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
            let shifts = additions.last().map_or(0, |&next| unpack(next)[0])..shift;
            let doubles = climb == Action::Double && shifts.len() > 1;
            if doubles && law.double_compiled(&mut sum, shifts.len()) {
                continue;
            }
            for shift in shifts.rev() {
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
