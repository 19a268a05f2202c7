//! The plain integers that fields and multipliers work on. Above them, scalars and points have types.

use super::Choice;
use alloc::vec::Vec;
use bytemuck::{Pod, Zeroable};

/// An unsigned integer in little-endian words: enough for any curve, and a word to spare.
///
/// It may hold a secret, so only the lab, key files and tests get `==` and `Debug`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[cfg_attr(any(test, feature = "compare"), derive(Debug, PartialEq, Eq))]
#[repr(transparent)]
pub struct Uint(pub [u64; Uint::WORDS]);

impl Uint {
    /// Its length in words.
    pub const WORDS: usize = 10;
    /// Its length in bits.
    pub const BITS: usize = 64 * Self::WORDS;
    /// Zero.
    pub const ZERO: Self = Self::from_word(0);
    /// One.
    pub const ONE: Self = Self::from_word(1);

    /// A small integer.
    pub const fn from_word(word: u64) -> Self {
        Self::from_words(&[word])
    }

    /// The integer with these low words.
    #[inline]
    pub const fn from_words<const N: usize>(words: &[u64; N]) -> Self {
        let mut value = [0; Self::WORDS];
        value.split_at_mut(N).0.copy_from_slice(words);
        Self(value)
    }

    /// Its `N` low words.
    #[inline]
    pub const fn low_words<const N: usize>(&self) -> [u64; N] {
        *self.0.first_chunk().expect("no more words than it has")
    }

    /// A constant written in lower-case hexadecimal.
    pub const fn from_hex(hex: &str) -> Self {
        let hex = hex.as_bytes();
        let mut value = Self::ZERO;
        let mut i = 0;
        while i < hex.len() {
            let digit = hex[hex.len() - 1 - i];
            let nibble = (digit & 15) + 9 * (digit >> 6);
            value.0[i / 16] |= (nibble as u64) << (4 * (i % 16));
            i += 1;
        }
        value
    }

    /// Reads big-endian bytes, no more than it has.
    pub fn from_be_bytes(bytes: &[u8]) -> Self {
        debug_assert!(bytes.len() <= Self::BITS / 8);
        let mut value = Self::ZERO;
        let (head, whole) = bytes.as_rchunks::<8>();
        for (word, chunk) in value.0.iter_mut().zip(whole.iter().rev()) {
            *word = u64::from_be_bytes(*chunk);
        }
        if let Some(word) = value.0.get_mut(whole.len()) {
            *word = head.iter().fold(0, |w, &byte| w << 8 | u64::from(byte));
        }
        value
    }

    /// Fills `bytes`, no more than it has, with its low bytes, big-endian.
    pub fn write_be_bytes(&self, bytes: &mut [u8]) {
        let (head, whole) = bytes.as_rchunks_mut::<8>();
        for (word, chunk) in self.0.iter().zip(whole.iter_mut().rev()) {
            *chunk = word.to_be_bytes();
        }
        head.copy_from_slice(&self.word(whole.len()).to_be_bytes()[8 - head.len()..]);
    }

    /// Appends its `length` low bytes, big-endian.
    pub fn push_be_bytes(&self, length: usize, out: &mut Vec<u8>) {
        let mut bytes = [0; Self::BITS / 8];
        self.write_be_bytes(&mut bytes[..length]);
        out.extend_from_slice(&bytes[..length]);
    }

