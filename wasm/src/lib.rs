//! The WebAssembly binding. A module holds one service: the lab or key files if it has that
//! feature, and otherwise the curves that the core was built with.

#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

mod heap;

use alloc::vec::Vec;
use curvecraft_wipe::{Depth, on_wiped_stack};
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(all(feature = "keys", not(feature = "lab")))]
use curvecraft_core::encoding::keys as service;
#[cfg(feature = "lab")]
use curvecraft_core::lab as service;
#[cfg(not(any(feature = "lab", feature = "keys")))]
use curvecraft_core::wire as service;

/// Answers `request`. The glue copies the arguments in and the answer out, and frees all three.
#[wasm_bindgen]
pub fn serve(request: &[u8], table: &[u8]) -> Vec<u8> {
    let tuned = cfg!(not(any(feature = "lab", feature = "keys")));
    let depth = match tuned && curvecraft_core::wire::is_single(request) {
        true => Depth::Shallow,
        false => Depth::Deep,
    };
    on_wiped_stack(depth, || service::serve(request, table))
}

/// Traps without a message, which keeps the formatting code out of the module.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
