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
#[allow(dead_code, reason = "the build script has no use for it")]
pub const fn longest(digits: &[i64]) -> i64 {
    match digits {
        [] => 0,
        [first, rest @ ..] => {
            let rest = longest(rest);
            if first.abs() > rest { first.abs() } else { rest }
        }
    }
}
