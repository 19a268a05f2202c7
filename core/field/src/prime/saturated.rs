//! Prime fields in full 64-bit words, for CPUs with a double-length product.

use super::reduction::Reduction;
use super::{Prime, PrimeField, Words, power_of_two};
use crate::field::unroll::unroll;
use crate::field::{Choice, Factors, Field, Serial, Uint};
use core::{array, marker::PhantomData};

/// a·b, low half first. N² word products.
#[inline(always)]
pub(super) fn wide_product<const N: usize>(
    words: impl Words,
    a: &[u64; N],
    b: &[u64; N],
) -> [[u64; N]; 2] {
    let mut wide = [[0; N]; 2];
    let t = wide.as_flattened_mut();
    unroll!(for i in 0..N {
        match i {
            0 => words.mul_row(&mut t[..=N], a, b[0]),
            _ => t[i + N] = words.mul_add(&mut t[i..i + N], a, b[i]),
        }
    });
    wide
}

/// a². N(N + 1)/2 word products: those off the diagonal come twice.
#[inline(always)]
pub(super) fn wide_square<const N: usize>(words: impl Words, a: &[u64; N]) -> [[u64; N]; 2] {
    let mut wide = [[0; N]; 2];
    let t = wide.as_flattened_mut();
    unroll!(for i in 0..N {
        match i {
            0 => words.mul_row(&mut t[1..=N], &a[1..], a[0]),
            _ => t[i + N] = words.mul_add(&mut t[2 * i + 1..i + N], &a[i + 1..], a[i]),
        }
    });
    let once = wide;
    words.add(&mut wide.as_flattened_mut()[1..], &once.as_flattened()[1..]);
    let mut diagonal = [[0; 2]; N];
    for i in 0..N {
        diagonal[i] = words.mul(a[i], a[i]).into();
    }
    wide[0][0] = diagonal[0][0];
    words.add(&mut wide.as_flattened_mut()[1..], &diagonal.as_flattened()[1..]);
    wide
}

/// The field of the prime `P` in `N` words, with the reduction `R` and the word operations `W`.
///
/// An element a is kept as a·R modulo p, always fully reduced.
#[derive(Clone, Copy)]
pub struct Saturated<P, R, W, const N: usize> {
    words: W,
    shape: PhantomData<(P, R)>,
}

impl<P: Prime, R: Reduction<N>, W: Words, const N: usize> Saturated<P, R, W, N> {
    const P: [u64; N] = P::P.low_words();
    const ONE: [u64; N] = power_of_two(R::SHIFT, &P::P).low_words();
    const R_SQUARED: [u64; N] = power_of_two(2 * R::SHIFT, &P::P).low_words();
    /// Whether the products of the point formulas are inlined, which pays where they are short.
    const INLINED: bool = N <= 4 && W::IS_USUAL && !cfg!(debug_assertions);

    /// The field, on these word operations.
    pub const fn new(words: W) -> Self {
        const { assert!(N == P::BITS.div_ceil(64)) };
        Self { words, shape: PhantomData }
    }

    #[inline(always)]
    fn reduce(&self, [low, high]: [[u64; N]; 2]) -> [u64; N] {
        let (sum, carry) = R::reduce::<P>(self.words, low, high);
        self.words.reduce_once(sum, carry, &Self::P)
    }

    #[inline(always)]
    fn product(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.reduce(wide_product(self.words, a, b))
    }

    #[inline(always)]
    fn squared(&self, a: &[u64; N]) -> [u64; N] {
        self.reduce(wide_square(self.words, a))
    }

    /// Adds p if `choice` is true. Returns the carry.
    #[inline(always)]
    fn add_p_if(&self, choice: Choice, a: &mut [u64; N]) -> u64 {
        self.words.add(a, &array::from_fn::<_, N, _>(|i| Self::P[i] & choice.mask()))
    }
}

impl<P: Prime, R: Reduction<N>, W: Words, const N: usize> Field for Saturated<P, R, W, N> {
    type Element = [u64; N];
    type Mask = Choice;

    #[inline(always)]
    fn zero(&self) -> [u64; N] {
        [0; N]
    }

    #[inline(always)]
    fn one(&self) -> [u64; N] {
        Self::ONE
    }

    #[inline]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let mut sum = *a;
        let carry = self.words.add(&mut sum, b);
        self.words.reduce_once(sum, carry, &Self::P)
    }

    #[inline]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let mut difference = *a;
        let borrow = self.words.sub(&mut difference, b);
        self.add_p_if(Choice::from_bit(borrow), &mut difference);
        difference
    }

    #[inline(never)]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.product(a, b)
    }

    #[inline(never)]
    fn square(&self, a: &[u64; N]) -> [u64; N] {
        self.squared(a)
    }

    #[inline(always)]
    fn mul_pair(&self, [a, b]: Factors<Self>, [c, d]: Factors<Self>) -> [[u64; N]; 2] {
        if const { Self::INLINED } {
            [self.product(a, b), self.product(c, d)]
        } else {
            [self.mul(a, b), self.mul(c, d)]
        }
    }

    #[inline(always)]
    fn square_pair(&self, a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2] {
        if const { Self::INLINED } {
            [self.squared(a), self.squared(b)]
        } else {
            [self.square(a), self.square(b)]
        }
    }

    fn invert(&self, a: &[u64; N]) -> [u64; N] {
        self.element(&P::invert(&self.integer(a)))
    }

    fn invert_vartime(&self, a: &[u64; N]) -> [u64; N] {
        self.element(&P::invert_vartime(&self.integer(a)))
    }

    #[inline(always)]
    fn is_zero(&self, a: &[u64; N]) -> Choice {
        Choice::is_zero(a.iter().fold(0, |any, word| any | word))
    }

    #[inline(always)]
    fn select(&self, mask: Choice, yes: &[u64; N], no: &[u64; N]) -> [u64; N] {
        self.words.select(mask, yes, no)
    }
}

impl<P: Prime, R: Reduction<N>, W: Words, const N: usize> PrimeField for Saturated<P, R, W, N> {
    #[inline]
    fn half(&self, a: &[u64; N]) -> [u64; N] {
        let mut even = *a;
        let carry = self.add_p_if(Choice::from_bit(a[0] & 1), &mut even);
        array::from_fn(|i| even[i] >> 1 | (if i + 1 < N { even[i + 1] } else { carry }) << 63)
    }
}

impl<P: Prime, R: Reduction<N>, W: Words, const N: usize> Serial for Saturated<P, R, W, N> {
    fn element(&self, value: &Uint) -> [u64; N] {
        self.mul(&value.low_words(), &Self::R_SQUARED)
    }

    fn integer(&self, a: &[u64; N]) -> Uint {
        Uint::from_words(&self.mul(a, &Uint::ONE.low_words()))
    }

    #[inline(always)]
    fn scan<const T: usize>(&self, table: &[[[u64; N]; T]], index: u32) -> [[u64; N]; T] {
        self.words.scan(table, index)
    }
}
