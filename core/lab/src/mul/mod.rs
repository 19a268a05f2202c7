//! The multipliers. They know points through a [`Law`](super::law::Law) alone, so each is compiled
//! once for all coordinate systems. None is constant time.

mod comb;
mod digits;
mod interleave;
mod ladder;
mod low_first;
mod multiples;
mod plan;
mod sum;
mod table;
mod tau;
mod walk;

pub use digits::digits;
pub use plan::Plan;
pub use walk::{Step, Walk};
