//! Finite fields, and the traits that every formula is written against.
//!
//! A field is a value. On the tuned path it has no size and its type fixes the modulus and the
//! kernel; in the lab it carries them.

#![cfg_attr(not(any(test, feature = "testing")), no_std)]
#![deny(unsafe_code)]

extern crate alloc;
#[cfg(simd128_kernels)]
extern crate curvecraft_simd as _;

use crate as field;

#[allow(unsafe_code)]
pub mod arch;
pub mod binary;
mod choice;
pub mod prime;
#[cfg(any(test, feature = "testing"))]
#[allow(missing_docs)]
pub mod testing;
pub mod uint;
pub mod unroll;

pub use choice::{Choice, Mask};
pub use uint::Uint;

use alloc::vec::Vec;
use bytemuck::Pod;

/// Arithmetic on one element, or on several side by side in vector lanes.
pub trait Field: Clone {
    /// An element in the field's own representation, which need not be unique.
    type Element: Copy;
    /// A truth value for each lane.
    type Mask: Mask;

    /// Zero.
    fn zero(&self) -> Self::Element;
    /// One.
    fn one(&self) -> Self::Element;
    /// a + b.
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    /// a − b.
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    /// a·b.
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    /// a².
    fn square(&self, a: &Self::Element) -> Self::Element;
    /// 1/a, and zero for zero.
    fn invert(&self, a: &Self::Element) -> Self::Element;
    /// Whether a = 0.
    fn is_zero(&self, a: &Self::Element) -> Self::Mask;
    /// `yes` where `mask` is true, else `no`.
    fn select(&self, mask: Self::Mask, yes: &Self::Element, no: &Self::Element) -> Self::Element;

    /// −a.
    #[inline(always)]
    fn negate(&self, a: &Self::Element) -> Self::Element {
        self.sub(&self.zero(), a)
    }

    /// Whether a = b.
    #[inline(always)]
    fn equal(&self, a: &Self::Element, b: &Self::Element) -> Self::Mask {
        self.is_zero(&self.sub(a, b))
    }

    /// 1/a for a public a, and zero for zero.
    fn invert_vartime(&self, a: &Self::Element) -> Self::Element {
        self.invert(a)
    }

    /// a·b and c·d, which a kernel may compute side by side. Quick only inside [`Field::enter`].
    #[inline(always)]
    fn mul_pair(&self, [a, b]: Factors<Self>, [c, d]: Factors<Self>) -> [Self::Element; 2] {
        [self.mul(a, b), self.mul(c, d)]
    }

    /// a² and b², likewise.
    #[inline(always)]
    fn square_pair(&self, a: &Self::Element, b: &Self::Element) -> [Self::Element; 2] {
        [self.square(a), self.square(b)]
    }

    /// a^(2^count).
    fn square_times(&self, a: &Self::Element, count: usize) -> Self::Element {
        (0..count).fold(*a, |power, _| self.square(&power))
    }

    /// Runs `formula` compiled for the CPU features that this field needs, so that its small
    /// operations are inlined. Mark the closure `#[inline(always)]`. Results never depend on it.
    #[inline(always)]
    fn enter<R>(&self, formula: impl FnOnce() -> R) -> R {
        formula()
    }
}

/// The two factors of a product.
pub type Factors<'a, F> = [&'a <F as Field>::Element; 2];

/// A field that works on one element at a time.
pub trait Serial: Field<Mask = Choice, Element: Pod> {
    /// The element that a reduced integer, or polynomial, stands for.
    fn element(&self, value: &Uint) -> Self::Element;
    /// The reduced integer, or polynomial, that an element stands for.
    fn integer(&self, a: &Self::Element) -> Uint;

    /// The entry at a secret index, found by reading them all; zeros if there is none.
    #[inline(always)]
    fn scan<const K: usize>(&self, table: &[[Self::Element; K]], index: u32) -> [Self::Element; K] {
        arch::scan::baseline(table, index)
    }
}

/// A field seen as [`Lanes::WIDTH`] independent lanes. A [`Serial`] field has one.
///
/// This is what a constant-time multiplication needs, so each is written once for a single
/// operation and for a vector of them.
pub trait Lanes: Field {
    /// The number of lanes.
    const WIDTH: usize;

