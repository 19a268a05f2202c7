//! A prime in signed digits, most of which are zero if the prime has a special shape.
//!
//! This file depends on nothing, because the build script reads it too.

/// The bits in a limb of the WebAssembly fields.
pub const LIMB_BITS: usize = 29;

/// How many limbs of `width` bits hold 16 times a prime of `bits` bits.
pub const fn limbs_for(bits: usize, width: usize) -> usize {
    (bits + 4).div_ceil(width)
}

/// The hexadecimal number `hex` in base 2^width, with digits in (−2^(width − 1), 2^(width − 1)].
pub const fn signed_digits<const N: usize>(hex: &str, width: usize) -> [i64; N] {
    let hex = hex.as_bytes();
    let mut digits = [0; N];
    let (mut pending, mut held, mut unread, mut i) = (0i64, 0, hex.len(), 0);
    while i < N {
        while held < width && unread > 0 {
            unread -= 1;
            pending += (((hex[unread] & 15) + 9 * (hex[unread] >> 6)) as i64) << held;
            held += 4;
        }
        let carry = (pending + (1 << (width - 1)) - 1) >> width;
        digits[i] = pending - (carry << width);
        (pending, held, i) = (carry, held.saturating_sub(width), i + 1);
    }
    assert!(pending == 0 && unread == 0, "too few digits");
    digits
}

/// The greatest magnitude among some digits.
pub const fn longest(digits: &[i64]) -> i64 {
    match digits {
        [] => 0,
        [first, rest @ ..] => {
            let rest = longest(rest);
            if first.abs() > rest { first.abs() } else { rest }
        }
    }
}

/// A prime 2^k − c with a small c, whose products in 29-bit limbs are folded: what passes bit k comes
/// back in at the bottom, times c. No column of that waits for another, as each does in Montgomery's
/// reduction.
#[derive(Clone, Copy)]
pub struct Fold {
    /// The two digits of c, lowest first.
    pub factor: [u64; 2],
    /// How many of the k bits the highest limb holds.
    pub top_bits: usize,
}

impl Fold {
    /// That of the prime with these signed digits, if it is such a prime. With c = 1, Montgomery's
    /// reduction is a fold already.
    pub const fn of(digits: &[i64]) -> Option<Self> {
        match *digits {
            [low @ -1023..=-3, high @ -8..=0, ref middle @ .., top @ (0x10_0000..)]
                if longest(middle) == 0 && top.count_ones() == 1 =>
            {
                Some(Self { factor: [-low as u64, -high as u64], top_bits: top.ilog2() as usize })
            }
            _ => None,
        }
    }

    /// The digits of what a column past the highest limb counts, in the limb that it folds onto.
    #[inline(always)]
    pub const fn weight(self) -> [u64; 2] {
        let spare_bits = LIMB_BITS - self.top_bits;
        [self.factor[0] << spare_bits, self.factor[1] << spare_bits]
    }

    /// The columns of a product are made positive by 2^63 in the lowest and [`LATER_BIAS`] in the
    /// others. Once this is taken from column k, all that adds up to a multiple of the prime.
    #[inline(always)]
    pub const fn surplus(self, k: usize) -> u64 {
        let [low, high] = self.factor;
        let of_square = match k {
            0 => low * low,
            1 => 2 * low * high,
            2 => high * high,
            _ => 0,
        };
        of_square << (63 - 2 * self.top_bits)
    }

    /// What column k of a product starts from.
    #[inline(always)]
    pub const fn bias(self, k: usize) -> u64 {
        (if k == 0 { 1 << 63 } else { LATER_BIAS }) - self.surplus(k)
    }
}

/// 2^63, less the carry of the 2^63 in the column below.
pub const LATER_BIAS: u64 = (1 << 63) - (1 << (63 - LIMB_BITS));
