//! The WebAssembly binding. A module holds one service: the lab or key files if it has that
//! feature, and otherwise the curves that the core was built with.

#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

mod heap;

use alloc::vec::Vec;
use core::cell::Cell;
use curvecraft_core::wire::{DEEP_STACK, SHALLOW_STACK, Served};
use curvecraft_wipe::on_wiped_stack;
use wasm_bindgen::prelude::wasm_bindgen;

/// The table of the prepared key that was used last. It is public, so it may outlive a call.
struct Resident(Cell<Vec<u8>>);

// SAFETY: a module has one thread.
unsafe impl Sync for Resident {}

static TABLE: Resident = Resident(Cell::new(Vec::new()));

/// Answers `request`, with the resident table if `prepared`. A `table` that is not empty first
/// takes that one's place. The glue copies the arguments in and the answer out.
#[wasm_bindgen]
pub fn serve(request: &[u8], prepared: bool, table: Vec<u8>) -> Vec<u8> {
    let table = if table.is_empty() { TABLE.0.take() } else { table };
    let work = || answer(request, if prepared { &table } else { &[] });
    let served = on_wiped_stack::<SHALLOW_STACK, DEEP_STACK, _>(work, |served| served.is_shallow);
    TABLE.0.set(table);
    served.answer
}

fn answer(request: &[u8], _table: &[u8]) -> Served {
    #[cfg(feature = "lab")]
    return curvecraft_core::lab::serve(request).into();
    #[cfg(all(feature = "keys", not(feature = "lab")))]
    return curvecraft_core::encoding::keys::serve(request).into();
    #[cfg(not(any(feature = "lab", feature = "keys")))]
    return curvecraft_core::wire::serve(request, _table);
}

/// Traps without a message, which keeps the formatting code out of the module.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
