//! What sets one binary field of the lab apart from another.

use crate::field::Uint;

/// Products and squares of reduced polynomials.
pub trait Arithmetic {
    fn mul(&mut self, a: &Uint, b: &Uint) -> Uint;
    fn square(&self, a: &Uint) -> Uint;
    fn square_even_odd(&self, a: &Uint) -> Uint;
    /// Whether a product with `factor` would build no table.
    fn has_table(&self, factor: &Uint) -> bool;
    /// [`AnyField::keep_table`](super::kernel::AnyField::keep_table).
    fn keep_table(&mut self, factor: &Uint, width: usize) -> bool;
}
