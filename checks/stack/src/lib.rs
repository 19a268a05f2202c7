//! An addon with which `js/test/package/stack.test.js` sees what a call leaves on the stack, in the
//! same way on every platform.

use napi::Result;
use napi::bindgen_prelude::{Buffer, Function};
use napi_derive::napi;
use std::hint::black_box;

const DEPTH: usize = 256 << 10;

/// Fills the stack below its caller with `byte`, and returns the lowest address that it filled.
#[inline(never)]
fn paint(byte: u8) -> usize {
    black_box(&mut [byte; DEPTH]).as_ptr().expose_provenance()
}

/// Paints the stack with `byte`, calls `work`, and returns the painted part, its deep end first.
#[napi]
pub fn stack_after(byte: u8, work: Function<(), ()>) -> Result<Buffer> {
    let mut copy = vec![0; DEPTH];
    let start = std::ptr::with_exposed_provenance::<u8>(paint(byte));
    work.call(())?;
    for (i, byte) in copy.iter_mut().enumerate() {
        // SAFETY: not by the language's rules, as the frame has ended. Its pages stay mapped, and
        // reading what is left in them is this crate's purpose.
        *byte = unsafe { start.add(i).read_volatile() };
    }
    Ok(copy.into())
}
