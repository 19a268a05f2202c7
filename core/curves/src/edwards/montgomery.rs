//! What X25519 computes with: RFC 7748, sections 4.1 and 5.

use super::{Edwards, Encoded};
use crate::curves::{Order, Scalar};
use crate::field::{Lanes, Serial, Uint, prime::PrimeField};
use alloc::vec::Vec;

/// The bits in a clamped scalar, and in a coordinate.
const BITS: usize = 255;

/// A secret multiple of 8 in [2^254, 2^255).
#[derive(Clone, Copy)]
pub struct Clamped(Uint);

impl Clamped {
    /// The one that these bytes stand for.
    pub fn new(bytes: &Encoded) -> Self {
        let mut value = low_bits(bytes);
        value.0[0] &= !7;
        value.insert(BITS - 1, 1);
        Self(value)
    }

    /// Its value, for the layers below.
    pub fn integer(&self) -> &Uint {
        &self.0
    }

    /// The same, modulo the order.
    pub fn reduce(&self, order: &Order) -> Scalar {
        order.reduce(&self.0, BITS)
    }
}

/// The integer in all but the highest bit.
pub fn low_bits(bytes: &Encoded) -> Uint {
    let (words, _) = bytes.as_chunks();
    let mut value = Uint::from_words::<4>(&core::array::from_fn(|i| u64::from_le_bytes(words[i])));
    value.0[3] &= u64::MAX >> 1;
    value
}

/// The bytes of a reduced integer.
pub fn to_bytes(value: &Uint) -> Encoded {
    let mut bytes = [0; 32];
    value.write_be_bytes(&mut bytes);
    bytes.reverse();
    bytes
}

/// The curve and its twist, with each point known by its u alone. Any bytes are a u.
pub trait MontgomeryCurve {
    /// k·G, which is to be published.
    fn public_point(&self, k: &Clamped) -> Encoded;
    /// k·P for each k and the P at the same index, in constant time. A P of small order gives zeros.
    fn mul(&self, scalars: &[Clamped], points: &[Encoded]) -> Vec<Encoded>;
    /// Whether 8·P is infinity.
    fn has_small_order_vartime(&self, point: &Encoded) -> bool;
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Edwards<F, L> {
    /// The coordinate in all but the highest bit, reduced.
    fn coordinate(&self, bytes: &Encoded) -> Uint {
        low_bits(bytes).reduce_once(&self.engine.params.modulus)
    }
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> MontgomeryCurve for Edwards<F, L> {
    /// From the Edwards curve's table: u = (1 + y)/(1 − y) = (Z + Y)/(Z − Y).
    fn public_point(&self, k: &Clamped) -> Encoded {
        let (f, [_, y, z, _]) =
            (self.field(), self.engine.base_points(&[k.reduce(&self.order)])[0]);
        to_bytes(&f.integer(&f.mul(&f.add(&z, &y), &f.invert(&f.sub(&z, &y)))).declassify())
    }

    fn mul(&self, scalars: &[Clamped], points: &[Encoded]) -> Vec<Encoded> {
        let scalars: Vec<_> = scalars.iter().map(|k| k.0).collect();
        let points: Vec<_> = points.iter().map(|u| self.coordinate(u)).collect();
        let products = match self.engine.lanes_for(scalars.len()) {
            Some(lanes) => lanes.ladders(&scalars, BITS, &points),
            None => self.engine.serial.ladders(&scalars, BITS, &points),
        };
        products.iter().map(to_bytes).collect()
    }

    fn has_small_order_vartime(&self, point: &Encoded) -> bool {
        let product =
            self.engine.serial.ladders(&[Uint::from_word(8)], 4, &[self.coordinate(point)]);
        product[0].is_zero().declassify()
    }
}