    /// Reads little-endian bytes, no more than it has.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        let mut words = [[0; 8]; Self::WORDS];
        words.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
        Self(words.map(u64::from_le_bytes))
    }

    /// All its bytes, little-endian.
    pub fn to_le_bytes(&self) -> [u8; Self::BITS / 8] {
        bytemuck::cast(self.0.map(u64::to_le_bytes))
    }

    /// Its `count` low bits, where the count is public and less than it has.
    pub fn low_bits(&self, count: usize) -> Self {
        let mut value = *self;
        value.0[count / 64] &= (1 << (count % 64)) - 1;
        value.0[count / 64 + 1..].fill(0);
        value
    }

    #[inline(always)]
    const fn word(&self, index: usize) -> u64 {
        if index < Self::WORDS { self.0[index] } else { 0 }
    }

    /// The `width` bits (1 to 64) from bit `start` on. Position and width are public.
    #[inline(always)]
    pub const fn window(&self, start: usize, width: usize) -> u64 {
        let (index, shift) = (start / 64, start % 64);
        let bits = self.word(index) >> shift | self.word(index + 1) << 1 << (63 - shift);
        bits & (u64::MAX >> (64 - width))
    }

    /// Sets the ones of `bits` from the public position `start` on.
    #[inline(always)]
    pub const fn insert(&mut self, start: usize, bits: u64) {
        let (index, shift) = (start / 64, start % 64);
        self.0[index] |= bits << shift;
        if index + 1 < Self::WORDS {
            self.0[index + 1] |= bits >> 1 >> (63 - shift);
        }
    }

    /// The bit at a public position.
    #[inline]
    pub fn bit(&self, position: usize) -> Choice {
        Choice::from_bit(self.window(position, 1))
    }

    /// The position of its highest one, plus one.
    pub const fn bits_vartime(&self) -> usize {
        let mut words = Self::WORDS;
        while words > 1 && self.0[words - 1] == 0 {
            words -= 1;
        }
        64 * words - self.0[words - 1].leading_zeros() as usize
    }

    /// Shifts right by a public count.
    pub const fn shr(&self, count: usize) -> Self {
        let mut value = Self::ZERO;
        let mut i = 0;
        while i < Self::WORDS {
            value.0[i] = self.window(64 * i + count, 64);
            i += 1;
        }
        value
    }

    /// The sum modulo 2^640.
    pub const fn wrapping_add(&self, other: &Self) -> Self {
        let (mut sum, mut carry) = (Self::ZERO, 0);
        let mut i = 0;
        while i < Self::WORDS {
            (sum.0[i], carry) = add_carry(self.0[i], other.0[i], carry);
            i += 1;
        }
        sum
    }

    /// The difference modulo 2^640, and the borrow, 0 or 1.
    pub const fn borrowing_sub(&self, other: &Self) -> (Self, u64) {
        let (mut difference, mut borrow) = (Self::ZERO, 0);
        let mut i = 0;
        while i < Self::WORDS {
            (difference.0[i], borrow) = sub_borrow(self.0[i], other.0[i], borrow);
            i += 1;
        }
        (difference, borrow)
    }

    /// The difference modulo 2^640.
    pub const fn wrapping_sub(&self, other: &Self) -> Self {
        self.borrowing_sub(other).0
    }

    /// The product modulo 2^640, which is also that of two's complement integers.
    pub fn wrapping_mul(&self, other: &Self) -> Self {
        let mut product = Self::ZERO;
        for i in 0..Self::WORDS {
            let mut carry = 0;
            for (word, &factor) in product.0[i..].iter_mut().zip(&other.0) {
                (*word, carry) = mul_add(self.0[i], factor, *word, carry);
            }
        }
        product
    }

    /// Its remainder by `modulus`, given that it is below twice that.
    pub fn reduce_once(&self, modulus: &Self) -> Self {
        let (difference, borrow) = self.borrowing_sub(modulus);
        Self::select(Choice::from_bit(borrow), self, &difference)
    }

    /// The integer with these limbs of `width` bits, lowest first.
    pub fn from_limbs(limbs: impl IntoIterator<Item = u64>, width: usize) -> Self {
        let mut value = Self::ZERO;
        for (i, limb) in limbs.into_iter().enumerate() {
            value.insert(i * width, limb);
        }
        value
    }

    /// Whether it is zero.
    pub fn is_zero(&self) -> Choice {
        Choice::is_zero(self.0.iter().fold(0, |any, word| any | word))
    }

    /// Whether it equals `other`.
    pub fn equals(&self, other: &Self) -> Choice {
        self.wrapping_sub(other).is_zero()
    }

    /// Whether it is less than `other`.
    pub fn is_below(&self, other: &Self) -> Choice {
        Choice::from_bit(self.borrowing_sub(other).1)
    }

    /// `yes` if `choice` is true, else `no`.
    pub fn select(choice: Choice, yes: &Self, no: &Self) -> Self {
        Self(core::array::from_fn(|i| choice.select(yes.0[i], no.0[i])))
    }

    /// Gives up the secret. Say beside the call why it is public.
    #[inline]
    pub fn declassify(&self) -> Self {
        Self(self.0.map(super::arch::declassify))
    }
}

/// a + b + carry, as the low word and the next carry. Carries are 0 or 1.
#[inline(always)]
pub const fn add_carry(a: u64, b: u64, carry: u64) -> (u64, u64) {
    let (partial, first) = a.overflowing_add(b);
    let (sum, second) = partial.overflowing_add(carry);
    if cfg!(target_pointer_width = "64") {
        (sum, (first | second) as u64)
    } else {
        // A comparison could become a `select`, which a WebAssembly engine may branch on.
        (sum, ((a & b) | ((a | b) & !sum)) >> 63)
    }
}

/// a − b − borrow, as the low word and the next borrow. Borrows are 0 or 1.
#[inline(always)]
pub const fn sub_borrow(a: u64, b: u64, borrow: u64) -> (u64, u64) {
    let (partial, first) = a.overflowing_sub(b);
    let (difference, second) = partial.overflowing_sub(borrow);
    if cfg!(target_pointer_width = "64") {
        (difference, (first | second) as u64)
    } else {
        (difference, ((!a & b) | ((!a | b) & difference)) >> 63)
    }
}

/// a·b + c + d, as the low word and the high one.
#[inline(always)]
pub const fn mul_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    if cfg!(target_pointer_width = "64") {
        let wide = a as u128 * b as u128 + c as u128 + d as u128;
        (wide as u64, (wide >> 64) as u64)
    } else {
        const LOW: u64 = u32::MAX as u64;
        let low = (a & LOW) * (b & LOW) + (c & LOW) + (d & LOW);
        let cross = (a >> 32) * (b & LOW) + (low >> 32) + (c >> 32);
        let middle = (a & LOW) * (b >> 32) + (cross & LOW) + (d >> 32);
        let high = (a >> 32) * (b >> 32) + (cross >> 32) + (middle >> 32);
        (middle << 32 | low & LOW, high)
    }
}
