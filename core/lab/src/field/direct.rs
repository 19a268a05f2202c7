//! A tuned field with no more to offer than it has behind the lab's function pointers.

use crate::field::{Choice, Field, Serial, Uint, binary::BinaryField, prime::PrimeField};

/// A field whose operations are called directly, and one at a time. It hides the kernel's pairs of
/// products, which would favour the formulas that were written for them.
#[derive(Clone, Copy)]
pub struct Direct<F> {
    pub inner: F,
    /// Whether a square is computed as a product.
    pub squares_by_product: bool,
}

/// Methods from elements to an element, each of which calls the inner field's of the same name.
macro_rules! forward {
    ($($name:ident($($operand:ident),*)),+) => {$(
        #[inline(always)]
        fn $name(&self, $($operand: &F::Element),*) -> F::Element {
            self.inner.$name($($operand),*)
        }
    )+};
}

impl<F: Serial> Direct<F> {
    #[inline(never)]
    fn dedicated_square(&self, a: &F::Element) -> F::Element {
        self.inner.enter(
            #[inline(always)]
            || self.inner.square(a),
        )
    }
}

impl<F: Serial> Field for Direct<F> {
    type Element = F::Element;
    type Mask = Choice;

    forward!(zero(), one(), add(a, b), sub(a, b));

    #[inline(never)]
    fn mul(&self, a: &F::Element, b: &F::Element) -> F::Element {
        self.inner.enter(
            #[inline(always)]
            || self.inner.mul(a, b),
        )
    }

    #[inline(always)]
    fn square(&self, a: &F::Element) -> F::Element {
        if self.squares_by_product { self.mul(a, a) } else { self.dedicated_square(a) }
    }

    fn invert(&self, a: &F::Element) -> F::Element {
        self.inner.invert_vartime(a)
    }

    #[inline(always)]
    fn is_zero(&self, a: &F::Element) -> Choice {
        self.inner.is_zero(a)
    }

    fn select(&self, mask: Choice, yes: &F::Element, no: &F::Element) -> F::Element {
        self.inner.select(mask, yes, no)
    }
}

impl<F: Serial> Serial for Direct<F> {
    fn element(&self, value: &Uint) -> F::Element {
        self.inner.element(value)
    }

    fn integer(&self, a: &F::Element) -> Uint {
        self.inner.integer(a)
    }
}

impl<F: Serial + PrimeField> PrimeField for Direct<F> {
    forward!(half(a), add_loose(a, b), sub_loose(a, b));
}

impl<F: Serial + BinaryField> BinaryField for Direct<F> {
    fn degree(&self) -> usize {
        self.inner.degree()
    }
}
