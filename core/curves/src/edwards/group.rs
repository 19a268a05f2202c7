//! The subgroup of prime order, in RFC 8032's encoding.

use super::methods::EdwardsMethods;
use super::{CurvePoint, Edwards, decode_scalar, encode_scalar, reduce, sum};
use crate::curves::maps::{self, Map, Suite};
use crate::curves::{Encoding, Group, Order, Params, Point, PublicScalar, Scalar};
use crate::curves::{SecretPoint, Xy, engine::Methods};
use crate::fault::{Fault, Result, require};
use crate::field::{Lanes, Serial, prime::PrimeField};
use crate::mul::{buckets, multiples, recode::Signed, wnaf};
use crate::point::{Coordinates, twisted::Extended};
use alloc::vec::Vec;
use core::slice;

/// The window of a NAF for a point that has no stored table.
const WINDOW: usize = 5;

/// A point on an axis has an order that divides 4. In the subgroup only the identity has, and
/// ristretto255 takes them all for its identity.
pub(super) fn vouch(xy: Xy) -> SecretPoint {
    SecretPoint::vouch(xy, xy.x.is_zero() | xy.y.is_zero())
}

/// Its coordinates, the identity's too.
pub(super) fn coordinates(point: &SecretPoint) -> Xy {
    point.xy_or(&CurvePoint::IDENTITY.0)
}

/// k·Q for each k and the Q at the same index, a vector at a time, by the methods `m`.
fn mul_each<F>(m: &EdwardsMethods<F>, scalars: &[Scalar], points: &[SecretPoint]) -> Vec<Xy>
where
    F: PrimeField + Lanes,
{
    let (k, q) = (m.pad(scalars, |k| *k.integer()), m.pad(points, coordinates));
    let vectors = k.chunks(F::WIDTH).zip(q.chunks(F::WIDTH));
    let products: Vec<_> = vectors.map(|(k, q)| m.multiple(k, q)).collect();
    m.export(&products, scalars.len())
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Edwards<F, L> {
    pub(super) fn export(&self, p: &Extended<F::Element>) -> SecretPoint {
        vouch(self.engine.serial.export(slice::from_ref(p), 1)[0])
    }
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Group for Edwards<F, L> {
    fn params(&self) -> &Params {
        &self.engine.params
    }

    fn order(&self) -> &Order {
        &self.order
    }

    fn add(&self, points: &[SecretPoint]) -> SecretPoint {
        let (m, c) = (&self.engine.serial, &self.engine.serial.curve);
        let add = |sum, point| c.add(&sum, &m.import(&[coordinates(point)]));
        self.export(&points.iter().fold(c.infinity(), add))
    }

    fn mul_base(&self, scalars: &[Scalar]) -> Vec<SecretPoint> {
        self.engine.mul_base(scalars).into_iter().map(vouch).collect()
    }

    fn mul(&self, scalars: &[Scalar], points: &[SecretPoint]) -> Vec<SecretPoint> {
        let products = match self.engine.lanes_for(scalars.len()) {
            Some(lanes) => mul_each(lanes, scalars, points),
            None => mul_each(&self.engine.serial, scalars, points),
        };
        products.into_iter().map(vouch).collect()
    }

    fn sum_vartime(&self, u: &PublicScalar, v: &[PublicScalar], q: &[Point]) -> Option<Point> {
        let (m, c) = (&self.engine.serial, &self.engine.serial.curve);
        let scalars = v.iter().chain([u]).map(|k| Signed::positive(k.integer()));
        let points = q[..v.len()].iter().map(Point::xy).chain([&self.params().generator]);
        let points = points.map(|xy| m.import(slice::from_ref(xy)));
        let sum = if v.len() < buckets::FEWEST_TERMS {
            let tables: Vec<_> = points.map(|p| multiples::odd_vartime(c, &p, WINDOW)).collect();
            let terms: Vec<_> = (scalars.zip(&tables))
                .map(|(k, multiples)| wnaf::Term { digits: k.wnaf_vartime(WINDOW), multiples })
                .collect();
            wnaf::sum_vartime(c, &terms, |p, count| c.double_times(p, count))
        } else {
            let terms: Vec<_> = scalars.zip(points.map(|p| c.unscale(&p, &p[2]))).collect();
            buckets::sum_vartime(c, &terms, self.order.bits())
        };
        self.export(&sum).declassify()
    }

    fn suite(&self) -> Option<&'static Suite> {
        self.map.as_ref().map(Map::suite)
    }

    fn map(&self, uniform: &[u8]) -> SecretPoint {
        let c = &self.engine.serial.curve;
        let sum = self.map.as_ref().map_or(c.infinity(), |map| maps::sum(c, map, uniform));
        self.export(&self.clear_cofactor(&sum))
    }
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Encoding for Edwards<F, L> {
    fn decode(&self, bytes: &[u8]) -> Result<SecretPoint> {
        self.decoder().require_canonical(bytes)?;
        let CurvePoint(xy) = self.decoder().decode(bytes)?;
        let (m, n) = (&self.engine.serial, Signed::positive(&self.params().n));
        let [_, y, z, _] = sum::sum_vartime(&m.curve, &[], &[(n, m.import(&[xy]))]);
        require(self.field().equal(&y, &z).declassify(), Fault::PointOutsideSubgroup)?;
        Ok(vouch(xy))
    }

    fn encode(&self, point: &SecretPoint, _: bool, out: &mut Vec<u8>) {
        out.extend_from_slice(&CurvePoint(coordinates(point)).encode(self.params()));
    }

    fn decode_scalar(&self, bytes: &[u8]) -> Result<Scalar> {
        decode_scalar(self.params(), &self.order, bytes)
    }

    fn encode_scalar(&self, k: &Scalar, out: &mut Vec<u8>) {
        out.extend_from_slice(&encode_scalar(self.params(), k));
    }

    fn reduce(&self, bytes: &[u8]) -> Scalar {
        reduce(&self.order, bytes)
    }
}
