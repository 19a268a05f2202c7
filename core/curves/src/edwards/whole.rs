//! What EdDSA computes with: all the points of the curve, whose number is h·n.

use super::sum::{GENERATOR_WINDOW, sum_vartime};
use super::{CurvePoint, Edwards, MontgomeryCurve};
use crate::curves::{Group, Public, PublicScalar, Scalar, Xy, engine::Methods};
use crate::fault::Result;
use crate::field::prime::PrimeField;
use crate::field::{Lanes, Serial, Uint};
use crate::mul::booth_table::Shape;
use crate::mul::multiples;
use crate::point::Coordinates;
use crate::point::twisted::{Extended, Niels};
use alloc::{boxed::Box, vec::Vec};
use core::slice;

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
    /// Whether h·(P − Q) is the neutral element.
    fn differ_by_torsion_vartime(&self, p: &CurvePoint, q: &CurvePoint) -> bool;

    /// u·G − v·Q for each u and v, and the Q at the same index.
    fn differences_vartime(&self, uv: &[[PublicScalar; 2]], keys: &[CurvePoint])
    -> Vec<CurvePoint>;
    /// Multiples of a key, which mean something to this curve on these kernels only.
    fn prepare_vartime(&self, key: &CurvePoint) -> Vec<u8>;
    /// u·G − v·Q for the key behind `table`; `None` if that has the wrong length.
    fn prepared_difference_vartime(
        &self,
        uv: &[PublicScalar; 2],
        table: &[u8],
    ) -> Option<CurvePoint>;
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Edwards<F, L> {
    fn opposite(&self, point: &CurvePoint) -> Xy {
        point.opposite(&self.engine.params)
    }

    pub(super) fn generator_multiples(&self) -> &[Niels<F::Element>] {
        self.multiples.get_or_init(|| {
            let m = &self.engine.serial;
            let generator = m.import(&[self.engine.params.generator]);
            Box::new(multiples::odd_vartime(&m.curve, &generator, GENERATOR_WINDOW))
        })
    }

    /// u·G + v·Q, in a time that depends on u and v alone.
    pub(super) fn short_sum(&self, uv: [&Uint; 2], q: &Xy) -> Extended<F::Element> {
        let m = &self.engine.serial;
        sum_vartime(&m.curve, uv, self.generator_multiples(), &m.import(slice::from_ref(q)))
    }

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

    fn differ_by_torsion_vartime(&self, p: &CurvePoint, q: &CurvePoint) -> bool {
        let (m, c) = (&self.engine.serial, &self.engine.serial.curve);
        let difference = c.add(&m.import(&[p.0]), &m.import(&[self.opposite(q)]));
        let [_, y, z, _] = self.clear_cofactor(&difference);
        c.field.equal(&y, &z).declassify()
    }

    fn differences_vartime(
        &self,
        uv: &[[PublicScalar; 2]],
        keys: &[CurvePoint],
    ) -> Vec<CurvePoint> {
        let engine = &self.engine;
        let opposites: Vec<_> = keys.iter().map(|key| self.opposite(key)).collect();
        let points = match engine.lanes_for(uv.len()) {
            Some(lanes) => {
                let u: Vec<_> = uv.iter().map(|[u, _]| *u).collect();
                let v: Vec<Uint> = lanes.pad(uv, |[_, v]| *v.integer());
                let q = lanes.pad(&opposites, |q| *q);
                let mut sums = engine.base_multiples((lanes, engine.lane_table(lanes)), &u);
                for (sum, (v, q)) in sums.iter_mut().zip(v.chunks(L::WIDTH).zip(q.chunks(L::WIDTH)))
                {
                    *sum = lanes.curve.add(sum, &lanes.multiple::<Public>(v, q));
                }
                lanes.export_vartime(&sums, uv.len())
            }
            None => {
                let sums = (uv.iter().zip(&opposites))
                    .map(|([u, v], q)| self.short_sum([u.integer(), v.integer()], q));
                engine.serial.export_vartime(&sums.collect::<Vec<_>>(), uv.len())
            }
        };
        points.into_iter().map(CurvePoint).collect()
    }

    fn prepare_vartime(&self, key: &CurvePoint) -> Vec<u8> {
        self.engine.table_vartime(&self.opposite(key), self.key_shape()).as_bytes().to_vec()
    }

    fn prepared_difference_vartime(
        &self,
        [u, v]: &[PublicScalar; 2],
        table: &[u8],
    ) -> Option<CurvePoint> {
        let sum = self.engine.stored_sum_vartime([u, v], table, self.key_shape())?;
        Some(CurvePoint(self.engine.serial.export_vartime(&[sum], 1)[0]))
    }
}
