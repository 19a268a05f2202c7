//! The point operations of a multiplication, which can be recorded as they happen.

use crate::field::{Serial, Uint};
use crate::lab::context::Context;
use crate::lab::counts::Purpose;
use crate::lab::field::Slot;
use crate::lab::law::Raw;
use crate::protocol::Counts;
pub use crate::protocol::{Action, Target};
use alloc::vec::Vec;

/// A recorded operation.
pub struct Step {
    pub action: Action,
    pub target: Target,
    /// The index of the digit at work.
    pub position: usize,
    /// The target's new value.
    pub point: Raw,
    /// The X and Z that an x-only ladder keeps of it.
    pub x_only: Option<[Slot; 2]>,
    /// The cost so far.
    pub counts: Counts,
}

/// A multiplication under way.
pub struct Walk<'b, 'a> {
    pub context: &'b Context<'a>,
    /// The index of the digit at work.
    pub position: usize,
    /// The operations so far, if they are wanted.
    pub steps: Option<Vec<Step>>,
}

impl<'b, 'a> Walk<'b, 'a> {
    pub fn new(context: &'b Context<'a>) -> Self {
        Self { context, position: 0, steps: None }
    }

    #[inline]
    pub(super) fn record(
        &mut self,
        action: Action,
        target: Target,
        point: &Raw,
        x_only: Option<[Slot; 2]>,
    ) {
        if let (Some(steps), Some(tally)) = (&mut self.steps, self.context.law.tally) {
            let (position, counts) = (self.position, tally.counts(Purpose::Main));
            steps.push(Step { action, target, position, point: *point, x_only, counts });
        }
    }

    /// Doubles, triples or negates P, or applies the Frobenius map to it.
    #[inline(never)]
    pub(super) fn apply(&mut self, action: Action, target: Target, p: &mut Raw) {
        let law = &self.context.law;
        if law.is_infinite(p) {
            return;
        }
        match action {
            Action::Double => law.double(p),
            Action::Triple => law.triple(p),
            Action::Frobenius => law.frobenius(p),
            _ => law.negate(p),
        }
        self.record(action, target, p, None);
    }

    /// P ← P − Q if `negative`, else P + Q.
    #[inline(never)]
    pub(super) fn add(&mut self, target: Target, p: &mut Raw, q: &Raw, negative: bool) {
        let law = &self.context.law;
        let action = match (law.is_infinite(p), negative) {
            (true, _) => Action::Load,
            (_, true) => Action::Subtract,
            _ => Action::Add,
        };
        match negative {
            true => law.add(p, &law.negated(q)),
            false => law.add(p, q),
        }
        self.record(action, target, p, None);
    }

    /// A random nonzero element, if the method randomises.
    pub(super) fn blinding(&self) -> Option<Slot> {
        let Context { curve, method, law, draws, .. } = self.context;
        method.randomize.then(|| {
            let units = curve.ground.size().wrapping_sub(&Uint::ONE);
            law.f.element(&draws.below(&units).wrapping_add(&Uint::ONE))
        })
    }

    /// Gives P random coordinates, if the method randomises (Coron, "Resistance against Differential
    /// Power Analysis for Elliptic Curve Cryptosystems").
    #[inline(never)]
    pub(super) fn randomize(&mut self, target: Target, p: &mut Raw) {
        let law = &self.context.law;
        if let Some(beta) = self.blinding().filter(|_| !law.is_infinite(p)) {
            *p = law.system.rescale(p, &beta);
            self.record(Action::Randomize, target, p, None);
        }
    }
}
