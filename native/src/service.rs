use curvecraft_core::{curves::named, wire};
use curvecraft_wipe::{Depth, on_wiped_stack};
use napi::{Error, Result};

/// A part of the core that answers requests.
#[derive(Clone, Copy)]
pub enum Service {
    Curve,
    #[cfg(feature = "lab")]
    Lab,
    #[cfg(feature = "keys")]
    Keys,
}

impl Service {
    /// The service that `js/src/backend/addon.ts` gives this number.
    pub fn numbered(number: u32) -> Result<Self> {
        match number {
            0 => Ok(Self::Curve),
            #[cfg(feature = "lab")]
            1 => Ok(Self::Lab),
            #[cfg(feature = "keys")]
            2 => Ok(Self::Keys),
            _ => Err(Error::from_reason("this addon has no such service")),
        }
    }

    /// Answers `request` and wipes the stack.
    pub fn answer(self, request: &[u8], table: &[u8]) -> Vec<u8> {
        let depth = match self {
            Self::Curve if wire::is_single(request) => depth_of_single(request),
            _ => Depth::Deep,
        };
        on_wiped_stack(depth, || match self {
            Self::Curve => wire::serve(request, table),
            #[cfg(feature = "lab")]
            Self::Lab => curvecraft_core::lab::serve(request, table),
            #[cfg(feature = "keys")]
            Self::Keys => curvecraft_core::encoding::keys::serve(request, table),
        })
    }
}

/// The depth for one operation on the curve whose index begins `request`.
fn depth_of_single(request: &[u8]) -> Depth {
    /// The length in hexadecimal of the longest modulus that stays shallow, GF(2^283)'s.
    const SHALLOW_DIGITS: usize = 71;
    match request.first().and_then(|&index| named::ALL.get(usize::from(index))) {
        Some(curve) if curve.modulus.len() <= SHALLOW_DIGITS => Depth::Shallow,
        _ => Depth::Middle,
    }
}
