//! Maps from a field to a curve, in constant time, by which a message is hashed to a group: RFC 9380.

mod elligator;
pub mod suites;
mod swu;
#[cfg(test)]
mod tests;

pub use elligator::Elligator;
pub use suites::{Mapping, Suite};
pub use swu::Swu;

use crate::field::{Serial, Uint, prime::SquareRoots};
use crate::point::Coordinates;

/// A map to points of the type `P`.
pub trait Map<P> {
    /// The suite that it belongs to.
    fn suite(&self) -> &'static Suite;
    /// The point for [`Suite::length`] uniform bytes. It may be of any order.
    fn point(&self, uniform: &[u8]) -> P;
}

/// The sum of the points for each part of `uniform`.
pub fn sum<C: Coordinates>(c: &C, map: &dyn Map<C::Point>, uniform: &[u8]) -> C::Point {
    let points = uniform.chunks_exact(map.suite().length).map(|part| map.point(part));
    points.reduce(|sum, point| c.add(&sum, &point)).unwrap_or_else(|| c.infinity())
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

    /// Whether u/v is a square, and a root of it if so, or else `factor` times a root of Z·u/v.
    fn root(&self, [u, v]: [&F::Element; 2], factor: &F::Element) -> (F::Mask, F::Element) {
        let (f, (is_square, root)) = (&self.field, self.roots.sqrt_ratio(&self.field, u, v));
        (is_square, f.select(is_square, &root, &f.mul(&f.mul(&root, &self.correction), factor)))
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
