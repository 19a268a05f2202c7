//! What X25519 and X448 compute with: RFC 7748, section 5.

use super::{CurvePoint, Edwards, Encoded};
use crate::curves::{Order, Params, Scalar, montgomery::u_of};
use crate::fault::{Fault, Result, require};
use crate::field::{Lanes, Serial, Uint, prime::PrimeField};
use alloc::vec::Vec;

/// A secret multiple of the cofactor that has as many bits as p.
#[derive(Clone, Copy)]
pub struct Clamped {
    value: Uint,
    bits: usize,
}

impl Clamped {
    /// The one that these bytes stand for, which are as long as a coordinate or a point.
    pub fn new(params: &Params, bytes: &[u8]) -> Self {
        let bits = params.field_bits();
        let mut value = Uint::from_le_bytes(bytes).low_bits(bits);
        value.0[0] &= params.h.0[0].wrapping_neg();
        value.insert(bits - 1, 1);
        Self { value, bits }
    }

    /// Its value, for the layers below.
    pub fn integer(&self) -> &Uint {
        &self.value
    }

    /// The same, modulo the order.
    pub fn reduce(&self, order: &Order) -> Scalar {
        order.reduce(&self.value, self.bits)
    }
}

/// The u in `bytes`, reduced. Any bytes as long as a coordinate are one: spare bits are ignored.
pub fn read_u(params: &Params, bytes: &[u8]) -> Result<Uint> {
    require(bytes.len() == params.field_bytes(), Fault::PointForm)?;
    Ok(Uint::from_le_bytes(bytes).low_bits(params.field_bits()).reduce_once(&params.modulus))
}

/// The bytes of a reduced u, or of a clamped scalar.
pub fn write_u(params: &Params, u: &Uint) -> Encoded {
    Encoded::new(u, params.field_bytes())
}

/// The [Montgomery curve](crate::curves::montgomery) and its twist, with each point known by its
/// reduced u alone. Infinity has u = 0.
pub trait MontgomeryCurve {
    /// The u of a point of the Edwards curve.
    fn u_of(&self, point: &CurvePoint) -> Uint;
    /// That of k·G, which is to be published.
    fn public_u(&self, k: &Clamped) -> Uint;
    /// That of k·P for each k and the P at the same index, in constant time.
    fn mul_u(&self, scalars: &[Clamped], points: &[Uint]) -> Vec<Uint>;
    /// Whether h·P is infinity.
    fn has_small_order_vartime(&self, point: &Uint) -> bool;
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Edwards<F, L> {
    fn u_at(&self, xyz: [&F::Element; 3]) -> Uint {
        let (f, [above, below]) = (self.field(), u_of(self.field(), &self.engine.params, xyz));
        f.integer(&f.mul(&above, &f.invert(&below)))
    }
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> MontgomeryCurve for Edwards<F, L> {
    fn u_of(&self, CurvePoint(xy): &CurvePoint) -> Uint {
        let f = self.field();
        self.u_at([&f.element(&xy.x), &f.element(&xy.y), &f.one()])
    }

    /// From the Edwards curve's table.
    fn public_u(&self, k: &Clamped) -> Uint {
        let [x, y, z, _] = &self.engine.base_points(&[k.reduce(&self.order)])[0];
        self.u_at([x, y, z]).declassify()
    }

    fn mul_u(&self, scalars: &[Clamped], points: &[Uint]) -> Vec<Uint> {
        let scalars: Vec<_> = scalars.iter().map(|k| k.value).collect();
        let bits = self.engine.params.field_bits();
        match self.engine.lanes_for(scalars.len()) {
            Some(lanes) => lanes.ladders(&scalars, bits, points),
            None => self.engine.serial.ladders(&scalars, bits, points),
        }
    }

    fn has_small_order_vartime(&self, point: &Uint) -> bool {
        let h = self.engine.params.h;
        self.engine.serial.ladders(&[h], h.bits_vartime(), &[*point])[0].is_zero().declassify()
    }
}
