//! Products from a 64 × 64-bit carry-less multiplier, written once for PCLMULQDQ, VPCLMULQDQ, PMULL
//! and their portable twin.

use super::Polynomial;
use super::kernel::{Element, Kernel, Vectors};
use super::wide::Wide;

/// Vectors whose words can be multiplied.
pub trait Carryless: Vectors {
    /// Whether a product costs about as little as a shift, and so may serve to reduce.
    const CHEAP: bool = true;

    /// The product of word `i` of `a` and word `j` of `b`, where `i` and `j` are constants.
    fn clmul(self, a: Self::Vector, i: usize, b: Self::Vector, j: usize) -> Self::Vector;

    /// Word `i` of `a`, then word `i` of `b`.
    fn zip(self, a: Self::Vector, b: Self::Vector, i: usize) -> Self::Vector;

    /// The square of word `i` of `a`.
    #[inline(always)]
    fn clsquare(self, a: Self::Vector, i: usize) -> Self::Vector {
        self.clmul(a, i, a, i)
    }
}

/// a·b unreduced, by two levels of Karatsuba's method: 6, 9, 14, 25 and 39 word products for
/// 3, 4, 5, 7 and 9 words.
///
/// Across vectors, aᵢbⱼ + aⱼbᵢ = (aᵢ + aⱼ)(bᵢ + bⱼ) + aᵢbᵢ + aⱼbⱼ. Within one, the same holds for its
/// two words, so a product of vectors is kept as three: of the low words, of the high words and of
/// their sums. Those are recombined once per column.
#[inline(always)]
fn product<K: Carryless, P: Polynomial, const H: usize>(
    k: K,
    [a, b]: [&Element<K, H>; 2],
) -> Wide<K> {
    let mut sum = Wide::new(k);
    let is_half = |i: usize| 2 * i + 1 == P::WORDS;
    // The sum of the two words of a, and that of b, side by side.
    let mut folded = [k.zero(); H];
    let mut diagonal = [[k.zero(); 3]; H];
    for i in 0..H {
        folded[i] = k.xor(k.zip(a[i], b[i], 0), k.zip(a[i], b[i], 1));
        let low = k.clmul(a[i], 0, b[i], 0);
        diagonal[i] = if is_half(i) {
            [low, k.zero(), low]
        } else {
            let high = k.clmul(a[i], 1, b[i], 1);
            [low, high, k.clmul(folded[i], 0, folded[i], 1)]
        };
    }
    // The sum of the diagonal products whose index occurs in this column.
    let mut running = [k.zero(); 3];
    macro_rules! columns {
        ($($column:literal)*) => {$(
            if const { $column < 2 * H - 1 } {
                running = xor_each(k, running, diagonal[$column % H]);
                let mut total = running;
                for i in ($column + 1usize).saturating_sub(H)..($column as usize).div_ceil(2) {
                    let j = $column - i;
                    let (a, b) = (k.xor(a[i], a[j]), k.xor(b[i], b[j]));
                    let folded = k.xor(folded[i], folded[j]);
                    let high = if is_half(j) { diagonal[i][1] } else { k.clmul(a, 1, b, 1) };
                    let cross = [k.clmul(a, 0, b, 0), high, k.clmul(folded, 0, folded, 1)];
                    total = xor_each(k, total, cross);
                }
                let [low, high, both] = total;
                sum.add(2 * $column, low);
                sum.add(2 * $column + 1, k.xor(both, k.xor(low, high)));
                sum.add(2 * $column + 2, high);
            }
        )*};
    }
    // The optimiser would not unroll a loop this long.
    columns!(0 1 2 3 4 5 6 7 8);
    sum
}

#[inline(always)]
fn xor_each<K: Vectors>(k: K, a: [K::Vector; 3], b: [K::Vector; 3]) -> [K::Vector; 3] {
    [k.xor(a[0], b[0]), k.xor(a[1], b[1]), k.xor(a[2], b[2])]
}

/// An element equal to `sum`. With w = [`Polynomial::WORDS`], x^(64w) equals a single word modulo
/// each pentanomial, so w products bring the high words down. A trinomial is cheaper by shifts.
#[inline(always)]
fn reduce<K: Carryless, P: Polynomial, const H: usize>(k: K, mut sum: Wide<K>) -> Element<K, H> {
    if const { !K::CHEAP || P::SPARE + P::TERMS.exponents[0] >= 64 } {
        return sum.reduce_by_shifts::<P, H>();
    }
    let factor = k.splat([P::MODULUS.0[0] << P::SPARE, 0]);
    // The last word goes first, because its product reaches back into word w.
    let last = P::WORDS - 1;
    let top = k.clmul(sum.vector(P::WORDS + last / 2 * 2), last % 2, factor, 0);
    sum.add(last, top);
    let mut high = [k.zero(); H];
    for i in 0..H {
        high[i] = sum.vector(P::WORDS + 2 * i);
    }
    for word in 0..last {
        sum.add(word, k.clmul(high[word / 2], word % 2, factor, 0));
    }
    sum.low::<P, H>()
}

impl<K: Carryless> Kernel for K {
    #[inline(always)]
    fn mul<P: Polynomial, const H: usize>(self, [a, b]: [&Element<K, H>; 2]) -> Element<K, H> {
        self.enter(
            #[inline(always)]
            || mul::<K, P, H>(self, [a, b]),
        )
    }

    #[inline(always)]
    fn square<P: Polynomial, const H: usize>(self, a: &Element<K, H>) -> Element<K, H> {
        self.enter(
            #[inline(always)]
            || square::<K, P, H>(self, a),
        )
    }
}

/// a·b.
#[inline(always)]
pub fn mul<K: Carryless, P: Polynomial, const H: usize>(
    k: K,
    factors: [&Element<K, H>; 2],
) -> Element<K, H> {
    reduce::<K, P, H>(k, product::<K, P, H>(k, factors))
}

/// a², at one product per word.
#[inline(always)]
pub fn square<K: Carryless, P: Polynomial, const H: usize>(
    k: K,
    a: &Element<K, H>,
) -> Element<K, H> {
    let mut sum = Wide::new(k);
    for word in 0..P::WORDS {
        sum.add(2 * word, k.clsquare(a[word / 2], word % 2));
    }
    reduce::<K, P, H>(k, sum)
}
