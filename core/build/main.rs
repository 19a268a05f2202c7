//! Compiles the C kernels in `simd/` into a WebAssembly build.
//!
//! `CURVECRAFT_EMCC` names Emscripten's `emcc`, with `emar` beside it. Without it the build uses the
//! kernels' Rust twins.

#[allow(dead_code)]
#[path = "../src/curves/named.rs"]
mod named;

mod binary;
mod emscripten;
mod prime;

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
    for curve in enabled(named::Family::Prime) {
        prime::compile(&mut emscripten, curve);
    }
    for curve in enabled(named::Family::Binary) {
        binary::compile(&mut emscripten, curve);
    }
    emscripten.link();
    println!("cargo::rustc-cfg=simd128_kernels");
}

/// The curves of a family whose fields this build has.
fn enabled(family: named::Family) -> impl Iterator<Item = &'static named::Named> {
    let has =
        |feature: &str| env::var_os(format!("CARGO_FEATURE_{}", feature.to_uppercase())).is_some();
    let all = has("all_fields");
    named::ALL.into_iter().filter(move |curve| curve.family == family && (all || has(curve.name)))
}
