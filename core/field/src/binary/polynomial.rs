//! Reduction polynomials as types, and all that the compiler derives from one.

use super::linear::Maps;
use crate::field::Uint;

/// The irreducible trinomial or pentanomial of a field of odd degree, up to 575.
pub trait Polynomial: Copy + Send + Sync + 'static {
    /// One bit per coefficient.
    const MODULUS: Uint;

    /// Where the field keeps its linear maps, once it has needed them.
    fn maps() -> &'static Maps;

    /// The degree m.
    const DEGREE: usize = Self::MODULUS.bits_vartime() - 1;
    /// The length of an element in 64-bit words.
    const WORDS: usize = Self::DEGREE.div_ceil(64);
    /// The bits that those words have beyond m.
    const SPARE: usize = 64 * Self::WORDS - Self::DEGREE;
    /// The exponents below m, highest first.
    const TERMS: Terms = Terms::of(&Self::MODULUS);
    /// Bit i is Tr(x^i), for all the bits of an element's words.
    const TRACES: Uint = Self::TERMS.traces(Self::DEGREE, 64 * Self::WORDS);
}

/// The exponents of a polynomial's two or four lower terms, highest first.
pub struct Terms {
    /// The exponents, and zeros after them.
    pub exponents: [usize; 4],
    /// How many there are.
    pub count: usize,
}

impl Terms {
    /// The terms of `modulus` but the leading one.
    pub const fn of(modulus: &Uint) -> Self {
        let (mut exponents, mut count) = ([0; 4], 0);
        let mut exponent = modulus.bits_vartime() - 1;
        while exponent > 0 {
            exponent -= 1;
            if modulus.window(exponent, 1) == 1 {
                exponents[count] = exponent;
                count += 1;
            }
        }
        Self { exponents, count }
    }

    /// The first `bits` power sums of the polynomial's roots, by Newton's identities.
    const fn traces(&self, degree: usize, bits: usize) -> Uint {
        let mut traces = Uint::from_word(degree as u64 & 1);
        let mut i = 1;
        while i < bits {
            let (mut sum, mut term) = (0, 0);
            while term < self.count {
                let gap = degree - self.exponents[term];
                if gap < i {
                    sum ^= traces.window(i - gap, 1);
                } else if gap == i {
                    sum ^= i as u64 & 1;
                }
                term += 1;
            }
            traces.insert(i, sum);
            i += 1;
        }
        traces
    }
}
