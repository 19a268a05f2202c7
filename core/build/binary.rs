//! The products of a binary field.

use crate::{emscripten::Emscripten, named::Named};

/// Compiles `binary.c` for the polynomial of `curve`. Its two highest exponents name the routines.
pub fn compile(emscripten: &mut Emscripten, curve: &Named) {
    let nibbles = curve.modulus.chars().map(|digit| digit.to_digit(16).expect("hexadecimal"));
    let bits = nibbles.flat_map(|nibble| [8, 4, 2, 1].map(|bit| nibble & bit != 0));
    let exponents: Vec<_> = (0..4 * curve.modulus.len())
        .rev()
        .zip(bits)
        .filter(|&(_, set)| set)
        .map(|(exponent, _)| exponent.to_string())
        .collect();
    let prefix = format!("gf_{}_{}", exponents[0], exponents[1]);
    let defines = [
        ("PREFIX", prefix.clone()),
        ("DEGREE", exponents[0].clone()),
        ("TERMS", exponents[1..].join(",")),
    ];
    emscripten.compile("binary.c", &prefix, &defines);
}
