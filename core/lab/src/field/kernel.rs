//! The one interface behind which every field of the lab hides its type.

use crate::field::{Serial, Uint, binary::BinaryField, prime::PrimeField, unroll::unroll};
use alloc::vec::Vec;
use bytemuck::{Pod, Zeroable};

/// Room for an element of any field: the kernel's own representation, and zeros after it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Slot(pub Uint);

impl Slot {
    #[inline(always)]
    pub fn of<E: Pod>(element: E) -> Self {
        let mut slot = Self::zeroed();
        slot.set(&element);
        slot
    }

    #[inline(always)]
    pub fn get<E: Pod>(&self) -> &E {
        assert!(size_of::<E>() <= size_of::<Self>() && align_of::<E>() <= align_of::<Self>());
        bytemuck::from_bytes(&bytemuck::bytes_of(self)[..size_of::<E>()])
    }

    /// Puts an element in place of another of its field.
    #[inline(always)]
    pub fn set<E: Pod>(&mut self, element: &E) {
        bytemuck::bytes_of_mut(self)[..size_of::<E>()].copy_from_slice(bytemuck::bytes_of(element));
    }

    /// Whether both hold the same bytes, which equal elements need not.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        const WORDS: usize = Uint::WORDS;
        let mut is_same = true;
        unroll!(for i in 0..WORDS {
            is_same = is_same && self.0.0[i] == other.0.0[i]
        });
        is_same
    }
}

/// Field arithmetic on slots. The operations mean what they do in [`Serial`] and [`PrimeField`].
pub trait AnyField {
    fn element(&self, value: &Uint) -> Slot;
    fn integer(&self, a: &Slot) -> Uint;
    fn is_zero(&self, a: &Slot) -> bool;
    fn add(&self, a: &Slot, b: &Slot) -> Slot;
    fn mul(&self, a: &Slot, b: &Slot) -> Slot;
    fn square(&self, a: &Slot) -> Slot;
    fn invert(&self, a: &Slot) -> Slot;

    /// The default suits characteristic 2.
    fn sub(&self, a: &Slot, b: &Slot) -> Slot {
        self.add(a, b)
    }

    /// What a prime field has besides.
    fn prime(&self) -> Option<&dyn AnyPrimeField> {
        None
    }

    /// What a tuned binary field has besides.
    fn traces(&self) -> Option<&dyn TraceKernel> {
        None
    }

    /// Whether the product a·b would now build a lookup table.
    fn needs_table(&self, _a: &Slot, _b: &Slot) -> bool {
        false
    }

    /// Builds a lookup table of `width` bits that lasts for the request, and says whether it did.
    fn keep_table(&self, _factor: &Slot, _width: usize) -> bool {
        false
    }
}

/// The operations that only a prime field has.
pub trait AnyPrimeField {
    fn add_loose(&self, a: &Slot, b: &Slot) -> Slot;
    fn sub_loose(&self, a: &Slot, b: &Slot) -> Slot;
    fn half(&self, a: &Slot) -> Slot;
    /// Appends an entry to a table that has no padding.
    fn pack(&self, entry: [&Slot; 2], table: &mut Vec<u64>);
    /// [`Serial::scan`] on whole entries of such a table.
    fn scan(&self, row: &[u64], index: u32) -> [Slot; 2];
}

/// The linear maps of [`BinaryField`], which a tuned field computes without squaring.
pub trait TraceKernel {
    fn trace(&self, a: &Slot) -> bool;
    fn half_trace(&self, a: &Slot) -> Slot;
}

/// A prime field as a kernel.
pub struct Prime<F>(pub F);

/// A tuned binary field as a kernel.
pub struct Binary<F>(pub F);

/// Methods from slots to a slot, each of which calls the field's method of the same name.
macro_rules! forward {
    ($($name:ident($($operand:ident),+)),+) => {$(
        fn $name(&self, $($operand: &Slot),+) -> Slot {
            self.0.enter(#[inline(always)] || Slot::of(self.0.$name($($operand.get()),+)))
        }
    )+};
}

/// The methods of [`AnyField`] that every [`Serial`] field has.
macro_rules! forward_serial {
    () => {
        forward!(mul(a, b), square(a));

        fn element(&self, value: &Uint) -> Slot {
            Slot::of(self.0.element(value))
        }

        fn integer(&self, a: &Slot) -> Uint {
            self.0.integer(a.get())
        }

        fn is_zero(&self, a: &Slot) -> bool {
            self.0.is_zero(a.get()).declassify()
        }

        fn add(&self, a: &Slot, b: &Slot) -> Slot {
            Slot::of(self.0.add(a.get(), b.get()))
        }

        fn sub(&self, a: &Slot, b: &Slot) -> Slot {
            Slot::of(self.0.sub(a.get(), b.get()))
        }

        fn invert(&self, a: &Slot) -> Slot {
            Slot::of(self.0.invert_vartime(a.get()))
        }
    };
}

impl<F: Serial + PrimeField> AnyField for Prime<F> {
    forward_serial!();

    fn prime(&self) -> Option<&dyn AnyPrimeField> {
        Some(self)
    }
}

impl<F: Serial + PrimeField> AnyPrimeField for Prime<F> {
    forward!(add_loose(a, b), sub_loose(a, b), half(a));

    fn pack(&self, entry: [&Slot; 2], table: &mut Vec<u64>) {
        let entry: [F::Element; 2] = entry.map(|slot| *slot.get());
        let (words, _) = bytemuck::bytes_of(&entry).as_chunks();
        table.extend(words.iter().map(|word| u64::from_ne_bytes(*word)));
    }

    fn scan(&self, row: &[u64], index: u32) -> [Slot; 2] {
        const { assert!(align_of::<F::Element>() <= 8 && size_of::<F::Element>().is_multiple_of(4)) };
        self.0.scan(bytemuck::cast_slice(row), index).map(Slot::of)
    }
}

impl<F: Serial + BinaryField> AnyField for Binary<F> {
    forward_serial!();

    fn traces(&self) -> Option<&dyn TraceKernel> {
        Some(self)
    }
}

impl<F: Serial + BinaryField> TraceKernel for Binary<F> {
    fn trace(&self, a: &Slot) -> bool {
        self.0.trace(a.get()).declassify()
    }

    fn half_trace(&self, a: &Slot) -> Slot {
        Slot::of(self.0.half_trace(a.get()))
    }
}
