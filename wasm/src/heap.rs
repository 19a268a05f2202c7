//! The allocator: talc, for its small code, fed first with the module's initial memory.

use core::{alloc::Layout, arch::wasm32};
use curvecraft_wipe::Wiping;
use talc::base::{Talc, binning::Binning};
use talc::{cell::TalcSyncCell, source::Source, wasm::WasmBinning};

const PAGE_BYTES: usize = 1 << 16;

#[global_allocator]
static HEAP: Wiping<TalcSyncCell<Pages, WasmBinning>> =
    Wiping(TalcSyncCell::new_wasm(Pages { begun: false }));

unsafe extern "C" {
    /// The linker's mark for the first byte past the stack and the static data.
    static mut __heap_base: u8;
}

/// Gives what is left of the initial memory, and after that grows the memory.
#[derive(Debug)]
struct Pages {
    begun: bool,
}

// SAFETY: `acquire` allocates nothing.
unsafe impl Source for Pages {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        let mut start = wasm32::memory_size(0) * PAGE_BYTES;
        if core::mem::replace(&mut talc.source.begun, true) {
            // The extra pages hold talc's own records, and the next few allocations.
            let pages = (layout.size() + layout.align()) / PAGE_BYTES + 4;
            if wasm32::memory_grow(0, pages) == usize::MAX {
                return Err(());
            }
        } else {
            start = &raw mut __heap_base as usize;
        }
        let length = wasm32::memory_size(0) * PAGE_BYTES - start;
        // SAFETY: the range lies past all that the module has used so far, and is claimed once.
        unsafe { talc.claim(start as *mut u8, length) }.map(drop).ok_or(())
    }
}
