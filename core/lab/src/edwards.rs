//! A method on a named Edwards curve, on which EdDSA, X25519 and X448 run as on the tuned path.

use super::counts::Purpose;
use super::field::{Dynamic, Slot};
use super::group::Members;
use super::law::Raw;
use super::mul::Walk;
use crate::curves::edwards::{
    Clamped, CurvePoint, Decoder, EdwardsGroup, Equation, MontgomeryCurve, write_u,
};
use crate::curves::{Group, Scalar, Xy, montgomery};
use crate::fault::{Fault, Result};
use crate::field::{Field, Serial, Uint, prime::SquareRoots};
use crate::point::twisted::{Fractions, Twisted};
use crate::protocol::Coordinates;
use alloc::vec::Vec;

impl Members<'_, '_> {
    fn decoding<R>(&self, work: impl FnOnce(&Decoder<&Dynamic>) -> R) -> R {
        let (f, params) = (self.context.law.f, self.params());
        let curve = &Twisted::new(f, [&params.a, &params.b], &params.modulus);
        self.context.within(Purpose::Validation, || {
            work(&Decoder { params, curve, roots: &SquareRoots::new(&f, &params.modulus) })
        })
    }

    fn publish(&self, p: &Raw) -> CurvePoint {
        self.context.law.write(p).map_or(CurvePoint::IDENTITY, CurvePoint)
    }

    /// The u of P; zero for the identity.
    fn u_at(&self, p: &Raw) -> Uint {
        let law = &self.context.law;
        if law.is_infinite(p) {
            return Uint::ZERO;
        }
        let p = law.system.export(p);
        self.quotient(montgomery::u_of(&law.f, self.params(), [&p.x, &p.y, &p.z]))
    }

    /// A point whose image has this u, and 0; or on an isogenous curve, a point whose image is 2² times
    /// one with this u, and 2. `None` if the u is on the twist.
    fn point_at(&self, u: &Slot) -> Option<(Xy, usize)> {
        let (f, params) = (&self.context.law.f, self.params());
        if !montgomery::is_isogenous(params) {
            let below = Some(f.add(u, &f.one)).filter(|below| !f.vanishes(below))?;
            let y = write_u(params, &self.quotient([f.sub(u, &f.one), below]));
            return self.decode_vartime(&y).ok().map(|point| (point.0, 0));
        }
        let quadratic = f.add(&f.mul(&f.add(u, &montgomery::coefficient(f, params)), u), &f.one);
        let roots = SquareRoots::new(f, &params.modulus);
        let (is_square, v) = roots.sqrt_ratio(f, &f.mul(&quadratic, u), &f.one);
        let Fractions { x, y } = montgomery::dual_isogeny(f, [u, &f.one, &v]);
        // Only the point of order 2 has a v of zero, and the isogeny takes it to the identity.
        let point = match f.vanishes(&v) {
            true => CurvePoint::IDENTITY.0,
            false => Xy { x: self.quotient(x), y: self.quotient(y) },
        };
        is_square.declassify().then_some((point, 2))
    }

    fn quotient(&self, [above, below]: [Slot; 2]) -> Uint {
        let f = self.context.law.f;
        f.integer(&f.mul(&above, &f.invert(&below)))
    }
}

impl EdwardsGroup for Members<'_, '_> {
    fn public_points(&self, scalars: &[Scalar]) -> Vec<CurvePoint> {
        let generator = &self.params().generator;
        scalars.iter().map(|k| self.publish(&self.sum(&[(generator, k.integer())]))).collect()
    }

    fn decode_vartime(&self, bytes: &[u8]) -> Result<CurvePoint> {
        self.decoding(|decoder| decoder.decode(bytes))
    }

    fn require_canonical_vartime(&self, bytes: &[u8]) -> Result<()> {
        self.decoding(|decoder| decoder.require_canonical(bytes))
    }

    fn require_strict_vartime(&self, bytes: &[u8]) -> Result<()> {
        self.decoding(|decoder| decoder.require_strict(bytes))
    }

    /// By the equation as it stands, so that the counts are those of the papers.
    fn verify_vartime(&self, equations: &[Equation], cofactored: bool) -> Vec<Result<bool>> {
        let (curve, law) = (self.context.curve, &self.context.law);
        let holds = |Equation { key, r, s, k }: &Equation| {
            let opposite = self.decode_vartime(key)?.opposite(&curve.params);
            let terms = [(&curve.params.generator, s.integer()), (&opposite, k.integer())];
            let point = self.publish(&self.sum(&terms));
            let is_near = |r: CurvePoint| {
                let mut difference = law.read(&point.0);
                law.add(&mut difference, &law.negated(&law.read(&r.0)));
                curve.is_identity(law, &law.times(&difference, &curve.params.h))
            };
            Ok(*point.encode(&curve.params) == **r
                || cofactored && self.decode_vartime(r).is_ok_and(is_near))
        };
        equations.iter().map(holds).collect()
    }

    /// The lab has no prepared keys.
    fn prepare_vartime(&self, _: &CurvePoint) -> Vec<u8> {
        Vec::new()
    }

    fn verify_prepared_vartime(&self, _: &Equation, _: &[u8], _: bool) -> bool {
        false
    }
}

impl MontgomeryCurve for Members<'_, '_> {
    fn u_of(&self, point: &CurvePoint) -> Uint {
        self.u_at(&self.context.law.read(&point.0))
    }

    fn public_u(&self, k: &Clamped) -> Uint {
        self.u_at(&self.sum(&[(&self.params().generator, k.integer())]))
    }

    fn mul_u(&self, scalars: &[Clamped], points: &[Uint]) -> Vec<Uint> {
        let product = |(k, u): (&Clamped, &Uint)| {
            let u = &self.context.law.f.element(u);
            if self.context.method.coordinates == Coordinates::Montgomery {
                return self.quotient(Walk::new(self.context).u_times(u, k.integer()));
            }
            let point = self.context.within(Purpose::Validation, || self.point_at(u));
            self.context.require(point.is_some(), Fault::PointOnTwist);
            point.map_or(Uint::ZERO, |(point, doublings)| {
                self.u_at(&self.sum(&[(&point, &k.integer().shr(doublings))]))
            })
        };
        scalars.iter().zip(points).map(product).collect()
    }

    fn has_small_order_vartime(&self, point: &Uint) -> bool {
        let f = self.context.law.f;
        let cleared = || Walk::new(self.context).u_times(&f.element(point), &self.params().h);
        f.vanishes(&self.context.within(Purpose::Validation, cleared)[1])
    }
}
