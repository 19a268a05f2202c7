//! What the core's build scripts do: turn `curves.json` into Rust, and compile the C kernels of
//! `core/simd` for WebAssembly.
//!
//! `CURVECRAFT_EMCC` names Emscripten's `emcc`, with `emar` beside it. Without it the build uses the
//! kernels' Rust twins.

#[allow(dead_code, reason = "the fields use the rest")]
#[path = "../../field/src/prime/digits.rs"]
mod digits;

mod emscripten;
mod named;
mod simd;
mod table;

use emscripten::Emscripten;
use std::{env, fs, path::Path};

/// Writes the files that the crate of the curves includes.
pub fn write_curves() {
    let (rows, out) = (table::rows(), env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let files = [("named.rs", named::constants(&rows)), ("moduli.rs", named::moduli(&rows))];
    for (file, text) in files {
        fs::write(Path::new(&out).join(file), text).expect("a writable OUT_DIR");
    }
}

/// Compiles the C kernels of every field, if this build has them. A module links only its own.
pub fn compile_kernels() {
    println!("cargo::rerun-if-changed=.");
    if let Some(mut emscripten) = Emscripten::find() {
        simd::compile(&mut emscripten, &table::rows());
        emscripten.link();
    }
}

/// Sets `cfg(simd128_kernels)` if this build has the C kernels.
pub fn announce_kernels() {
    println!("cargo::rustc-check-cfg=cfg(simd128_kernels)");
    if Emscripten::find().is_some() {
        println!("cargo::rustc-cfg=simd128_kernels");
    }
}
