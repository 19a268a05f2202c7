//! Lays out a module's linear memory.

/// The stack, which comes first, so that an overflow traps and overwrites nothing.
const STACK_BYTES: usize = 256 << 10;
/// Room for the stack, 1 MB of tables and what building them takes, so that no single call grows
/// the memory. Pages that are never touched cost nothing.
const INITIAL_BYTES: usize = 4 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").as_deref() == Ok("wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
        println!("cargo::rustc-link-arg=--initial-memory={INITIAL_BYTES}");
        // The module passes no references. Unless told so, wasm-bindgen adds a table for them.
        println!("cargo::rustc-link-arg=--no-check-features");
        println!("cargo::rustc-link-arg=--features=multivalue");
    }
}
