//! Messages that come in pieces. The core keeps nothing of one: each request brings the state that
//! the last one gave, and only the last piece gets a result.

use super::hash::{Digest, Function};
use crate::fault::{Fault, Result, require};
use crate::field::Choice;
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
        self.digest_between(hash, [prefix, &[]], piece)
    }

    /// The same with a `suffix` after the message.
    pub fn digest_between(
        &self,
        hash: Function,
        [prefix, suffix]: [&[u8]; 2],
        piece: &[u8],
    ) -> Result<Digest> {
        let parts = &[if self.is_start() { prefix } else { &[] }, piece, suffix];
        if self.is_last {
            return hash.finish(self.state, parts);
        }
        let mut state = Vec::new();
        hash.absorb(self.state, &parts[..2], &mut state)?;
        self.suspend(Next::More(state))
    }

    /// For a scheme that reads its message twice, to make a nonce and then a challenge: the digest of
    /// `prefix` and the message. A message in pieces gives it in each request of its second reading.
    pub fn first_digest(&self, hash: Function, prefix: &[u8], piece: &[u8]) -> Result<Digest> {
        let state = match self.state {
            [] if self.is_last => return Ok(hash.digest(&[prefix, piece])),
            [] => self.state,
            [FIRST_READING, state @ ..] => state,
            _ => return Digest::from_bytes(self.second_reading()?[0]).ok_or(Fault::BadRequest),
        };
        let parts = &[if state.is_empty() { prefix } else { &[] }, piece];
        if self.is_last {
            return self.suspend(Next::Again(second_state([
                &hash.finish(state, parts)?,
                &[],
                &[],
            ])));
        }
        let mut next = alloc::vec![FIRST_READING];
        hash.absorb(state, parts, &mut next)?;
        self.suspend(Next::More(next))
    }

    /// Then the digest of the second of `prefixes` and the message. The first is that of
    /// [`Stream::first_digest`], which is computed anew beside this one: a message that changed in
    /// between would sign another challenge with the same nonce, and so give the key away.
    pub fn second_digest(
        &self,
        hash: Function,
        prefixes: [&[u8]; 2],
        piece: &[u8],
    ) -> Result<Digest> {
        if self.is_start() {
            return Ok(hash.digest(&[prefixes[1], piece]));
        }
        let [first, states @ ..] = self.second_reading()?;
        let parts = |i: usize| [if states[i].is_empty() { prefixes[i] } else { &[] }, piece];
        if self.is_last {
            let again = hash.finish(states[0], &parts(0))?;
            require(Choice::is_equal(&again, first).declassify(), Fault::MessageChanged)?;
            return hash.finish(states[1], &parts(1));
        }
        let mut next = [Vec::new(), Vec::new()];
        for (i, next) in next.iter_mut().enumerate() {
            hash.absorb(states[i], &parts(i), next)?;
        }
        self.suspend(Next::More(second_state([first, &next[0], &next[1]])))
    }

    /// The parts of a [`second_state`].
    fn second_reading(&self) -> Result<[&'a [u8]; 3]> {
        let [SECOND_READING, a, b, rest @ ..] = self.state else {
            return Err(Fault::BadRequest);
        };
        let (first, rest) = rest.split_at_checked((*a).into()).ok_or(Fault::BadRequest)?;
        let (again, second) = rest.split_at_checked((*b).into()).ok_or(Fault::BadRequest)?;
        Ok([first, again, second])
    }
}

/// The first byte of a state, where a message is read twice.
const FIRST_READING: u8 = 1;
const SECOND_READING: u8 = 2;

/// The state of a second reading, from the first one's digest and the states of its two hashes.
fn second_state([first, again, second]: [&[u8]; 3]) -> Vec<u8> {
    [&[SECOND_READING, first.len() as u8, again.len() as u8], first, again, second].concat()
}
