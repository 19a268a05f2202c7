//! Compiles each C kernel for each field.

use crate::digits::{Fold, LIMB_BITS, limbs_for, signed_digits};
use crate::{emscripten::Emscripten, table::Row};

/// The table scan, and the products of each field.
pub fn compile(emscripten: &mut Emscripten, rows: &[Row]) {
    emscripten.compile("scan.c", "scan", &[]);
    for row in rows {
        if row.is_binary() { binary(emscripten, row) } else { prime(emscripten, row) }
    }
}

/// `binary.c`. The two highest exponents of the polynomial name its routines.
fn binary(emscripten: &mut Emscripten, row: &Row) {
    let exponents: Vec<_> = row.exponents().iter().map(usize::to_string).collect();
    let prefix = format!("gf_{}_{}", exponents[0], exponents[1]);
    let defines = [
        ("PREFIX", prefix.clone()),
        ("DEGREE", exponents[0].clone()),
        ("TERMS", exponents[1..].join(",")),
    ];
    emscripten.compile("binary.c", &prefix, &defines);
}

/// `pairs.c`. The curve names its routines.
fn prime(emscripten: &mut Emscripten, row: &Row) {
    let (name, limbs) = (row.text("name"), limbs_for(row.exponents()[0] + 1, LIMB_BITS));
    let digits = &signed_digits::<20>(row.text("modulus"), LIMB_BITS)[..limbs];
    let mut defines = vec![
        ("MUL_PAIR", format!("{name}_mul_pair")),
        ("SQUARE_PAIR", format!("{name}_square_pair")),
        ("LIMBS", limbs.to_string()),
        ("LIMB_BITS", LIMB_BITS.to_string()),
    ];
    if let Some(fold) = Fold::of(digits) {
        defines.extend([
            ("FOLD_LOW", fold.factor[0].to_string()),
            ("FOLD_HIGH", fold.factor[1].to_string()),
            ("TOP_BITS", fold.top_bits.to_string()),
            ("SURPLUS", [0, 1, 2].map(|k| fold.surplus(k).to_string()).join(",")),
        ]);
    } else {
        // Bit by bit, the m with m·p ≡ −1.
        let neg_inverse = (0..LIMB_BITS).fold(0, |m, bit| m | (m * digits[0] + 1) & 1 << bit);
        let digits: Vec<_> = digits.iter().map(i64::to_string).collect();
        defines.extend([("DIGITS", digits.join(",")), ("NEG_INVERSE", neg_inverse.to_string())]);
    }
    emscripten.compile("pairs.c", name, &defines);
}
