//! The paired products of a prime field.

#[path = "../src/field/prime/digits.rs"]
mod digits;

use crate::{emscripten::Emscripten, named::Named};
use digits::{LIMB_BITS, limbs_for, signed_digits};

/// Compiles `pairs.c` for the prime of `curve`.
pub fn compile(emscripten: &mut Emscripten, curve: &Named) {
    let leading = u8::from_str_radix(&curve.modulus[..1], 16).expect("hexadecimal");
    let limbs = limbs_for(4 * (curve.modulus.len() - 1) + leading.ilog2() as usize + 1, LIMB_BITS);
    let digits = &signed_digits::<20>(curve.modulus, LIMB_BITS)[..limbs];
    // Bit by bit, the m with m·p ≡ −1.
    let neg_inverse = (0..LIMB_BITS).fold(0, |m, bit| m | (m * digits[0] + 1) & 1 << bit);
    let digits: Vec<_> = digits.iter().map(i64::to_string).collect();
    let defines = [
        ("MUL_PAIR", format!("{}_mul_pair", curve.name)),
        ("SQUARE_PAIR", format!("{}_square_pair", curve.name)),
        ("LIMBS", limbs.to_string()),
        ("LIMB_BITS", LIMB_BITS.to_string()),
        ("DIGITS", digits.join(",")),
        ("NEG_INVERSE", neg_inverse.to_string()),
    ];
    emscripten.compile("pairs.c", curve.name, &defines);
}
