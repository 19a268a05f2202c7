//! Which multiplier a point gets.

use super::walk::Walk;
use crate::lab::counts::Purpose;
use crate::lab::law::Raw;
use crate::protocol::{Method, Multiplier};

/// Gueron and Krasnov's window for a point that has no stored table.
const BOOTH_WINDOW: usize = 5;

/// A multiplier with its window.
#[derive(Clone, Copy)]
pub struct Plan {
    pub multiplier: Multiplier,
    pub window: usize,
}

impl Plan {
    /// The method's own multiplier.
    pub fn of(method: &Method) -> Self {
        let window = if method.multiplier == Multiplier::Naf { 2 } else { method.window };
        Self { multiplier: method.multiplier, window }
    }
}

impl Walk<'_, '_> {
    /// The multiplier for P: the method's, or its twin without a table if P gets none.
    pub fn plan(&self, p: &Raw) -> Plan {
        let (method, law) = (&self.context.method, &self.context.law);
        let is_generator = || {
            let point = self.context.within(Purpose::Display, || law.write(p));
            point == Some(self.context.curve.params.generator)
        };
        let twin = method.multiplier.without_table();
        match twin.filter(|_| method.store_generator_only && !is_generator()) {
            Some(multiplier @ Multiplier::Booth) => Plan { multiplier, window: BOOTH_WINDOW },
            Some(multiplier) => Plan { multiplier, window: method.window },
            None => Plan::of(method),
        }
    }
}
