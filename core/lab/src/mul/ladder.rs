//! Montgomery's ladder: two rungs that differ by P, and one addition and one doubling for each bit.
//! Three systems have a step of their own that does both.

use super::digits::binary;
use super::walk::{Action, Target, Walk};
use crate::field::binary::Constant;
use crate::field::prime::Small;
use crate::field::{Choice, Field, Serial, Uint};
use crate::lab::counts::{Event, Purpose};
use crate::lab::field::{Dynamic, Slot};
use crate::lab::law::Raw;
use crate::point::binary::ladder::{Ladder, Rungs};
use crate::point::edwards::montgomery::Montgomery;
use crate::point::{montgomery, prime::co_z};
use crate::protocol::Coordinates;

const TARGETS: [Target; 2] = [Target::Accumulator, Target::Running];

/// The U and Z of two points of a Montgomery curve.
type Pair = [[Slot; 2]; 2];

impl<'a> Walk<'_, 'a> {
    /// The multiple of a finite P with these `bits`, lowest first.
    pub(super) fn ladder(&mut self, p: &Raw, bits: &[i16]) -> Raw {
        let (law, coordinates) = (&self.context.law, self.context.method.coordinates);
        self.position = bits.len().saturating_sub(1);
        match coordinates {
            Coordinates::LopezDahab => law.lower(p).map_or(*p, |xy| self.binary_ladder(&xy, bits)),
            // The points of order 1 and 2 have no u that the step could add by.
            Coordinates::Montgomery if !law.f.vanishes(&p.x) => self.edwards_ladder(p, bits),
            _ => self.whole_ladder(p, bits, coordinates == Coordinates::CoZ),
        }
    }

    /// The ladder on whole points. With `shares_z` it takes the co-Z step wherever that works.
    fn whole_ladder(&mut self, p: &Raw, bits: &[i16], shares_z: bool) -> Raw {
        let mut rungs = [self.context.law.infinity(), *p];
        self.randomize(Target::Running, &mut rungs[1]);
        for (position, &bit) in bits.iter().enumerate().rev() {
            self.position = position;
            let ([low, high], bit) = (&mut rungs, bit as usize);
            let (doubled, summed) = if bit == 1 { (high, low) } else { (low, high) };
            if shares_z && self.co_z_step(doubled, summed) {
                self.record_step(bit, false, |i| (rungs[i], None));
            } else {
                self.add(TARGETS[1 - bit], summed, doubled, false);
                self.apply(Action::Double, TARGETS[bit], doubled);
            }
        }
        rungs[0]
    }

    /// Makes R and S 2R and R + S with one Z, unless infinity comes into it, and says whether it did.
    fn co_z_step(&self, r: &mut Raw, s: &mut Raw) -> bool {
        let (law, f) = (&self.context.law, &self.context.law.f);
        if law.is_infinite(r) || law.is_infinite(s) {
            return false;
        }
        if !r.z.is(&s.z) {
            [r.xyz, s.xyz] = co_z::share(f, [r, s]);
        }
        let [doubled, summed] = &co_z::step(f, [r, s]);
        let is_finite = !f.vanishes(&doubled.z);
        if is_finite {
            (r.xyz, s.xyz) = (*doubled, *summed);
        }
        is_finite
    }

    /// López and Dahab's ladder.
    fn binary_ladder(&mut self, &[x, y]: &[Slot; 2], bits: &[i16]) -> Raw {
        let (law, f) = (&self.context.law, self.context.law.f);
        let b = Constant::new(&self.context.curve.params.b, |b| f.element(b));
        let ladder = Ladder { field: f, b };
        let recover = |rungs: &Rungs<Slot>, descends: bool| {
            let toward = [x, if descends { f.add(&x, &y) } else { y }];
            let mut point = ladder.recover(&toward, rungs).into();
            law.settle(&mut point);
            point
        };
        let step = |rungs: &mut Rungs<Slot>, bit| {
            if !law.compiled.as_ref().is_some_and(|own| own.step(&x, rungs, bit)) {
                in_place(|rungs| ladder.step(&x, rungs))(rungs, bit);
            }
        };
        recover(&self.climb(&x, bits, step, recover), false)
    }

    /// The ladder on the Montgomery curve that an Edwards curve is equivalent to.
    fn edwards_ladder(&mut self, p: &Raw, bits: &[i16]) -> Raw {
        let (curve, f) = (self.montgomery(), self.context.law.f);
        let [u, v] = curve.image(p);
        let recover = |pair: &Pair, descends: bool| {
            curve.recover(&[u, if descends { f.negate(&v) } else { v }], pair).into()
        };
        let step = in_place(|pair| montgomery_step(&curve, &u, pair));
        recover(&self.climb(&u, bits, step, recover), false)
    }

    /// The U and Z of kP, for a P with this `u` on the curve of RFC 7748 or on its twist. It cannot
    /// be traced.
    pub fn u_times(&mut self, u: &Slot, k: &Uint) -> [Slot; 2] {
        let (mut curve, nothing) = (self.montgomery(), self.context.law.infinity());
        let params = &self.context.curve.params;
        if crate::curves::montgomery::is_isogenous(params) {
            // There (A + 2)/4 is 1 − d.
            let a24 = params.negate(&params.b).wrapping_add(&Uint::ONE);
            curve.a24.element = curve.field.element(&a24);
        }
        let step = in_place(|pair| montgomery_step(&curve, u, pair));
        self.climb(u, &binary(k), step, |_, _| nothing)[0]
    }

    fn montgomery(&self) -> Montgomery<&'a Dynamic<'a>> {
        let field = self.context.law.f;
        let [element, b] = self.context.curve.montgomery.map(|c| field.element(&c));
        // The lab's field multiplies by the element alone.
        Montgomery { field, a24: Small { word: 0, element }, b }
    }

    /// kP and (k + 1)P without their y, for a P with this `x`. `step` doubles the rung that it is
    /// told, and adds both into the other.
    /// For a trace, `recover` gives R from [R, R + P], or if told so from [R, R − P].
    fn climb<R: Copy + From<[Slot; 2]> + Into<[Slot; 2]>>(
        &mut self,
        x: &Slot,
        bits: &[i16],
        step: impl Fn(&mut [R; 2], usize),
        recover: impl Fn(&[R; 2], bool) -> Raw,
    ) -> [R; 2] {
        let f = self.context.law.f;
        let base = self.blinding().map_or([*x, f.one], |z| [f.mul(x, &z), z]);
        let mut rungs = [[base[1], f.zero], base].map(R::from);
        for (position, &bit) in bits.iter().enumerate().rev() {
            let bit = bit as usize;
            self.position = position;
            step(&mut rungs, bit);
            self.record_step(bit, position + 1 == bits.len(), |i| {
                (recover(&[rungs[i], rungs[1 - i]], i == 1), Some(rungs[i].into()))
            });
        }
        rungs
    }

    /// Counts a step that added and doubled at once. For a trace, `show` gives each rung.
    #[inline(always)]
    fn record_step(
        &mut self,
        bit: usize,
        is_first: bool,
        show: impl Fn(usize) -> (Raw, Option<[Slot; 2]>),
    ) {
        let sum = if is_first { Action::Load } else { Action::Add };
        for (action, event, i) in [(sum, Event::Add, 1 - bit), (Action::Double, Event::Double, bit)]
        {
            if action != Action::Load {
                self.context.law.note(event);
            }
            if self.steps.is_some() {
                let (point, x_only) = self.context.within(Purpose::Display, || show(i));
                self.record(action, TARGETS[i], &point, x_only);
            }
        }
    }
}

/// A step for [`Walk::climb`], from one that gives [2R, R + S] from [R, S].
fn in_place<R: Copy>(step: impl Fn(&[R; 2]) -> [R; 2]) -> impl Fn(&mut [R; 2], usize) {
    move |rungs, bit| [rungs[bit], rungs[1 - bit]] = step(&[rungs[bit], rungs[1 - bit]])
}

fn montgomery_step(curve: &Montgomery<&Dynamic>, u: &Slot, pair: &Pair) -> Pair {
    montgomery::step(&curve.field, &curve.a24, u, pair, Choice::from_bit(0))
}
