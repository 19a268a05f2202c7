//! The Node addon. It holds every service, and `js/src/backend/addon.ts` is its one caller.

mod pool;
mod service;

use curvecraft_core::{field::arch::Kernels, wire};
use curvecraft_wipe::Wiping;
use napi::bindgen_prelude::{AsyncTask, Either, Uint8ArraySlice};
use napi::{Env, Error, Result};
use napi_derive::napi;
use pool::Job;
use std::alloc::System;

#[global_allocator]
static HEAP: Wiping<System> = Wiping(System);

/// Holds the kernels to the set with this name. It must come before any request.
#[napi]
pub fn limit_kernels(name: String) {
    wire::use_kernels(Kernels::detect().held_to(&name));
}

/// Answers the request in the first `length` bytes of `frame`, and zeroes it. The answer takes its
/// place and the result is its length, unless it does not fit: then the result is the answer.
/// Making a typed array here costs several times the rest of the call.
#[napi]
pub fn call<'env>(
    env: &'env Env,
    service: u32,
    mut frame: Uint8ArraySlice,
    length: u32,
    table: Option<&[u8]>,
) -> Result<Either<u32, Uint8ArraySlice<'env>>> {
    // SAFETY: no JavaScript runs while the slice is in use, and the frame is the package's own: it
    // is not shared with another thread, and no table is a view of it.
    let frame = unsafe { frame.as_mut() };
    let request = frame
        .get_mut(..length as usize)
        .ok_or_else(|| Error::from_reason("the request is longer than its frame"))?;
    let answer = service::answer(service::find(service)?, request, table.unwrap_or_default());
    request.fill(0);
    match frame.get_mut(..answer.len()) {
        Some(place) => {
            place.copy_from_slice(&answer);
            Ok(Either::A(answer.len() as u32))
        }
        None => Uint8ArraySlice::copy_from(env, answer).map(Either::B),
    }
}

/// Copies `request` and `table`, and answers on Node's thread pool. It gives `null` if the addon
/// already holds `threads` of that pool, for this Worker or for any other.
#[napi]
pub fn call_async(
    service: u32,
    threads: u32,
    request: &[u8],
    table: Option<&[u8]>,
) -> Result<Option<AsyncTask<Job>>> {
    let job = Job::new(service::find(service)?, threads, request, table.unwrap_or_default());
    Ok(job.map(AsyncTask::new))
}
