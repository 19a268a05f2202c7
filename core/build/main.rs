//! Compiles the C kernels in `simd/` into a WebAssembly build.
//!
//! `CURVECRAFT_EMCC` names Emscripten's `emcc`, with `emar` beside it. Without it the build uses the
//! kernels' Rust twins.

#[allow(dead_code)]
#[path = "../src/curves/named.rs"]
mod named;

mod emscripten;

use emscripten::Emscripten;
use std::env;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(simd128_kernels)");
    println!("cargo::rerun-if-env-changed=CURVECRAFT_EMCC");
    println!("cargo::rerun-if-changed=simd");
    if env::var("CARGO_CFG_TARGET_ARCH").as_deref() != Ok("wasm32") {
        return;
    }
    let Some(mut emscripten) = Emscripten::find() else {
        return;
    };
    emscripten.compile("scan.c", "scan", &[]);
    emscripten.link();
    println!("cargo::rustc-cfg=simd128_kernels");
}

/// The curves of a family that this build has the features of.
#[allow(dead_code)]
fn enabled(family: named::Family) -> impl Iterator<Item = &'static named::Named> {
    named::ALL.into_iter().filter(move |curve| {
        let feature = format!("CARGO_FEATURE_{}", curve.name.to_uppercase());
        curve.family == family && env::var_os(feature).is_some()
    })
}
