//! What EdDSA computes with: all the points of the curve, whose number is h·n.

use super::{CurvePoint, Edwards, Equation, MontgomeryCurve};
use crate::curves::{Group, Scalar, engine::Methods};
use crate::fault::Result;
use crate::field::{Lanes, Serial, prime::PrimeField};
use crate::mul::booth_table::Shape;
use crate::point::{Coordinates, twisted::Niels};
use alloc::vec::Vec;

/// The points of a twisted Edwards curve, in RFC 8032's encoding. G has order n.
pub trait EdwardsGroup: Group + MontgomeryCurve {
    /// k·G for each k, in constant time, where the point is to be published.
    fn public_points(&self, scalars: &[Scalar]) -> Vec<CurvePoint>;

    /// The point in `bytes`, whose y may be unreduced and whose zero x may have a sign.
    fn decode_vartime(&self, bytes: &[u8]) -> Result<CurvePoint>;
    /// Refuses such encodings. It takes no root, so what passes may still be off the curve.
    fn require_canonical_vartime(&self, bytes: &[u8]) -> Result<()>;
    /// The same, and refuses the points of small order too.
    fn require_strict_vartime(&self, bytes: &[u8]) -> Result<()>;

    /// Whether each equation holds, or with `cofactored` whether it does times h. A key that does
    /// not decode gives its fault, and such an R makes it false. Without `cofactored`, the caller must
    /// itself refuse an R that is not canonical.
    fn verify_vartime(&self, equations: &[Equation], cofactored: bool) -> Vec<Result<bool>>;
    /// Multiples of a key, which mean something to this curve on these kernels only.
    fn prepare_vartime(&self, key: &CurvePoint) -> Vec<u8>;
    /// That verdict for the key behind `table`. It is false if the table has the wrong length.
    fn verify_prepared_vartime(&self, equation: &Equation, table: &[u8], cofactored: bool) -> bool;
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Edwards<F, L> {
    fn key_shape(&self) -> Shape {
        Shape::for_key::<Niels<F::Element>>(self.order.bits())
    }
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> EdwardsGroup for Edwards<F, L> {
    fn public_points(&self, scalars: &[Scalar]) -> Vec<CurvePoint> {
        self.engine.mul_base(scalars).iter().map(|xy| CurvePoint(xy.declassify())).collect()
    }

    fn decode_vartime(&self, bytes: &[u8]) -> Result<CurvePoint> {
        self.decoder().decode(bytes)
    }

    fn require_canonical_vartime(&self, bytes: &[u8]) -> Result<()> {
        self.decoder().require_canonical(bytes)
    }

    fn require_strict_vartime(&self, bytes: &[u8]) -> Result<()> {
        self.decoder().require_strict(bytes)
    }

    fn verify_vartime(&self, equations: &[Equation], cofactored: bool) -> Vec<Result<bool>> {
        self.verdicts_vartime(equations, cofactored)
    }

    fn prepare_vartime(&self, key: &CurvePoint) -> Vec<u8> {
        let opposite = key.opposite(&self.engine.params);
        self.engine.table_vartime(&opposite, self.key_shape()).as_bytes().to_vec()
    }

    /// An inversion is quicker than a root, so R is decoded only if the encodings differ.
    fn verify_prepared_vartime(&self, equation: &Equation, table: &[u8], cofactored: bool) -> bool {
        let (m, params, Equation { r, s, k, .. }) = (&self.engine.serial, self.params(), equation);
        let Some(sum) = self.engine.stored_sum_vartime([s, k], table, self.key_shape()) else {
            return false;
        };
        let differs_by_torsion = |r: CurvePoint| {
            let difference = m.curve.add(&sum, &m.import(&[r.opposite(params)]));
            let [_, y, z, _] = self.clear_cofactor(&difference);
            self.field().equal(&y, &z).declassify()
        };
        *CurvePoint(m.export_vartime(&[sum], 1)[0]).encode(params) == **r
            || cofactored && self.decode_vartime(r).is_ok_and(differs_by_torsion)
    }
}
