//! What every module does around its service.

use alloc::vec::Vec;
use core::cell::Cell;
use curvecraft_core::wire::{DEEP_STACK, SHALLOW_STACK, Served};
use curvecraft_wipe::on_wiped_stack;

/// The table of the prepared key that was used last. It is public, so it may outlive a call.
struct Resident(Cell<Vec<u8>>);

// SAFETY: a module has one thread.
unsafe impl Sync for Resident {}

static TABLE: Resident = Resident(Cell::new(Vec::new()));

/// Has `answer` answer `request`, with the resident table if `prepared`. A `table` that is not empty
/// first takes that one's place.
pub fn serve(
    answer: impl Fn(&[u8], &[u8]) -> Served,
    request: &[u8],
    prepared: bool,
    table: Vec<u8>,
) -> Vec<u8> {
    let table = if table.is_empty() { TABLE.0.take() } else { table };
    let work = || answer(request, if prepared { &table } else { &[] });
    let served = on_wiped_stack::<SHALLOW_STACK, DEEP_STACK, _>(work, |served| served.is_shallow);
    TABLE.0.set(table);
    served.answer
}

/// Traps without a message, which keeps the formatting code out of the module.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
