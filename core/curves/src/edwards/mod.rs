//! Twisted Edwards curves with cofactor 4 or 8, and the Montgomery curves that go with them.

mod encoding;
mod group;
mod methods;
mod montgomery;
mod ristretto;
mod sum;
mod verify;
mod whole;

#[cfg(test)]
mod tests;

pub use encoding::{CurvePoint, Decoder, Encoded};
pub use encoding::{decode_scalar, encode_scalar, point_bytes, reduce};
pub use montgomery::{Clamped, MontgomeryCurve, read_u, write_u};
pub use ristretto::Ristretto;
pub use verify::Equation;
pub use whole::EdwardsGroup;

use super::maps::Elligator;
use super::{Curve, Order, Params, engine::Engine, fields::Fields, montgomery::coefficient};
use crate::field::prime::{PrimeField, SquareRoots};
use crate::field::{Lanes, Serial};
use crate::point::Coordinates;
use crate::point::twisted::{Extended, Niels};
use alloc::vec::Vec;
use methods::EdwardsMethods;
use once_cell::race::OnceBox;

/// The tuned path over the field `F`, with its batches in `L` if the CPU can.
pub struct Edwards<F: PrimeField + Serial, L: PrimeField + Lanes> {
    engine: Engine<EdwardsMethods<F>, EdwardsMethods<L>>,
    order: Order,
    roots: SquareRoots<F::Element>,
    lane_roots: OnceBox<SquareRoots<L::Element>>,
    /// The odd multiples of the generator, for each half of a scalar.
    multiples: OnceBox<[Vec<Niels<F::Element>>; 2]>,
    map: Option<Elligator<F>>,
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Edwards<F, L> {
    /// For an a that is a square and a d that is none. `window` is that of the generator's table.
    /// The ladder also needs the Montgomery curve's (A + 2)/4 to be a word of 32 bits.
    pub fn new(params: &Params, window: usize, fields: Fields<F, L>) -> Self {
        let f = &fields.serial;
        let roots = SquareRoots::new(f, &params.modulus);
        let a24 = &f.integer(&f.half(&f.add(&f.half(&coefficient(f, params)), &f.one())));
        let methods = Fields {
            serial: EdwardsMethods::new(fields.serial, params, a24),
            lanes: fields.lanes.map(|lanes| EdwardsMethods::new(lanes, params, a24)),
            kernels: fields.kernels,
        };
        Self {
            engine: Engine::new(params, window, methods),
            order: Order::new(&params.n),
            roots,
            lane_roots: OnceBox::new(),
            multiples: OnceBox::new(),
            map: None,
        }
    }

    /// The same, with a map for hashing to it if there is one.
    pub fn with_map(self, map: Option<Elligator<F>>) -> Self {
        Self { map, ..self }
    }

    fn decoder(&self) -> Decoder<'_, F> {
        let Engine { params, serial, .. } = &self.engine;
        Decoder { params, curve: &serial.curve, roots: &self.roots }
    }

    /// h·P.
    fn clear_cofactor(&self, p: &Extended<F::Element>) -> Extended<F::Element> {
        self.engine.serial.curve.double_times(p, self.engine.params.h.bits_vartime() - 1)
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
        self.engine.params.field_bits() <= 256
    }

    fn edwards(&self) -> Option<&dyn EdwardsGroup> {
        Some(self)
    }
}
