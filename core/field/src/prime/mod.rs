//! Prime fields.

pub mod digits;
mod divstep;
pub mod fermat;
mod fixed;
mod folded;
mod golden;
mod modulus;
mod power;
pub mod reduction;
mod roots;
mod saturated;
mod unsaturated;
mod words;

#[cfg(any(test, feature = "testing"))]
#[allow(missing_docs)]
pub mod laws;

pub use fixed::{Prime, invert_lanes};
pub use folded::Folded;
pub use golden::Golden;
pub use modulus::{AnyPrime, Modulus, neg_inverse, power_of_two};
pub use power::power;
pub use roots::SquareRoots;
pub use saturated::Saturated;
pub use unsaturated::Unsaturated;
#[cfg(feature = "testing")]
pub use unsaturated::twin;
pub use words::{Portable, Words};

use super::{Factors, Field};

/// A constant that fits a word, in both the forms that a field may want.
pub struct Small<E> {
    /// As an integer.
    pub word: u32,
    /// As an element.
    pub element: E,
}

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

    /// a·b, and a loose sum + k·c for a settled sum. A field in which a row of a product is quicker
    /// than half a pair has its own way.
    #[inline(always)]
    fn mul_and_add_multiple(
        &self,
        factors: Factors<Self>,
        sum: &Self::Element,
        k: &Small<Self::Element>,
        c: &Self::Element,
    ) -> [Self::Element; 2] {
        let [product, multiple] = self.mul_pair(factors, [&k.element, c]);
        [product, self.add_loose(sum, &multiple)]
    }
}
