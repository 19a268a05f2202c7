//! What both bindings do so that no copy of a secret outlives a call: the heap is zeroed as it is
//! freed, and the stack when the call returns. The core can therefore treat secrets as plain values.

#![cfg_attr(not(test), no_std)]

mod heap;
mod stack;

pub use heap::Wiping;
pub use stack::on_wiped_stack;
