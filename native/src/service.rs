use curvecraft_core::wire::{self, DEEP_STACK, SHALLOW_STACK, Served};
use curvecraft_core::{numbered::Numbered, wire::Service};
use curvecraft_wipe::on_wiped_stack;
use napi::{Error, Result};

/// A service's way to answer a request, given a table.
pub type Serve = fn(&[u8], &[u8]) -> Served;

/// The [`Service`] with this number.
pub fn find(number: u32) -> Result<Serve> {
    match u8::try_from(number).ok().and_then(Service::numbered) {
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
    let work = || serve(request, table);
    on_wiped_stack::<SHALLOW_STACK, DEEP_STACK, _>(work, |served| served.is_shallow).answer
}
