//! A method on Curve25519, on which Ed25519 and X25519 run as they do on the tuned path.

use super::counts::Purpose;
use super::field::{Dynamic, Slot};
use super::group::Members;
use super::law::Raw;
use super::mul::Walk;
use crate::curves::edwards::{Clamped, CurvePoint, Decoder, EdwardsGroup, Encoded};
use crate::curves::edwards::{MontgomeryCurve, low_bits, to_bytes};
use crate::curves::{Order, PublicScalar, Scalar, Xy};
use crate::fault::{Fault, Result};
use crate::field::{Field, Serial, Uint, prime::SquareRoots};
use crate::protocol::Coordinates;
use alloc::vec::Vec;

const COFACTOR: Uint = Uint::from_word(8);

impl Members<'_, '_> {
    fn decoding<R>(&self, work: impl FnOnce(&Decoder<&Dynamic>) -> R) -> R {
        let (field, params) = (&self.context.law.f, &self.context.curve.params);
        let (p, d) = (&params.modulus, &field.element(&params.b));
        self.context.within(Purpose::Validation, || {
            work(&Decoder { field, p, d, roots: &SquareRoots::new(field, p) })
        })
    }

    fn publish(&self, p: &Raw) -> CurvePoint {
        CurvePoint(self.context.law.write(p).unwrap_or(Xy { x: Uint::ZERO, y: Uint::ONE }))
    }

    /// The u of P, which is (1 + y)/(1 − y); zero for the identity.
    fn u_of(&self, p: &Raw) -> Encoded {
        let law = &self.context.law;
        if law.is_infinite(p) {
            return [0; 32];
        }
        let (f, p) = (law.f, law.system.export(p));
        self.quotient([f.add(&p.z, &p.y), f.sub(&p.z, &p.y)])
    }

    /// A point with this u; `None` if those are on the twist.
    fn point_at(&self, bytes: &Encoded) -> Option<Xy> {
        let (f, u) = (self.context.law.f, self.coordinate(bytes));
        let below = Some(f.add(&u, &f.one)).filter(|below| !f.vanishes(below))?;
        let y =
            self.context.within(Purpose::Validation, || self.quotient([f.sub(&u, &f.one), below]));
        EdwardsGroup::decode_vartime(self, &y).ok().map(|point| point.0)
    }

    fn coordinate(&self, bytes: &Encoded) -> Slot {
        self.context.law.f.element(&low_bits(bytes).reduce_once(&self.context.curve.params.modulus))
    }

    fn quotient(&self, [above, below]: [Slot; 2]) -> Encoded {
        let f = self.context.law.f;
        to_bytes(&f.integer(&f.mul(&above, &f.invert(&below))))
    }
}

impl EdwardsGroup for Members<'_, '_> {
    fn order(&self) -> &Order {
        &self.context.curve.order
    }

    fn public_points(&self, scalars: &[Scalar]) -> Vec<CurvePoint> {
        let generator = &self.context.curve.params.generator;
        scalars.iter().map(|k| self.publish(&self.sum(&[(generator, k.integer())]))).collect()
    }

    fn decode_vartime(&self, bytes: &Encoded) -> Result<CurvePoint> {
        self.decoding(|decoder| decoder.decode_vartime(bytes))
    }

    fn require_strict_vartime(&self, bytes: &Encoded) -> Result<()> {
        self.decoding(|decoder| decoder.require_strict_vartime(bytes))
    }

    fn differ_by_torsion_vartime(&self, p: &CurvePoint, q: &CurvePoint) -> bool {
        let (curve, law) = (self.context.curve, &self.context.law);
        let mut difference = law.read(&p.0);
        law.add(&mut difference, &law.negated(&law.read(&q.0)));
        curve.is_identity(law, &law.times(&difference, &COFACTOR))
    }

    fn differences_vartime(
        &self,
        uv: &[[PublicScalar; 2]],
        keys: &[CurvePoint],
    ) -> Vec<CurvePoint> {
        let params = &self.context.curve.params;
        let difference = |([u, v], key): (&[PublicScalar; 2], &CurvePoint)| {
            let opposite = key.opposite(&params.modulus);
            self.publish(&self.sum(&[(&params.generator, u.integer()), (&opposite, v.integer())]))
        };
        uv.iter().zip(keys).map(difference).collect()
    }

    /// The lab has no prepared keys.
    fn prepare_vartime(&self, _: &CurvePoint) -> Vec<u8> {
        Vec::new()
    }

    fn prepared_difference_vartime(&self, _: &[PublicScalar; 2], _: &[u8]) -> Option<CurvePoint> {
        None
    }
}

impl MontgomeryCurve for Members<'_, '_> {
    fn public_point(&self, k: &Clamped) -> Encoded {
        self.u_of(&self.sum(&[(&self.context.curve.params.generator, k.integer())]))
    }

    fn mul(&self, scalars: &[Clamped], points: &[Encoded]) -> Vec<Encoded> {
        let product = |(k, u): (&Clamped, &Encoded)| {
            if self.context.method.coordinates == Coordinates::Montgomery {
                return self
                    .quotient(Walk::new(self.context).u_times(&self.coordinate(u), k.integer()));
            }
            let point = self.point_at(u);
            self.context.require(point.is_some(), Fault::PointOnTwist);
            point.map_or([0; 32], |point| self.u_of(&self.sum(&[(&point, k.integer())])))
        };
        scalars.iter().zip(points).map(product).collect()
    }

    fn has_small_order_vartime(&self, point: &Encoded) -> bool {
        let eightfold = || Walk::new(self.context).u_times(&self.coordinate(point), &COFACTOR);
        self.context.law.f.vanishes(&self.context.within(Purpose::Validation, eightfold)[1])
    }
}
