//! The protocol's numbers and points, as the lab computes with them.

use super::context::Context;
use super::counts::Purpose;
use super::define::Definition;
use super::field::Slot;
use super::law::{Law, Raw};
use crate::curves::{Family, Xy};
use crate::fault::{Fault, Result, require};
use crate::field::{Serial, Uint};
use crate::point::system::Extra;
use crate::protocol::{CurveNumbers, Extras, RawPoint, RawTerm};
use alloc::vec::Vec;

fn integer(bytes: &[u8]) -> Result<Uint> {
    require(bytes.len() <= Uint::BITS / 8, Fault::BadRequest).map(|()| Uint::from_be_bytes(bytes))
}

pub fn number(value: &Uint) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.push_be_bytes(value.bits_vartime().div_ceil(8), &mut bytes);
    bytes
}

pub fn definition(given: &CurveNumbers) -> Result<Definition> {
    let optional = |bytes: &Option<Vec<u8>>| bytes.as_deref().map(integer).transpose();
    Ok(Definition {
        family: given.family,
        modulus: integer(&given.modulus)?,
        a: integer(&given.a)?,
        b: integer(&given.b)?,
        generator: optional(&given.gx)?.zip(optional(&given.gy)?).map(|(x, y)| Xy { x, y }),
        n: optional(&given.n)?,
        h: optional(&given.h)?,
    })
}

impl Context<'_> {
    /// A number below n·h.
    pub fn scalar(&self, bytes: &[u8]) -> Result<Uint> {
        let k = integer(bytes)?;
        require(k.is_below(&self.curve.points).declassify(), Fault::BadRequest).map(|()| k)
    }

    /// A number in the field.
    pub fn coordinate(&self, bytes: &[u8]) -> Result<Uint> {
        let value = integer(bytes)?;
        require(self.curve.is_reduced(&value), Fault::BadRequest).map(|()| value)
    }

    /// A point, which need not be on the curve.
    pub fn point(&self, RawPoint { extras, numbers }: &RawPoint) -> Result<Raw> {
        let at = |i: usize| -> Result<Slot> {
            Ok(self.law.f.element(&self.coordinate(numbers.get(i).ok_or(Fault::BadRequest)?)?))
        };
        let mut point = Raw::new(at(0)?, at(1)?, at(2)?);
        point.extra = match extras {
            Extras::Nothing => Extra::None,
            Extras::Powers => Extra::Powers([at(3)?, at(4)?]),
            Extras::W => Extra::W(at(3)?),
            Extras::T => Extra::T(at(3)?),
            Extras::OrderTwo => Extra::OrderTwo,
            Extras::Cube => Extra::Cube(at(3)?),
        };
        // The identity of an Edwards curve is free to compute with, as infinity is.
        Ok(if self.curve.is_identity(&self.law, &point) { self.law.infinity() } else { point })
    }

    pub fn term(&self, RawTerm { point, scalar }: &RawTerm) -> Result<(Raw, Uint)> {
        Ok((self.point(point)?, self.scalar(scalar)?))
    }

    /// A point of its own law, for an answer.
    pub fn show(&self, p: &Raw) -> RawPoint {
        self.show_in(&self.law, p)
    }

    /// The same for one in the coordinates of `law`.
    pub fn show_in(&self, law: &Law, p: &Raw) -> RawPoint {
        let p = match law.is_infinite(p) && self.curve.params.family == Family::Edwards {
            true => &self.within(Purpose::Display, || law.lift(&[law.f.zero, law.f.one])),
            false => p,
        };
        let (extras, more): (_, &[Slot]) = match &p.extra {
            Extra::None | Extra::Square(_) => (Extras::Nothing, &[]),
            Extra::Powers(powers) => (Extras::Powers, powers),
            Extra::W(w) => (Extras::W, core::slice::from_ref(w)),
            Extra::T(t) => (Extras::T, core::slice::from_ref(t)),
            Extra::OrderTwo => (Extras::OrderTwo, &[]),
            Extra::Cube(cube) => (Extras::Cube, core::slice::from_ref(cube)),
        };
        let numbers =
            [p.x, p.y, p.z].iter().chain(more).map(|c| number(&law.f.integer(c))).collect();
        RawPoint { extras, numbers }
    }
}
