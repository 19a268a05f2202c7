//! Maps from a field to a curve, in constant time, by which a message is hashed to a group: RFC 9380.

mod elligator;
pub mod suites;
mod swu;
#[cfg(test)]
mod tests;

pub use elligator::Elligator;
pub use suites::{Mapping, Suite};
pub use swu::Swu;

use crate::field::{Choice, Serial, Uint, prime::SquareRoots};
use crate::point::Coordinates;
use alloc::vec::Vec;

/// A map to points of the type `P`.
pub trait Map<P> {
    /// The suite that it belongs to.
    fn suite(&self) -> &'static Suite;
    /// The point for each [`Suite::length`] bytes of `uniform`. They may be of any order.
    fn points(&self, uniform: &[u8]) -> Vec<P>;
}

/// The sum of those points.
pub fn sum<C: Coordinates>(c: &C, map: &dyn Map<C::Point>, uniform: &[u8]) -> C::Point {
    let points = map.points(uniform).into_iter();
    points.reduce(|sum, point| c.add(&sum, &point)).unwrap_or_else(|| c.infinity())
}

/// Whether a ratio is a square, and what [`SquareRoots::sqrt_ratio`] gives for its root.
pub(crate) type Root<E> = (Choice, E);

/// A map in two steps, for each `length` bytes of `uniform`: `start` gives a ratio and what to keep,
/// and `finish` gets the ratio's root. The roots take nearly all the time, so two go side by side.
pub(crate) fn around_roots<F: Serial, Kept, P>(
    (f, roots): (&F, &SquareRoots<F::Element>),
    (uniform, length): (&[u8], usize),
    start: impl Fn(&[u8]) -> ([F::Element; 2], Kept),
    finish: impl Fn(Kept, Root<F::Element>) -> P,
) -> Vec<P> {
    let (ratios, kept): (Vec<_>, Vec<_>) = uniform.chunks_exact(length).map(start).unzip();
    let found = match ratios[..] {
        [first, second] => roots.sqrt_ratio_pair(f, &[first, second]).to_vec(),
        _ => ratios.iter().map(|[u, v]| roots.sqrt_ratio(f, u, v)).collect(),
    };
    kept.into_iter().zip(found).map(|(kept, root)| finish(kept, root)).collect()
}

/// A field with what both of RFC 9380's maps need of it.
struct Ground<F: Serial> {
    field: F,
    roots: SquareRoots<F::Element>,
    /// The suite's non-square Z.
    z: F::Element,
    /// The square root of Z over the non-square of `roots`.
    correction: F::Element,
}

impl<F: Serial> Ground<F> {
    fn new(field: F, p: &Uint, z: i8) -> Self {
        let (roots, size) =
            (SquareRoots::new(&field, p), field.element(&Uint::from_word(z.unsigned_abs().into())));
        let z = if z < 0 { field.negate(&size) } else { size };
        Self { correction: roots.sqrt_ratio(&field, &z, roots.non_square()).1, field, roots, z }
    }

    /// A big-endian number modulo p. Each half of its bytes is shorter than p.
    fn element(&self, bytes: &[u8]) -> F::Element {
        let (f, (high, low), mut shift) =
            (&self.field, bytes.split_at(bytes.len() / 2), Uint::ZERO);
        shift.insert(8 * low.len(), 1);
        let [high, low, shift] =
            [Uint::from_be_bytes(high), Uint::from_be_bytes(low), shift].map(|n| f.element(&n));
        f.add(&f.mul(&high, &shift), &low)
    }

    /// The root of a ratio that is a square, or else `factor` times a root of Z times the ratio.
    fn corrected(&self, (is_square, root): &Root<F::Element>, factor: &F::Element) -> F::Element {
        let f = &self.field;
        f.select(*is_square, root, &f.mul(&f.mul(root, &self.correction), factor))
    }
}

/// Whether an element's reduced integer is odd, which RFC 9380 and RFC 9496 take for its sign.
pub(crate) fn is_odd<F: Serial>(f: &F, a: &F::Element) -> F::Mask {
    f.integer(a).bit(0)
}

/// The one of ±a that is odd if `odd` is true, else the other. Zero stays zero.
pub(crate) fn with_parity<F: Serial>(f: &F, a: &F::Element, odd: F::Mask) -> F::Element {
    f.select(is_odd(f, a) ^ odd, &f.negate(a), a)
}
