//! The only state of the core: the choice of kernels, and the curves opened on them.

use super::Contents;
use crate::curves::{Curve, Tuned, named};
use crate::fault::{Fault, Result, require};
use crate::field::arch::Kernels;
use crate::protocol::{Position, Reader, Scheme, SetupOperation};
use alloc::boxed::Box;
use once_cell::race::OnceBox;

static KERNELS: OnceBox<Kernels> = OnceBox::new();
static OPENED: [OnceBox<Tuned>; named::COUNT] = [const { OnceBox::new() }; named::COUNT];

/// Chooses the kernels of every curve. Only a choice made before the first request counts.
pub fn use_kernels(kernels: Kernels) {
    KERNELS.get_or_init(|| Box::new(kernels));
}

/// The kernels that curves open on: those given to [`use_kernels`], or else all that the CPU has.
pub fn kernels() -> Kernels {
    KERNELS.get().copied().unwrap_or_else(Kernels::detect)
}

/// The curve whose number `reader` has come to, which its first request opens.
pub(super) fn curve<C: Contents>(reader: &Reader) -> Result<&'static dyn Curve> {
    let number = usize::from(reader.read::<u8>()?);
    let open = || C::open(number, kernels(), seed(reader.clone()).ok()).map(Box::new);
    let slot = OPENED.get(number).ok_or(Fault::Closed)?;
    Ok(&**slot.get_or_try_init(|| open().ok_or(Fault::Closed))?)
}

/// The seed in a request of [`SetupOperation::Seed`].
fn seed(reader: Reader<'_>) -> Result<&[u8; 32]> {
    reader.read::<Position>()?;
    require(reader.read::<Scheme>()? == Scheme::Setup, Fault::Closed)?;
    let SetupOperation::Seed { seed } = reader.read()? else { return Err(Fault::Closed) };
    seed.try_into().or(Err(Fault::Closed))
}
