//! The group law in any coordinate system, with all its special cases.

use super::compiled::Compiled;
use super::counts::{Event, Tally};
use super::field::{Dynamic, Slot};
use crate::curves::Xy;
use crate::field::{Field, Serial, Uint, invert_each_vartime};
use crate::point::Affine;
use crate::point::system::{self, Extra, System, Weights};
use alloc::{boxed::Box, vec::Vec};

/// A point of the lab.
pub type Raw = system::Raw<Slot>;

/// A coordinate system whose operations take any points.
///
/// Infinity has exactly the bytes of zero as its Z, and a *unit* exactly those of one, so telling
/// them costs nothing. On an Edwards curve infinity is a second form of the identity, which is free
/// to add to.
pub struct Law<'a> {
    pub f: &'a Dynamic<'a>,
    pub system: Box<dyn System<&'a Dynamic<'a>> + 'a>,
    /// The same formulas compiled for the field, which are tried first.
    pub compiled: Option<Box<dyn Compiled>>,
    /// Where point operations are counted, if anywhere.
    pub tally: Option<&'a Tally>,
}

impl Law<'_> {
    pub fn note(&self, event: Event) {
        if let Some(tally) = self.tally {
            tally.note(event);
        }
    }

    pub fn infinity(&self) -> Raw {
        Raw::new(self.f.one(), self.f.one(), self.f.zero())
    }

    pub fn is_infinite(&self, p: &Raw) -> bool {
        p.z.is(&self.f.zero)
    }

    pub fn is_unit(&self, p: &Raw) -> bool {
        p.z.is(&self.f.one) && !matches!(&p.extra, Extra::Cube(cube) if !cube.is(&self.f.one))
    }

    /// Gives a formula's result with Z = 0 the one form of infinity.
    pub fn settle(&self, p: &mut Raw) {
        if self.f.vanishes(&p.z) {
            *p = self.infinity();
        }
    }

    /// P ← 2P.
    pub fn double(&self, p: &mut Raw) {
        if !self.is_infinite(p) && !self.double_compiled(p, 1) {
            self.note(Event::Double);
            *p = self.system.double(p);
            self.settle(p);
        }
    }

    /// P ← 2^count·P, if compiled formulas do that in one call. Says whether they did.
    pub fn double_compiled(&self, p: &mut Raw, count: usize) -> bool {
        self.compiled.as_ref().is_some_and(|own| own.double(p, count))
    }

    /// P ← P + Q, by the cheaper formula if either is a unit.
    pub fn add(&self, p: &mut Raw, q: &Raw) {
        if !self.is_infinite(p) && !self.is_infinite(q) {
            self.note(Event::Add);
        }
        self.add_unnoted(p, q);
    }

    /// P ← P + count·Q, if compiled formulas do those additions in one call. Says whether they did.
    pub fn add_compiled(&self, p: &mut Raw, q: &Raw, count: usize) -> bool {
        let compiled = self.compiled.as_ref().filter(|_| !self.is_infinite(q) && !self.is_unit(p));
        compiled.is_some_and(|own| own.add(p, q, self.is_unit(q), count))
    }

    fn add_unnoted(&self, p: &mut Raw, q: &Raw) {
        if self.is_infinite(p) {
            *p = *q;
        } else if !self.is_infinite(q) {
            let units = (self.is_unit(p), self.is_unit(q));
            let compiled = self.compiled.as_ref().filter(|_| units != (true, false));
            if compiled.is_some_and(|own| own.add(p, q, units.1, 1)) {
                return;
            }
            *p = match units {
                (_, true) => self.system.add_unit(p, q),
                (true, _) => self.system.add_unit(q, p),
                _ => self.system.add(p, q),
            };
            if self.f.vanishes(&p.z) {
                let were_equal = self.f.vanishes(&p.x) && self.f.vanishes(&p.y);
                if were_equal {
                    *p = self.system.double(q);
                }
                self.settle(p);
            }
        }
    }

    /// P ← 3P.
    pub fn triple(&self, p: &mut Raw) {
        if self.is_infinite(p) {
            return;
        }
        self.note(Event::Triple);
        if let Some(tripled) = self.system.triple(p) {
            *p = tripled;
            return self.settle(p);
        }
        let mut doubled = self.system.double(p);
        self.settle(&mut doubled);
        self.add_unnoted(p, &doubled);
    }

    /// P ← τP = (x², y²), on a Koblitz curve.
    pub fn frobenius(&self, p: &mut Raw) {
        if self.is_infinite(p) {
            return;
        }
        self.note(Event::Frobenius);
        if !self.is_unit(p) {
            p.xyz.z = self.f.square(&p.z);
        }
        p.xyz.x = self.f.square(&p.x);
        p.xyz.y = self.f.square(&p.y);
        if let Extra::T(_) = p.extra {
            p.extra = Extra::None;
        }
    }

    /// P ← −P.
    pub fn negate(&self, p: &mut Raw) {
        if !self.is_infinite(p) && !self.compiled.as_ref().is_some_and(|own| own.negate(p)) {
            *p = self.system.negate(p);
        }
    }

    pub fn negated(&self, p: &Raw) -> Raw {
        let mut negated = *p;
        self.negate(&mut negated);
        negated
    }

    /// kP, bit by bit from the top.
    pub fn times(&self, p: &Raw, k: &Uint) -> Raw {
        let mut product = self.infinity();
        for bit in (0..k.bits_vartime()).rev() {
            self.double(&mut product);
            if k.window(bit, 1) == 1 {
                self.add(&mut product, p);
            }
        }
        product
    }

    /// Makes each finite point a unit, at one inversion for all.
    pub fn normalize(&self, points: &mut [Raw]) {
        let is_scaled = |p: &Raw| !self.is_infinite(p) && !self.is_unit(p);
        let scaled = points.iter().filter(|p| is_scaled(p));
        let mut inverses: Vec<Slot> = scaled.map(|p| self.system.denominator(p)).collect();
        invert_each_vartime(&self.f, &mut inverses);
        for (p, inverse) in points.iter_mut().filter(|p| is_scaled(p)).zip(&inverses) {
            *p = self.system.unit(&self.system.unscale(p, inverse));
        }
    }

    /// The point (x, y).
    pub fn lift(&self, xy: &Affine<Slot>) -> Raw {
        self.system.unit(&self.system.encode(xy))
    }

    /// The (x, y) of P; `None` at infinity.
    pub fn lower(&self, p: &Raw) -> Option<Affine<Slot>> {
        (!self.is_infinite(p)).then(|| match self.is_unit(p) {
            true => self.system.decode(&[p.x, p.y]),
            false => self.system.lower(p),
        })
    }

    /// [`Law::lift`] from reduced integers.
    pub fn read(&self, point: &Xy) -> Raw {
        self.lift(&self.f.elements(point))
    }

    /// [`Law::lower`] to integers.
    pub fn write(&self, p: &Raw) -> Option<Xy> {
        let [x, y] = self.lower(p)?.map(|c| self.f.integer(&c));
        Some(Xy { x, y })
    }

    /// P in the coordinates of `target`, with no inversion unless one of the two is affine.
    pub fn convert(&self, p: &Raw, target: &Self) -> Raw {
        let is_affine = |law: &Self| law.system.weights() == Weights::Affine;
        if self.is_infinite(p) || is_affine(self) || is_affine(target) {
            return self.lower(p).map_or(*p, |xy| target.lift(&xy));
        }
        target.system.import(&self.system.export(p))
    }
}
