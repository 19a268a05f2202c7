//! Turns `curves.json` into Rust, and compiles the C kernels in `simd/` into a WebAssembly build.
//!
//! `CURVECRAFT_EMCC` names Emscripten's `emcc`, with `emar` beside it. Without it the build uses the
//! kernels' Rust twins.

#[path = "../src/field/prime/digits.rs"]
mod digits;

mod emscripten;
mod named;
mod simd;
mod table;

use emscripten::Emscripten;
use std::{env, fs, path::Path};
use table::Row;

fn main() {
    println!("cargo::rerun-if-env-changed=CURVECRAFT_EMCC");
    println!("cargo::rerun-if-changed=curves.json");
    println!("cargo::rerun-if-changed=simd");
    println!("cargo::rustc-check-cfg=cfg(simd128_kernels)");
    println!("cargo::rustc-check-cfg=cfg(scheme, lacks, values(any()))");

    let rows = table::rows();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let sole = sole_prime_curve(&rows);
    let words = integer_words(sole);
    for (file, text) in [
        ("words.rs", words.to_string()),
        ("named.rs", named::constants(&rows, words)),
        ("moduli.rs", named::moduli(&rows)),
    ] {
        fs::write(Path::new(&out).join(file), text).expect("a writable OUT_DIR");
    }
    announce_schemes(&rows);
    sole.inspect(|row| announce_lacks(row));

    if env::var("CARGO_CFG_TARGET_ARCH").as_deref() == Ok("wasm32")
        && let Some(mut emscripten) = Emscripten::find()
    {
        simd::compile(&mut emscripten, &rows);
        emscripten.link();
        println!("cargo::rustc-cfg=simd128_kernels");
    }
}

/// The curve, if this is the WebAssembly module of one prime curve.
fn sole_prime_curve(rows: &[Row]) -> Option<&Row> {
    let is_module = env::var("TARGET").as_deref() == Ok("wasm32-unknown-unknown");
    match rows.iter().filter(|row| row.has_field()).collect::<Vec<_>>()[..] {
        [row] if is_module && !row.is_binary() => Some(row),
        _ => None,
    }
}

/// The length of `Uint`. Shorter integers make a curve's own module quicker.
fn integer_words(sole: Option<&Row>) -> usize {
    // `mul/glv.rs` has constants of four words, and products of eight.
    let sole = sole.filter(|row| row.optional("endomorphism").is_none());
    sole.map_or(10, |row| row.words().max(4) + 1)
}

/// Sets `cfg(lacks = "…")` for each special case that a module's curve is not, to shorten it.
fn announce_lacks(row: &Row) {
    let low_word = |hex: &str| u64::from_str_radix(&hex[hex.len().saturating_sub(16)..], 16);
    let [p, a] = ["modulus", "a"].map(|column| low_word(row.text(column)).expect("hexadecimal"));
    let (is_zero, is_minus_three) = (a == 0, p.wrapping_sub(a) == 3);
    for (case, applies) in [
        ("a = 0", is_zero),
        ("a = -3", is_minus_three),
        ("other a", !is_zero && !is_minus_three),
        ("p = 1 mod 4", p % 4 == 1),
        ("endomorphism", row.optional("endomorphism").is_some()),
    ] {
        if !applies {
            println!("cargo::rustc-cfg=lacks={case:?}");
        }
    }
}

/// Sets `cfg(scheme = "…")` for each scheme that a curve of this build runs, so that no other is linked.
fn announce_schemes(rows: &[Row]) {
    let in_lab = ["keypair", "ecdh", "ecdsa", "sm2", "ed25519", "x25519"].into_iter();
    let in_lab = in_lab.filter(|_| table::has_feature("lab"));
    for scheme in rows.iter().flat_map(Row::schemes).chain(in_lab) {
        println!("cargo::rustc-cfg=scheme={scheme:?}");
    }
}
