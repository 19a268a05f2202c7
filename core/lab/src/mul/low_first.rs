//! The multipliers that read the lowest digit first, while a running point climbs through the
//! powers of the radix: algorithms 1 to 4 of the ternary paper (see `docs/lab/papers.md`).

use super::digits::Expansion;
use super::walk::{Action, Target, Walk};
use crate::lab::law::Raw;

impl Walk<'_, '_> {
    /// `sum` plus the multiple of P with these `digits`, from −1 to 2. `climb` multiplies by the
    /// radix.
    pub(super) fn low_first(
        &mut self,
        p: &Raw,
        digits: &[i16],
        climb: Action,
        mut sum: Raw,
    ) -> Raw {
        let mut running = *p;
        for (position, &digit) in digits.iter().enumerate() {
            self.position = position;
            match position {
                0 => self.randomize(Target::Running, &mut running),
                _ => self.apply(climb, Target::Running, &mut running),
            }
            if digit == 2 {
                let mut doubled = running;
                self.context.law.double(&mut doubled);
                self.add(Target::Accumulator, &mut sum, &doubled, false);
            } else if digit != 0 {
                self.add(Target::Accumulator, &mut sum, &running, digit < 0);
            }
        }
        sum
    }

    /// Triples P up to a power of 3, and adds the rest by double-and-add from P again.
    pub(super) fn triple_double_add(&mut self, p: &Raw, expansion: &Expansion) -> Raw {
        let mut power = self.context.law.infinity();
        self.add(Target::Accumulator, &mut power, p, false);
        self.randomize(Target::Accumulator, &mut power);
        for _ in 0..expansion.triplings.unwrap_or(0) {
            self.apply(Action::Triple, Target::Accumulator, &mut power);
        }
        self.low_first(p, &expansion.digits, Action::Double, power)
    }
}
