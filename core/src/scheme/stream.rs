//! Messages that come in pieces. The core keeps nothing of one: each request brings the state that
//! the last one gave, and only the last piece gets a result.

use super::hash::{Digest, Function};
use crate::fault::{Fault, Result};
use alloc::vec::Vec;
use core::cell::Cell;

/// What a request asks for in place of a result.
pub enum Next {
    /// The next piece, with this state.
    More(Vec<u8>),
    /// The message from its start, with this state.
    Again(Vec<u8>),
}

/// How far a request's message has come. A short one is its own first and last piece.
pub struct Stream<'a> {
    is_last: bool,
    state: &'a [u8],
    next: Cell<Option<Next>>,
}

impl<'a> Stream<'a> {
    /// For a piece that follows `state`, which is empty at the start.
    pub fn new(is_last: bool, state: &'a [u8]) -> Self {
        Self { is_last, state, next: Cell::new(None) }
    }

    /// Whether this is the first piece, before which a scheme may hash a prefix.
    pub fn is_start(&self) -> bool {
        self.state.is_empty()
    }

    /// What to answer with, whatever the scheme made of [`Fault::Unfinished`].
    pub fn take_next(&self) -> Option<Next> {
        self.next.take()
    }

    fn suspend<T>(&self, next: Next) -> Result<T> {
        self.next.set(Some(next));
        Err(Fault::Unfinished)
    }

    /// The digest of `prefix` and the message, once `piece` is its last.
    #[inline(never)]
    pub fn digest(&self, hash: Function, prefix: &[u8], piece: &[u8]) -> Result<Digest> {
        let parts = &[if self.is_start() { prefix } else { &[] }, piece];
        if self.is_last {
            return hash.finish(self.state, parts);
        }
        let mut state = Vec::new();
        hash.absorb(self.state, parts, &mut state)?;
        self.suspend(Next::More(state))
    }
}
