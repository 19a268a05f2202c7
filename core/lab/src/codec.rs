//! Numbers and points in requests and answers.
//!
//! ```text
//! number = length bytes     the length in one byte, at most 80; then big-endian
//! point  = kind number*     X, Y, Z, then what the kind adds: nothing (0), Z² and Z³ (1), W (2),
//!                           T (3), nothing and the mark of order 2 (4), or Z³ after a Z² (5)
//! ```

use super::context::Context;
use super::counts::{Counts, Purpose};
use super::define::Definition;
use super::field::Slot;
use super::law::{Law, Raw};
use crate::curves::{Family, Xy};
use crate::field::{Serial, Uint};
use crate::numbered::Numbered;
use crate::point::system::Extra;
use alloc::vec::Vec;

/// The byte in place of a number of a curve that is to be found.
pub const LEFT_OUT: u8 = 255;

/// The bytes of a request that are still to be read. Each method gives `None` for bad ones.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn array<const N: usize>(&mut self) -> Option<&'a [u8; N]> {
        let array;
        (array, self.0) = self.0.split_first_chunk()?;
        Some(array)
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.array().map(|&[byte]| byte)
    }

    pub fn number(&mut self) -> Option<Uint> {
        let length = Some(self.byte()?.into()).filter(|&length| length <= Uint::BITS / 8)?;
        let bytes;
        (bytes, self.0) = self.0.split_at_checked(length)?;
        Some(Uint::from_be_bytes(bytes))
    }

    /// The numbers of a custom curve of the family with this number.
    pub fn definition(&mut self, family: u8) -> Option<Definition> {
        let family = Family::numbered(family)?;
        let [modulus, a, b] = [self.number()?, self.number()?, self.number()?];
        let [x, y, n, h] = [self.optional()?, self.optional()?, self.optional()?, self.optional()?];
        let generator = x.zip(y).map(|(x, y)| Xy { x, y });
        Some(Definition { family, modulus, a, b, generator, n, h })
    }

    fn optional(&mut self) -> Option<Option<Uint>> {
        match self.0 {
            [LEFT_OUT, ..] => self.byte().map(|_| None),
            _ => self.number().map(Some),
        }
    }

    /// A number below n·h.
    pub fn scalar(&mut self, context: &Context) -> Option<Uint> {
        self.number().filter(|k| k.is_below(&context.curve.points).declassify())
    }

    fn element(&mut self, context: &Context) -> Option<Slot> {
        let value = self.number().filter(|value| context.curve.is_reduced(value))?;
        Some(context.law.f.element(&value))
    }

    /// A point, which need not be on the curve.
    pub fn point(&mut self, context: &Context) -> Option<Raw> {
        let kind = self.byte()?;
        let mut next = || self.element(context);
        let mut point = Raw::new(next()?, next()?, next()?);
        point.extra = match kind {
            0 => Extra::None,
            1 => Extra::Powers([next()?, next()?]),
            2 => Extra::W(next()?),
            3 => Extra::T(next()?),
            4 => Extra::OrderTwo,
            5 => Extra::Cube(next()?),
            _ => return None,
        };
        // The identity of an Edwards curve is free to compute with, as infinity is.
        if context.curve.is_identity(&context.law, &point) {
            point = context.law.infinity();
        }
        Some(point)
    }
}

pub fn push_number(value: &Uint, out: &mut Vec<u8>) {
    let length = value.bits_vartime().div_ceil(8);
    out.push(length as u8);
    value.push_be_bytes(length, out);
}

/// Appends a point that is in the coordinates of `law`.
pub fn push_point(context: &Context, law: &Law, p: &Raw, out: &mut Vec<u8>) {
    let p = match law.is_infinite(p) && context.curve.params.family == Family::Edwards {
        true => &context.within(Purpose::Display, || law.lift(&[law.f.zero, law.f.one])),
        false => p,
    };
    let (kind, extra): (u8, &[Slot]) = match &p.extra {
        Extra::None | Extra::Square(_) => (0, &[]),
        Extra::Powers(powers) => (1, powers),
        Extra::W(w) => (2, core::slice::from_ref(w)),
        Extra::T(t) => (3, core::slice::from_ref(t)),
        Extra::OrderTwo => (4, &[]),
        Extra::Cube(cube) => (5, core::slice::from_ref(cube)),
    };
    out.push(kind);
    for coordinate in [p.x, p.y, p.z].iter().chain(extra) {
        push_number(&law.f.integer(coordinate), out);
    }
}

/// Appends each count in four bytes, low byte first.
pub fn push_counts(counts: &Counts, out: &mut Vec<u8>) {
    out.extend(counts.iter().flat_map(|count| count.to_le_bytes()));
}
