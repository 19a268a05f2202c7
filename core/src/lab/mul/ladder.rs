//! Montgomery's ladder: two rungs that differ by P, and one addition and one doubling for each bit.

use super::walk::{Action, Target, Walk};
use crate::field::binary::Constant;
use crate::field::{Field, Serial};
use crate::lab::counts::{Event, Purpose};
use crate::lab::field::Slot;
use crate::lab::law::Raw;
use crate::lab::method::Coordinates;
use crate::point::binary::ladder::{Ladder, Rungs, XOnly};

const TARGETS: [Target; 2] = [Target::Accumulator, Target::Running];

impl Walk<'_, '_> {
    /// The multiple of a finite P with these `bits`, lowest first.
    pub(super) fn ladder(&mut self, p: &Raw, bits: &[i16]) -> Raw {
        let law = &self.context.law;
        self.position = bits.len().saturating_sub(1);
        if self.context.method.coordinates == Coordinates::LopezDahab {
            return law.lower(p).map_or(*p, |xy| self.x_only_ladder(&xy, bits));
        }
        let mut rungs = [law.infinity(), *p];
        self.randomize(Target::Running, &mut rungs[1]);
        for (position, &bit) in bits.iter().enumerate().rev() {
            self.position = position;
            let ([low, high], bit) = (&mut rungs, bit as usize);
            let (doubled, summed) = if bit == 1 { (high, low) } else { (low, high) };
            self.add(TARGETS[1 - bit], summed, doubled, false);
            self.apply(Action::Double, TARGETS[bit], doubled);
        }
        rungs[0]
    }

    /// López and Dahab's ladder, which keeps X and Z alone and finds y at the end.
    fn x_only_ladder(&mut self, xy @ [x, _]: &[Slot; 2], bits: &[i16]) -> Raw {
        let (context, law, f) = (self.context, &self.context.law, self.context.law.f);
        let b = Constant::new(&context.curve.params.b, |b| f.element(b));
        let ladder = Ladder { field: f, b };
        let recover = |xy: &[Slot; 2], rungs: &Rungs<Slot>| {
            let mut point = ladder.recover(xy, rungs).into();
            law.settle(&mut point);
            point
        };
        let base = match self.blinding() {
            Some(z) => XOnly { x: f.mul(x, &z), z },
            None => XOnly { x: *x, z: f.one },
        };
        let mut rungs = [XOnly { x: base.z, z: f.zero }, base];
        for (position, &bit) in bits.iter().enumerate().rev() {
            let (bit, is_first) = (bit as usize, position + 1 == bits.len());
            [rungs[bit], rungs[1 - bit]] = ladder.step(x, &[rungs[bit], rungs[1 - bit]]);
            let sum = if is_first { Action::Load } else { Action::Add };
            for (action, event, i) in
                [(sum, Event::Add, 1 - bit), (Action::Double, Event::Double, bit)]
            {
                if action != Action::Load {
                    law.note(event);
                }
                if self.steps.is_some() {
                    // The high rung is one step of −P from the low one.
                    let toward = [*x, [xy[1], f.add(x, &xy[1])][i]];
                    let point = context
                        .within(Purpose::Display, || recover(&toward, &[rungs[i], rungs[1 - i]]));
                    self.position = position;
                    self.record(action, TARGETS[i], &point, Some(&rungs[i]));
                }
            }
        }
        recover(xy, &rungs)
    }
}
