//! Requests on Node's thread pool, which all the Workers of a process share.

use crate::service::{self, Serve};
use napi::bindgen_prelude::Uint8ArraySlice;
use napi::{Env, Result, ScopedTask};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The jobs that have a thread, or wait for one.
static CLAIMED: AtomicU32 = AtomicU32::new(0);

/// One of those, until it is dropped.
struct Claim;

impl Drop for Claim {
    fn drop(&mut self) {
        CLAIMED.fetch_sub(1, Relaxed);
    }
}

/// A request for the pool. It borrows nothing from JavaScript, so the Worker that made it may end
/// while it runs.
pub struct Job {
    serve: Serve,
    request: Vec<u8>,
    table: Vec<u8>,
    claim: Option<Claim>,
}

impl Job {
    /// `None` if there are `limit` jobs already.
    pub fn new(serve: Serve, limit: u32, request: &[u8], table: &[u8]) -> Option<Self> {
        CLAIMED
            .fetch_update(Relaxed, Relaxed, |count| (count < limit).then_some(count + 1))
            .ok()?;
        Some(Self { serve, request: request.to_vec(), table: table.to_vec(), claim: Some(Claim) })
    }
}

impl<'env> ScopedTask<'env> for Job {
    type Output = Vec<u8>;
    type JsValue = Uint8ArraySlice<'env>;

    fn compute(&mut self) -> Result<Vec<u8>> {
        let (request, _claim) = (std::mem::take(&mut self.request), self.claim.take());
        Ok(service::answer(self.serve, &request, &self.table))
    }

    fn resolve(&mut self, env: &'env Env, answer: Vec<u8>) -> Result<Self::JsValue> {
        Uint8ArraySlice::copy_from(env, answer)
    }
}
