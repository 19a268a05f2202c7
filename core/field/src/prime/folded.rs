//! The field of 2^255 − 19 in four words, which are reduced no further than a product needs.
//!
//! What passes bit 255 is folded back in, times 19. The highest word of a settled element is at most
//! 2^63 + 38, and a loose element is any four words.

use super::{Prime, PrimeField, Small, Words};
use crate::field::{Choice, Factors, Field, Serial, Uint};
use core::{array, marker::PhantomData};

type Element = [u64; 4];

/// The field of the prime `P`, which is 2^255 − 19, on the word operations `W`.
#[derive(Clone, Copy)]
pub struct Folded<P, W> {
    words: W,
    prime: PhantomData<P>,
}

impl<P: Prime, W: Words> Folded<P, W> {
    const P: Element = P::P.low_words();

    /// The field, on these word operations.
    pub const fn new(words: W) -> Self {
        const {
            assert!(
                matches!(Self::P, [0xffff_ffff_ffff_ffed, u64::MAX, u64::MAX, top] if top == u64::MAX >> 1)
            )
        };
        Self { words, prime: PhantomData }
    }

    fn is_settled(a: &Element) -> bool {
        a[3] <= (1 << 63) + 38
    }

    /// a + top·2^256, below 2^255 + 38·top + 19.
    #[inline(always)]
    fn fold(&self, mut a: Element, top: u64) -> Element {
        let excess = top << 1 | a[3] >> 63;
        a[3] &= u64::MAX >> 1;
        self.words.add(&mut a, &[19 * excess, 0, 0, 0]);
        a
    }

    /// 2^256 is 38.
    #[inline(always)]
    fn reduce(&self, [low, high]: [Element; 2]) -> Element {
        self.words.fold_25519(low, 38, high)
    }

    /// a − b, less 38 if that wraps. Also says whether it then wraps again.
    #[inline(always)]
    fn difference(&self, a: &Element, b: &Element) -> (Element, u64) {
        let mut difference = *a;
        let borrow = self.words.sub(&mut difference, b);
        let again = self.words.sub(&mut difference, &[Self::times_38(borrow), 0, 0, 0]);
        (difference, again)
    }

    #[inline(always)]
    fn times_38(bit: u64) -> u64 {
        Choice::from_bit(bit).mask() & 38
    }

    fn canonical(&self, a: &Element) -> Element {
        self.words.reduce_once(self.fold(*a, 0), 0, &Self::P)
    }
}

impl<P: Prime, W: Words> Field for Folded<P, W> {
    type Element = Element;
    type Mask = Choice;

    #[inline(always)]
    fn zero(&self) -> Element {
        [0; 4]
    }

    #[inline(always)]
    fn one(&self) -> Element {
        [1, 0, 0, 0]
    }

    #[inline(always)]
    fn add(&self, a: &Element, b: &Element) -> Element {
        let mut sum = *a;
        let carry = self.words.add(&mut sum, b);
        self.fold(sum, carry)
    }

    #[inline(always)]
    fn sub(&self, a: &Element, b: &Element) -> Element {
        // A second wrap leaves at least 2^256 − 38, whose low word can spare another 38.
        let (mut difference, again) = self.difference(a, b);
        difference[0] = difference[0].wrapping_sub(Self::times_38(again));
        self.fold(difference, 0)
    }

    // Inlined into the formulas, but for a debug build, whose frames would be huge.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(&self, a: &Element, b: &Element) -> Element {
        self.reduce(self.words.product_of_four(a, b))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(&self, a: &Element) -> Element {
        self.reduce(self.words.square_of_four(a))
    }

    #[inline(never)]
    fn square_times(&self, a: &Element, count: usize) -> Element {
        (0..count).fold(*a, |power, _| self.square(&power))
    }

    fn invert(&self, a: &Element) -> Element {
        self.element(&P::invert(&self.integer(a)))
    }

    fn invert_vartime(&self, a: &Element) -> Element {
        self.element(&P::invert_vartime(&self.integer(a)))
    }

    fn is_zero(&self, a: &Element) -> Choice {
        Choice::is_zero(self.canonical(a).iter().fold(0, |any, word| any | word))
    }

    #[inline(always)]
    fn select(&self, mask: Choice, yes: &Element, no: &Element) -> Element {
        self.words.select(mask, yes, no)
    }
}

impl<P: Prime, W: Words> PrimeField for Folded<P, W> {
    fn half(&self, a: &Element) -> Element {
        let (mut even, odd) = (self.canonical(a), self.canonical(a)[0] & 1);
        self.words.add(&mut even, &Self::P.map(|word| word & Choice::from_bit(odd).mask()));
        array::from_fn(|i| even[i] >> 1 | even.get(i + 1).map_or(0, |above| above << 63))
    }

    #[inline(always)]
    fn add_loose(&self, a: &Element, b: &Element) -> Element {
        debug_assert!(Self::is_settled(a) && Self::is_settled(b));
        // A sum that wraps leaves less than 2^199.
        let mut sum = *a;
        let carry = self.words.add(&mut sum, b);
        self.words.add(&mut sum, &[Self::times_38(carry), 0, 0, 0]);
        sum
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Element, b: &Element) -> Element {
        debug_assert!(Self::is_settled(a) && Self::is_settled(b));
        self.difference(a, b).0
    }

    #[inline(always)]
    fn mul_and_add_multiple(
        &self,
        [a, b]: Factors<Self>,
        sum: &Element,
        k: &Small<Element>,
        c: &Element,
    ) -> [Element; 2] {
        let sum = self.words.fold_25519(*sum, k.word.into(), *c);
        [self.mul(a, b), sum]
    }
}

impl<P: Prime, W: Words> Serial for Folded<P, W> {
    fn element(&self, value: &Uint) -> Element {
        value.low_words()
    }

    fn integer(&self, a: &Element) -> Uint {
        Uint::from_words(&self.canonical(a))
    }

    #[inline(always)]
    fn scan<const T: usize>(&self, table: &[[Element; T]], index: u32) -> [Element; T] {
        self.words.scan(table, index)
    }
}
