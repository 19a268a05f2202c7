//! The multipliers. They know points through a [`Law`](super::law::Law) alone, so each is compiled
//! once for all coordinate systems. None is constant time.

mod digits;
mod interleave;
mod ladder;
mod low_first;
mod table;
mod tau;
mod walk;

pub use digits::digits;
pub use walk::{Step, Walk};

use super::counts::Purpose;
use super::law::Raw;
use super::method::{Method, Multiplier};
use crate::field::Uint;
use alloc::vec::Vec;
use walk::Action;

/// Gueron and Krasnov's window for a point that has no stored table.
const BOOTH_WINDOW: usize = 5;
/// This many scalars at most share their doublings, which bounds the tables alive at once.
const MAX_INTERLEAVED: usize = 64;

/// A multiplier with its window.
#[derive(Clone, Copy)]
pub struct Plan {
    pub multiplier: Multiplier,
    pub window: usize,
}

impl Walk<'_, '_> {
    /// The multiplier for P: the method's, or its twin without a table if P gets none.
    pub fn plan(&self, p: &Raw) -> Plan {
        let (method, law) = (&self.bench.method, &self.bench.law);
        let is_generator = || {
            let point = self.bench.within(Purpose::Display, || law.write(p));
            point == Some(self.bench.curve.params.generator)
        };
        let twin = method.multiplier.without_table();
        match twin.filter(|_| method.store_generator_only && !is_generator()) {
            Some(multiplier @ Multiplier::Booth) => Plan { multiplier, window: BOOTH_WINDOW },
            Some(multiplier) => Plan { multiplier, window: method.window },
            None => Plan::of(method),
        }
    }

    /// Σ kP, for scalars below n·h. The multipliers that read their digits from the top
    /// share one chain of doublings.
    pub fn sum(&mut self, terms: &[(Raw, Uint)]) -> Raw {
        let law = &self.bench.law;
        let (mut total, mut expansions) = (law.infinity(), Vec::new());
        for (p, k) in terms.iter().filter(|(p, k)| !law.is_infinite(p) && *k != Uint::ZERO) {
            let plan = self.plan(p);
            let expansion = digits(self.bench.curve, plan, k);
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
                    expansions.push((self.table(plan, p, k.bits_vartime()), expansion.digits));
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

impl Plan {
    /// The method's own multiplier.
    pub fn of(method: &Method) -> Self {
        let window = if method.multiplier == Multiplier::Naf { 2 } else { method.window };
        Self { multiplier: method.multiplier, window }
    }
}