    /// The mask whose lane i is `lane(i)`.
    fn mask(&self, lane: impl Fn(usize) -> Choice) -> Self::Mask;
    /// The element whose lane i stands for the reduced `lane(i)`.
    fn pack(&self, lane: impl Fn(usize) -> Uint) -> Self::Element;
    /// Appends the reduced value of each lane to `values`.
    fn unpack(&self, a: &Self::Element, values: &mut Vec<Uint>);

    /// Appends the truth value of each lane of a public `mask` to `truths`.
    fn reveal_vartime(&self, mask: Self::Mask, truths: &mut Vec<bool>) {
        let mut values = Vec::with_capacity(Self::WIDTH);
        self.unpack(&self.select(mask, &self.one(), &self.zero()), &mut values);
        truths.extend(values.iter().map(|value| value.bit(0).declassify()));
    }

    /// The reduced value of the first lane.
    fn first(&self, a: &Self::Element) -> Uint {
        let mut values = Vec::with_capacity(Self::WIDTH);
        self.unpack(a, &mut values);
        values[0]
    }

    /// The element whose lane i is lane i ^ `distance` of `a`.
    fn exchange(&self, a: &Self::Element, distance: usize) -> Self::Element {
        let mut values = Vec::with_capacity(Self::WIDTH);
        self.unpack(a, &mut values);
        self.pack(|lane| values[lane ^ distance])
    }

    /// Each lane has its own table: gives lane i its own part of `table[index(i)]`.
    /// Indices are secret; one that is out of range gives any valid element.
    fn lookup<const K: usize>(
        &self,
        table: &[[Self::Element; K]],
        index: impl Fn(usize) -> u32,
    ) -> [Self::Element; K];

    /// All lanes share a table, whose entry j lies in lane j % WIDTH of `table[j / WIDTH]`:
    /// gives lane i the entry `index(i)`. Indices are as for [`Lanes::lookup`].
    fn lookup_shared<const K: usize>(
        &self,
        table: &[[Self::Element; K]],
        index: impl Fn(usize) -> u32,
    ) -> [Self::Element; K];
}

impl<F: Serial> Lanes for F {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn mask(&self, lane: impl Fn(usize) -> Choice) -> Choice {
        lane(0)
    }

    fn pack(&self, lane: impl Fn(usize) -> Uint) -> F::Element {
        self.element(&lane(0))
    }

    fn unpack(&self, a: &F::Element, values: &mut Vec<Uint>) {
        values.push(self.integer(a));
    }

    #[inline(always)]
    fn lookup<const K: usize>(
        &self,
        table: &[[F::Element; K]],
        index: impl Fn(usize) -> u32,
    ) -> [F::Element; K] {
        self.scan(table, index(0))
    }

    #[inline(always)]
    fn lookup_shared<const K: usize>(
        &self,
        table: &[[F::Element; K]],
        index: impl Fn(usize) -> u32,
    ) -> [F::Element; K] {
        self.scan(table, index(0))
    }
}

/// [`Field::invert`], or for public values [`Field::invert_vartime`].
type Inversion<F> = fn(&F, &<F as Field>::Element) -> <F as Field>::Element;

/// Replaces each value, none of which is zero, by its inverse, at one inversion for all and three
/// products for each (Montgomery's trick).
pub fn invert_each<F: Field>(f: &F, values: &mut [F::Element]) {
    share_inversion(f, values, F::invert);
}

/// The same for public values.
pub fn invert_each_vartime<F: Field>(f: &F, values: &mut [F::Element]) {
    share_inversion(f, values, F::invert_vartime);
}

fn share_inversion<F: Field>(f: &F, values: &mut [F::Element], invert: Inversion<F>) {
    let Some((first, rest)) = values.split_first_mut() else {
        return;
    };
    let mut before = Vec::with_capacity(rest.len());
    let mut product = *first;
    for value in rest.iter() {
        before.push(product);
        product = f.mul(&product, value);
    }
    let mut inverse = invert(f, &product);
    for (value, before) in rest.iter_mut().zip(&before).rev() {
        [*value, inverse] = f.enter(
            #[inline(always)]
            || f.mul_pair([&inverse, before], [&inverse, value]),
        );
    }
    *first = inverse;
}
