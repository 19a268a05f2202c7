use curvecraft_core::fault::Fault;
use curvecraft_core::protocol::{Numbered, Service};
use curvecraft_core::wire::{self, DEEP_STACK, SHALLOW_STACK, Served};
use curvecraft_wipe::on_wiped_stack;
use napi::{Error, Result};
use std::alloc::{GlobalAlloc, Layout, System};

/// A service's way to answer a request, given a table.
pub type Serve = fn(&[u8], &[u8]) -> Served;

/// The [`Service`] with this number.
pub fn find(number: u32) -> Result<Serve> {
    match Service::ALL.get(number as usize) {
        Some(Service::Curve) => Ok(wire::serve),
        #[cfg(feature = "lab")]
        Some(Service::Lab) => Ok(|request, _| curvecraft_core::lab::serve(request).into()),
        #[cfg(feature = "keys")]
        Some(Service::Keys) => {
            Ok(|request, _| curvecraft_core::encoding::keys::serve(request).into())
        }
        _ => Err(Error::from_reason("this addon has no such service")),
    }
}

/// Answers `request` and wipes the stack.
pub fn answer(serve: Serve, request: &[u8], table: &[u8]) -> Vec<u8> {
    if !has_memory_for(request.len()) {
        return Fault::NoMemory.at(None).to_answer();
    }
    let work = || serve(request, table);
    on_wiped_stack::<SHALLOW_STACK, DEEP_STACK, _>(work, |served| served.is_shallow).answer
}

/// Whether the most memory that a request of this length may take can be had. An allocation that
/// fails in the middle of one would abort the process. The terms of a sum grow most when decoded, and
/// a long message is held a few times over.
fn has_memory_for(length: usize) -> bool {
    if length < 64 << 10 {
        return true;
    }
    let needed = length.saturating_mul(32).min(64 << 20).saturating_add(length.saturating_mul(4));
    let Ok(layout) = Layout::array::<u8>(needed) else { return false };
    // SAFETY: the size is not zero, and the block is freed untouched, as it was allocated.
    unsafe {
        let block = std::hint::black_box(System.alloc(layout));
        (!block.is_null()).then(|| System.dealloc(block, layout)).is_some()
    }
}
