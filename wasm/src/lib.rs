//! The WebAssembly binding. A module holds one service: the lab or key files if it has that
//! feature, and otherwise the curves that the core was built with.

#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

use alloc::vec::Vec;
use curvecraft_wipe::{Depth, Wiping, on_wiped_stack};
use rlsf::SmallGlobalTlsf;
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(all(feature = "keys", not(feature = "lab")))]
use curvecraft_core::encoding::keys as service;
#[cfg(feature = "lab")]
use curvecraft_core::lab as service;
#[cfg(not(any(feature = "lab", feature = "keys")))]
use curvecraft_core::wire as service;

#[global_allocator]
static HEAP: Wiping<SmallGlobalTlsf> = Wiping(SmallGlobalTlsf::new());

/// Answers `request`. The glue copies the arguments in and the answer out, and frees all three.
#[wasm_bindgen]
pub fn serve(request: &[u8], table: &[u8]) -> Vec<u8> {
    on_wiped_stack(Depth::Any, || service::serve(request, table))
}

/// Traps without a message, which keeps the formatting code out of the module.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
