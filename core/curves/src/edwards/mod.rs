//! Curve25519, as a twisted Edwards curve with cofactor 8 and as the Montgomery curve equivalent to it.

mod encoding;
mod group;
mod methods;
mod montgomery;
mod sum;

#[cfg(test)]
mod tests;

pub use encoding::{CurvePoint, Decoder};
pub use group::EdwardsGroup;
pub use montgomery::{Clamped, MontgomeryCurve, low_bits, to_bytes};

use super::{Curve, Order, Params, engine::Engine, fields::Fields};
use crate::field::prime::{PrimeField, SquareRoots};
use crate::field::{Lanes, Serial};
use crate::point::twisted::Niels;
use alloc::vec::Vec;
use methods::EdwardsMethods;
use once_cell::race::OnceBox;

/// A key, a coordinate or a scalar as this curve's schemes write it, low byte first.
pub type Encoded = [u8; 32];

/// The tuned path over the field `F`, with its batches in `L` if the CPU can.
pub struct Edwards<F: PrimeField + Serial, L: PrimeField + Lanes> {
    engine: Engine<EdwardsMethods<F>, EdwardsMethods<L>>,
    order: Order,
    roots: SquareRoots<F::Element>,
    /// The odd multiples of the generator.
    multiples: OnceBox<Vec<Niels<F::Element>>>,
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Edwards<F, L> {
    /// `window` is that of the generator's table.
    pub fn new(params: &Params, window: usize, fields: Fields<F, L>) -> Self {
        let roots = SquareRoots::new(&fields.serial, &params.modulus);
        let methods = Fields {
            serial: EdwardsMethods::new(fields.serial, params),
            lanes: fields.lanes.map(|lanes| EdwardsMethods::new(lanes, params)),
            kernels: fields.kernels,
        };
        Self {
            engine: Engine::new(params, window, methods),
            order: Order::new(&params.n),
            roots,
            multiples: OnceBox::new(),
        }
    }

    fn field(&self) -> &F {
        &self.engine.serial.curve.field
    }
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Curve for Edwards<F, L> {
    fn kernels(&self) -> &[&'static str] {
        &self.engine.kernels
    }

    fn build_tables(&self) {
        self.engine.build_tables();
        self.generator_multiples();
    }

    fn has_short_elements(&self) -> bool {
        self.engine.lanes_for(usize::MAX).is_none()
    }

    fn edwards(&self) -> Option<&dyn EdwardsGroup> {
        Some(self)
    }

    fn montgomery(&self) -> Option<&dyn MontgomeryCurve> {
        Some(self)
    }
}
