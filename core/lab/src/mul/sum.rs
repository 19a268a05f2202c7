//! Sums of multiples, by whichever multiplier the method names.

use super::walk::{Action, Walk};
use super::{comb, digits::digits};
use crate::field::Uint;
use crate::lab::law::Raw;
use crate::protocol::Multiplier;
use alloc::vec::Vec;

/// This many scalars at most share their doublings, which bounds the tables alive at once.
const MAX_INTERLEAVED: usize = 64;

impl Walk<'_, '_> {
    /// Σ kP, for scalars below n·h. The multipliers that read their digits from the top
    /// share one chain of doublings.
    pub fn sum(&mut self, terms: &[(Raw, Uint)]) -> Raw {
        let law = &self.context.law;
        let (mut total, mut expansions) = (law.infinity(), Vec::new());
        for (p, k) in terms.iter().filter(|(p, k)| !law.is_infinite(p) && *k != Uint::ZERO) {
            let plan = self.plan(p);
            let expansion = digits(self.context.curve, plan, k);
            let product = match plan.multiplier {
                Multiplier::DoubleAdd => {
                    self.low_first(p, &expansion.digits, Action::Double, law.infinity())
                }
                Multiplier::Ternary | Multiplier::BalancedTernary => {
                    self.low_first(p, &expansion.digits, Action::Triple, law.infinity())
                }
                Multiplier::TripleDoubleAdd => self.triple_double_add(p, &expansion),
                Multiplier::Ladder => self.ladder(p, &expansion.digits),
                _ => {
                    let table = self.table(plan, p, k.bits_vartime());
                    if plan.multiplier == Multiplier::Glv {
                        expansions.push((table.image(self.context).into(), expansion.image_digits));
                    }
                    let columns = expansion.spacing.map(|gap| comb::columns(k, gap, plan.window));
                    expansions.push((table, columns.unwrap_or(expansion.digits)));
                    if expansions.len() < MAX_INTERLEAVED {
                        continue;
                    }
                    self.interleave(&core::mem::take(&mut expansions))
                }
            };
            law.add(&mut total, &product);
        }
        law.add(&mut total, &self.interleave(&expansions));
        total
    }
}
