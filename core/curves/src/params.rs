//! Domain parameters, as plain integers that nothing has checked.

use crate::field::{Choice, Uint};
pub use crate::protocol::Family;

/// Two coordinates. Only a [`Point`](super::Point) is known to be on a curve.
#[derive(Clone, Copy, Default)]
#[cfg_attr(any(test, feature = "compare"), derive(Debug, PartialEq, Eq))]
pub struct Xy {
    /// x.
    pub x: Uint,
    /// y.
    pub y: Uint,
}

impl Xy {
    /// Gives up the secret. Say beside the call why it is public.
    pub fn declassify(&self) -> Self {
        Self { x: self.x.declassify(), y: self.y.declassify() }
    }
}

/// The domain parameters of a curve.
#[derive(Clone)]
#[cfg_attr(any(test, feature = "compare"), derive(Debug, PartialEq, Eq))]
pub struct Params {
    /// The form of its equation.
    pub family: Family,
    /// The field's prime, or its reduction polynomial with one bit per coefficient.
    pub modulus: Uint,
    /// The coefficient a.
    pub a: Uint,
    /// The coefficient b, or an Edwards curve's d.
    pub b: Uint,
    /// The generator G.
    pub generator: Xy,
    /// The order of G: an odd prime, but on a small curve of the lab.
    pub n: Uint,
    /// The cofactor.
    pub h: Uint,
    /// Whether n − 1 is no secret key, as where signing divides by 1 + d.
    pub excludes_minus_one: bool,
}

impl Params {
    /// The length of a coordinate in bits.
    pub const fn field_bits(&self) -> usize {
        self.modulus.bits_vartime() - matches!(self.family, Family::Binary) as usize
    }

    /// The length of a coordinate in bytes.
    pub const fn field_bytes(&self) -> usize {
        self.field_bits().div_ceil(8)
    }

    /// The negative of a reduced coordinate, in a prime field.
    pub fn negate(&self, value: &Uint) -> Uint {
        self.modulus.wrapping_sub(value).reduce_once(&self.modulus)
    }

    /// The one of ±`value` whose lowest bit is `odd`, in a prime field. Zero stays zero.
    pub fn with_parity(&self, value: &Uint, odd: Choice) -> Uint {
        Uint::select(value.bit(0) ^ odd, &self.negate(value), value)
    }
}
