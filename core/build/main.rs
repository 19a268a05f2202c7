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
    println!("cargo::rustc-check-cfg=cfg(simd128_kernels, endomorphism)");
    println!("cargo::rustc-check-cfg=cfg(scheme, values(any()))");

    let rows = table::rows();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    for (file, text) in [("named.rs", named::constants(&rows)), ("moduli.rs", named::moduli(&rows))]
    {
        fs::write(Path::new(&out).join(file), text).expect("a writable OUT_DIR");
    }
    announce_schemes(&rows);

    if env::var("CARGO_CFG_TARGET_ARCH").as_deref() == Ok("wasm32")
        && let Some(mut emscripten) = Emscripten::find()
    {
        simd::compile(&mut emscripten, &rows);
        emscripten.link();
        println!("cargo::rustc-cfg=simd128_kernels");
    }
}

/// Sets `cfg(scheme = "…")` for each scheme that a curve of this build runs, so that no other is linked.
fn announce_schemes(rows: &[Row]) {
    let in_lab = ["keypair", "ecdh", "ecdsa", "sm2"].into_iter();
    let in_lab = in_lab.filter(|_| table::has_feature("lab"));
    for scheme in rows.iter().flat_map(Row::schemes).chain(in_lab) {
        println!("cargo::rustc-cfg=scheme={scheme:?}");
    }
    if rows.iter().any(|row| row.is_tuned() && row.optional("endomorphism").is_some()) {
        println!("cargo::rustc-cfg=endomorphism");
    }
}
