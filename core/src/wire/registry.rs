//! The only state of the core: the choice of kernels, and the curves opened on them.

use super::record::Status;
use super::request::{Operation, Request};
use crate::curves::{self, Family, Tuned, named};
use crate::field::arch::Kernels;
use alloc::boxed::Box;
use once_cell::race::OnceBox;

const CURVES: usize = named::ALL.len();

static KERNELS: OnceBox<Kernels> = OnceBox::new();
static OPENED: [OnceBox<Tuned>; CURVES] = [const { OnceBox::new() }; CURVES];

/// Bit i says whether curve i randomises its coordinates, and so cannot open without a seed.
const SEEDED: u32 = {
    let (mut bits, mut i) = (0, 0);
    while i < CURVES {
        bits |= (matches!(named::ALL[i].family, Family::Binary) as u32) << i;
        i += 1;
    }
    bits
};

/// Chooses the kernels of every curve. Only a choice made before the first request counts.
pub fn use_kernels(kernels: Kernels) {
    KERNELS.get_or_init(|| Box::new(kernels));
}

/// The kernels that curves open on: those given to [`use_kernels`], or else all that the CPU has.
pub fn kernels() -> Kernels {
    *KERNELS.get_or_init(|| Box::new(Kernels::detect()))
}

/// The curve at `index` in [`named::ALL`], which `request` opens if it is the first.
pub(super) fn curve(index: usize, request: &[u8]) -> Result<&'static Tuned, Status> {
    let slot = OPENED.get(index).ok_or(Status::Closed)?;
    slot.get_or_try_init(|| {
        let seed = match SEEDED >> index & 1 {
            0 => &[0; 32],
            _ => seed(request).ok_or(Status::Closed)?,
        };
        let curve = curves::open(index, kernels(), seed);
        curve.map(Box::new).ok_or(Status::Closed)
    })
}

fn seed(request: &[u8]) -> Option<&[u8; 32]> {
    let request = Request::parse(request).filter(|request| request.operation == Operation::Seed)?;
    request.entropy.try_into().ok()
}
