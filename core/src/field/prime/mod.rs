//! Prime fields.

pub mod digits;
mod divstep;
pub mod fermat;
mod fixed;
mod modulus;
mod power;
pub mod reduction;
mod saturated;
mod unsaturated;
mod words;

#[cfg(test)]
pub(crate) mod laws;

pub use fixed::Prime;
pub use modulus::{AnyPrime, Modulus, neg_inverse, power_of_two};
pub use power::{SquareRoots, power};
pub use saturated::Saturated;
pub use unsaturated::Unsaturated;
pub use words::{Portable, Words};

use super::Field;

/// A field of odd characteristic.
///
/// # Loose elements
///
/// A representation with spare bits can skip the reduction of a sum. [`PrimeField::add_loose`] and
/// [`PrimeField::sub_loose`] allow it to: their result is *loose*, and that of every other
/// arithmetic operation is *settled*. The one rule is that these two and [`PrimeField::half`] take
/// settled operands only. Debug builds check it.
pub trait PrimeField: Field {
    /// a/2, for a settled a.
    fn half(&self, a: &Self::Element) -> Self::Element;

    /// a + b, loose, for settled a and b.
    #[inline(always)]
    fn add_loose(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.add(a, b)
    }

    /// a − b, loose, for settled a and b.
    #[inline(always)]
    fn sub_loose(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.sub(a, b)
    }
}
