//! Products of polynomials by a lookup table of one factor: López and Dahab's comb.

use crate::field::{arch::opaque, unroll::unroll};
use alloc::{vec, vec::Vec};
use core::ops::{BitXor, Shl, Shr};

/// The width of a table that does not last.
pub const TABLE_WIDTH: usize = 4;

/// A piece of a polynomial.
pub trait Word:
    Copy
    + Default
    + PartialEq
    + Into<u64>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const BITS: usize = 8 * size_of::<Self>();

    /// Itself, as it is stored.
    fn stored(self) -> Self {
        self
    }
}

impl Word for u64 {}

/// King's word. The compiler is kept from joining several into a vector, as his machine had none.
impl Word for u32 {
    #[inline(always)]
    fn stored(self) -> Self {
        opaque(self.into()) as u32
    }
}

/// Multiplies by x^count, where 0 < count < BITS. `carry` comes in below, and goes out above.
#[inline(always)]
fn shift_up<W: Word, const N: usize>(words: &mut [W; N], count: usize, carry: &mut W) {
    unroll!(for i in 0..N {
        (words[i], *carry) = (words[i] << count ^ *carry, words[i] >> (W::BITS - count));
    });
}

/// The products of one factor with every polynomial of `width` bits, in `N` words each.
struct Comb<W, const N: usize> {
    width: usize,
    rows: Vec<[W; N]>,
}

impl<W: Word, const N: usize> Comb<W, N> {
    /// The table of zero, for a `width` of 1 to 8.
    fn new(width: usize) -> Self {
        Self { width, rows: vec![[W::default(); N]; 1 << width] }
    }

    /// Makes it the table of `factor`, which leaves `width` − 1 bits of the `N` words free.
    #[inline(always)]
    fn build(&mut self, factor: &[W; N], width: usize) {
        let (rows, mut shifted) = (&mut self.rows[..1 << width], *factor);
        for bit in 0..width {
            if bit > 0 {
                shift_up(&mut shifted, 1, &mut W::default());
            }
            rows[1 << bit] = shifted;
            for known in 1..1 << bit {
                let mut row = rows[known];
                unroll!(for i in 0..N {
                    row[i] = (row[i] ^ shifted[i]).stored()
                });
                rows[(1 << bit) + known] = row;
            }
        }
    }

    /// The factor times `other`, which has at most `bits` bits: the low words, and the high ones.
    #[inline(always)]
    fn mul(&self, other: &[W; N], bits: usize, width: usize) -> [[W; N]; 2] {
        let (mut product, rows) = ([[W::default(); N]; 2], &self.rows[..1 << width]);
        for shift in (0..W::BITS.div_ceil(width)).rev().map(|digit| digit * width) {
            let mut carry = W::default();
            shift_up(&mut product[0], width, &mut carry);
            shift_up(&mut product[1], width, &mut carry);
            unroll!(for i in 0..N {
                if i + 1 < N || W::BITS * i + shift < bits {
                    let row = &rows[(other[i] >> shift).into() as usize & (rows.len() - 1)];
                    unroll!(for j in 0..N {
                        let sum = &mut product[(i + j) / N][(i + j) % N];
                        *sum = (*sum ^ row[j]).stored();
                    });
                }
            });
        }
        product
    }
}

/// The tables of a field: the one built last, then the lasting ones.
pub struct Combs<W, const N: usize> {
    /// Whether a table serves more than one product.
    pipelined: bool,
    combs: Vec<Comb<W, N>>,
}

impl<W: Word, const N: usize> Combs<W, N> {
    pub fn new(pipelined: bool) -> Self {
        Self { pipelined, combs: vec![Comb::new(TABLE_WIDTH)] }
    }

    /// The place of a table of `factor`. The first words nearly always settle it.
    #[inline(always)]
    pub fn find(&self, factor: &[W; N]) -> Option<usize> {
        let mut place = if self.pipelined { self.combs.len() } else { 0 };
        while place > 0 {
            place -= 1;
            let (own, mut is_its) = (&self.combs[place].rows[1], true);
            unroll!(for i in 0..N {
                is_its = is_its && own[i] == factor[i]
            });
            if is_its {
                return Some(place);
            }
        }
        None
    }

    /// Builds a lasting table unless there is one, and says whether it did.
    pub fn keep(&mut self, factor: &[W; N], width: usize) -> bool {
        let is_new = self.find(factor) <= Some(0);
        if is_new {
            let mut comb = Comb::new(width);
            comb.build(factor, width);
            self.combs.push(comb);
        }
        is_new
    }

    /// a·b unreduced, for factors of at most `bits` bits: by the best table at hand, or else by a new one of a.
    #[inline(always)]
    pub fn mul(&mut self, [a, b]: [&[W; N]; 2], bits: usize) -> [[W; N]; 2] {
        let (index, other) = match (self.find(a), self.find(b)) {
            (first, Some(second)) if first < Some(second) => (second, a),
            (Some(first), _) => (first, b),
            _ => {
                self.combs[0].build(a, TABLE_WIDTH);
                (0, b)
            }
        };
        // Each usual width gets its own code, with fixed shifts.
        let comb = &self.combs[index];
        match comb.width {
            TABLE_WIDTH => comb.mul(other, bits, TABLE_WIDTH),
            8 if W::BITS == 32 => comb.mul(other, bits, 8),
            width => comb.mul(other, bits, width),
        }
    }
}
