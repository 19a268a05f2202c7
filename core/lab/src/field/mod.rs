//! A field chosen at run time, so that each formula is compiled once for the whole lab.

mod arithmetic;
mod comb;
mod counting;
mod direct;
mod kernel;
mod king;
mod polynomials;
mod ring;
mod tuned;

pub use comb::TABLE_WIDTH;
pub use counting::Counting;
pub use direct::Direct;
pub use kernel::{AnyField, Slot};
pub use ring::Ring;
pub use tuned::p256_variant;

use crate::curves::{Family, Params, Xy};
use crate::field::binary::BinaryField;
use crate::field::prime::{Modulus, PrimeField, fermat};
use crate::field::{Choice, Field, Serial, Uint};
use crate::protocol::{FieldKernel, Inversion, Method, Reduction, Squaring};
use alloc::{boxed::Box, vec, vec::Vec};
use kernel::AnyPrimeField;

/// A field as the portable code knows it: by its modulus alone.
pub enum Ground {
    Prime(Box<Modulus>),
    Binary(Ring),
}

impl Ground {
    pub fn new(params: &Params) -> Self {
        match params.family {
            Family::Binary => Self::Binary(Ring::new(&params.modulus)),
            _ => Self::Prime(Box::new(Modulus::new(&params.modulus))),
        }
    }

    /// The number of its elements, which bounds them as integers.
    pub fn size(&self) -> Uint {
        match self {
            Self::Prime(modulus) => *modulus.value(),
            Self::Binary(ring) => {
                let mut size = Uint::ZERO;
                size.insert(ring.degree, 1);
                size
            }
        }
    }

    /// The portable kernel.
    pub fn portable(&self) -> Box<dyn AnyField + '_> {
        match self {
            Self::Prime(modulus) => Box::new(kernel::Prime(modulus.field())),
            Self::Binary(ring) => polynomials::portable(ring),
        }
    }

    /// The kernel that `method` asks for, if there is one, and the names that a backend reports
    /// for it. `named` is the curve's place among the named ones.
    pub fn kernel(
        &self,
        named: Option<usize>,
        method: &Method,
    ) -> Option<(Box<dyn AnyField + '_>, Vec<&'static str>)> {
        match (method.field, self, named) {
            _ if method.reduction != Reduction::Own => p256_variant(named?, method, tuned::Erase),
            (FieldKernel::Tuned, _, Some(index)) => tuned::kernel(index),
            (FieldKernel::Tuned | FieldKernel::Portable, ..) => {
                Some((self.portable(), vec!["portable"]))
            }
            (_, Self::Binary(ring), _) => {
                Some((polynomials::with_tables(ring, method), vec!["lookup-table"]))
            }
            _ => None,
        }
    }
}

/// A kernel as a [`Field`]. A reference to it is the one field type of the lab.
pub struct Dynamic<'a> {
    pub kernel: &'a dyn AnyField,
    pub prime: Option<&'a dyn AnyPrimeField>,
    pub zero: Slot,
    pub one: Slot,
    /// The prime, or the polynomial.
    modulus: &'a Uint,
    squaring: Squaring,
    inversion: Inversion,
}

impl<'a> Dynamic<'a> {
    /// The field with `kernel`'s own squaring and inversion.
    pub fn new(kernel: &'a dyn AnyField, modulus: &'a Uint) -> Self {
        Self {
            kernel,
            prime: kernel.prime(),
            zero: kernel.element(&Uint::ZERO),
            one: kernel.element(&Uint::ONE),
            modulus,
            squaring: Squaring::Dedicated,
            inversion: Inversion::Gcd,
        }
    }

    /// The same with the squaring and the inversion of `method`.
    pub fn with(self, method: &Method) -> Self {
        Self { squaring: method.squaring, inversion: method.inversion, ..self }
    }

    /// Whether a = 0.
    #[inline(always)]
    pub fn vanishes(&self, a: &Slot) -> bool {
        self.kernel.is_zero(a)
    }

    /// The reduced coordinates of a point as elements.
    pub fn elements(&self, point: &Xy) -> [Slot; 2] {
        [self.kernel.element(&point.x), self.kernel.element(&point.y)]
    }
}

/// Methods of a field that call the kernel's of the same name.
macro_rules! forward {
    ($($name:ident),+) => {$(
        #[inline(always)]
        fn $name(&self, a: &Slot, b: &Slot) -> Slot {
            self.kernel.$name(a, b)
        }
    )+};
}

impl Field for &Dynamic<'_> {
    type Element = Slot;
    type Mask = Choice;

    forward!(add, sub, mul);

    fn zero(&self) -> Slot {
        self.zero
    }

    fn one(&self) -> Slot {
        self.one
    }

    #[inline(always)]
    fn square(&self, a: &Slot) -> Slot {
        match self.squaring {
            Squaring::Product => self.kernel.mul(a, a),
            _ => self.kernel.square(a),
        }
    }

    fn invert(&self, a: &Slot) -> Slot {
        match self.inversion {
            Inversion::Gcd => self.kernel.invert(a),
            Inversion::Fermat => fermat::invert(self, a, self.modulus),
            Inversion::Chain => fermat::p256_invert(self, a),
        }
    }

    fn is_zero(&self, a: &Slot) -> Choice {
        Choice::from_bit(self.vanishes(a).into())
    }

    fn select(&self, mask: Choice, yes: &Slot, no: &Slot) -> Slot {
        if mask.declassify() { *yes } else { *no }
    }
}

impl Serial for &Dynamic<'_> {
    fn element(&self, value: &Uint) -> Slot {
        self.kernel.element(value)
    }

    fn integer(&self, a: &Slot) -> Uint {
        self.kernel.integer(a)
    }
}

/// Only the formulas of a prime curve call these, and its kernel is a prime one.
impl PrimeField for &Dynamic<'_> {
    fn half(&self, a: &Slot) -> Slot {
        self.prime.expect("a prime field").half(a)
    }

    fn add_loose(&self, a: &Slot, b: &Slot) -> Slot {
        self.prime.expect("a prime field").add_loose(a, b)
    }

    fn sub_loose(&self, a: &Slot, b: &Slot) -> Slot {
        self.prime.expect("a prime field").sub_loose(a, b)
    }
}

impl BinaryField for &Dynamic<'_> {
    fn degree(&self) -> usize {
        self.modulus.bits_vartime() - 1
    }
}
