//! A method as a [`Group`], on which the schemes run as they do on the tuned path.

use super::context::Context;
use super::counts::Purpose;
use super::law::Raw;
use super::mul::Walk;
use crate::curves::edwards::EdwardsGroup;
use crate::curves::maps::suites::{self, Suite};
use crate::curves::{Claim, Curve, Family, Group, Order, Params, Sec1Group, named};
use crate::curves::{Point, PublicScalar, Scalar, SecretPoint, Xy};
use crate::fault::{Fault, Result};
use crate::field::prime::{Modulus, fermat};
use crate::field::{Choice, Field, Serial, Uint};
use crate::point::system::Weights;
use crate::protocol::Inversion;
use alloc::vec::Vec;

/// The points of a context that pass for valid.
pub struct Members<'b, 'a> {
    pub context: &'b Context<'a>,
    /// Whether all on the curve do, and not those of order n alone.
    pub whole_curve: bool,
}

impl<'b, 'a> Members<'b, 'a> {
    /// All the points of the curve.
    pub fn whole(context: &'b Context<'a>) -> Self {
        Self { context, whole_curve: true }
    }

    /// The sum of the multiples of points that are on the curve.
    pub fn sum(&self, terms: &[(&Xy, &Uint)]) -> Raw {
        let terms: Vec<_> =
            terms.iter().map(|&(point, k)| (self.context.law.read(point), *k)).collect();
        Walk::new(self.context).sum(&terms)
    }

    /// Validates a point that is on the curve.
    fn check_order(&self, point: &Xy) -> Result<()> {
        let Context { curve, law, .. } = self.context;
        let params = &curve.params;
        let is_member =
            if self.whole_curve || params.h == Uint::ONE && params.family != Family::Edwards {
                true
            } else if curve.named.is_some() && params.family == Family::Binary {
                self.context.equation().has_odd_order(&law.f.elements(point))
            } else {
                let p = law.read(point);
                !curve.is_identity(law, &p) && curve.is_identity(law, &law.times(&p, &params.n))
            };
        is_member.then_some(()).ok_or(Fault::PointOutsideSubgroup)
    }

    fn require_reduced(&self, value: &Uint) -> Result<()> {
        self.context.curve.is_reduced(value).then_some(()).ok_or(Fault::PointUnreduced)
    }

    /// What Diffie-Hellman keeps of P: its x, or on an Edwards curve its y.
    fn shared_coordinate(&self, p: &Raw) -> Uint {
        let Context { curve, law, method, .. } = self.context;
        self.context.require(!curve.is_identity(law, p), Fault::SharedIdentity);
        if method.inversion == Inversion::Chain && law.system.weights() == Weights::Jacobian {
            let p = law.system.export(p);
            return law.f.integer(&law.f.mul(&p.x, &fermat::p256_invert_square(&law.f, &p.z)));
        }
        let point = law.write(p).unwrap_or_default();
        if self.params().family == Family::Edwards { point.y } else { point.x }
    }

    /// Inverts modulo n by Fermat's theorem, or `by_gcd` if the method says so.
    fn invert_scalars(&self, integers: &mut [Uint], by_gcd: fn(&Modulus, &mut [Uint])) {
        let n = self.context.curve.order.modulus();
        if self.context.method.inversion == Inversion::Gcd {
            return by_gcd(n, integers);
        }
        let f = n.field();
        for integer in integers {
            *integer = f.integer(&fermat::invert(&f, &f.element(integer), n.value()));
        }
    }

    /// P as a group gives it.
    fn write(&self, p: &Raw) -> SecretPoint {
        self.context.law.write(p).map(Point::vouch).into()
    }
}

impl Curve for Members<'_, '_> {
    fn kernels(&self) -> &[&'static str] {
        self.context.kernels
    }

    fn build_tables(&self) {
        let generator = self.context.law.read(&self.params().generator);
        Walk::new(self.context).precompute(&generator, Uint::BITS);
    }

    fn sec1(&self) -> Option<&dyn Sec1Group> {
        Some(self)
    }

    fn edwards(&self) -> Option<&dyn EdwardsGroup> {
        self.suite().is_some().then_some(self)
    }
}

impl Group for Members<'_, '_> {
    fn params(&self) -> &Params {
        &self.context.curve.params
    }

    fn order(&self) -> &Order {
        &self.context.curve.order
    }

    /// The lab hashes to no curve, but EdDSA takes its hash from here.
    fn suite(&self) -> Option<&'static Suite> {
        match self.context.curve.named? {
            row if row == named::CURVE25519.number => Some(&suites::EDWARDS25519),
            row if row == named::CURVE448.number => Some(&suites::EDWARDS448),
            _ => None,
        }
    }

    fn add(&self, points: &[SecretPoint]) -> SecretPoint {
        let law = &self.context.law;
        let mut sum = law.infinity();
        for point in points.iter().filter_map(SecretPoint::declassify) {
            law.add(&mut sum, &law.read(point.xy()));
        }
        self.write(&sum)
    }

    fn mul_base(&self, scalars: &[Scalar]) -> Vec<SecretPoint> {
        let product =
            |k: &Scalar| self.write(&self.sum(&[(&self.params().generator, k.integer())]));
        scalars.iter().map(product).collect()
    }

    fn mul(&self, scalars: &[Scalar], points: &[SecretPoint]) -> Vec<SecretPoint> {
        let product = |(k, q): (&Scalar, &SecretPoint)| match q.declassify() {
            Some(q) => self.write(&self.sum(&[(q.xy(), k.integer())])),
            None => SecretPoint::IDENTITY,
        };
        scalars.iter().zip(points).map(product).collect()
    }

    fn sum_vartime(&self, u: &PublicScalar, v: &[PublicScalar], q: &[Point]) -> Option<Point> {
        let mut terms = Vec::from([(&self.params().generator, u.integer())]);
        terms.extend(q.iter().map(Point::xy).zip(v.iter().map(Scalar::integer)));
        self.write(&self.sum(&terms)).declassify()
    }
}

/// It has no prepared keys: the multipliers that store tables take their place.
impl Sec1Group for Members<'_, '_> {
    fn validate(&self, xy: &Xy) -> Result<()> {
        self.require_reduced(&xy.x).and(self.require_reduced(&xy.y))?;
        self.context.within(Purpose::Validation, || {
            match self.context.equation().holds(&self.context.law.f.elements(xy)) {
                true => self.check_order(xy),
                false => Err(Fault::PointOffCurve),
            }
        })
    }

    fn decompress(&self, x: &Uint, y_bit: Choice) -> Result<Uint> {
        self.require_reduced(x)?;
        let f = self.context.law.f;
        self.context.within(Purpose::Validation, || {
            let y = self.context.equation().solve(&f.element(x), y_bit.declassify());
            let xy = Xy { x: *x, y: f.integer(&y.ok_or(Fault::PointOffCurve)?) };
            self.check_order(&xy).map(|()| xy.y)
        })
    }

    fn y_bit(&self, xy: &Xy) -> Choice {
        let bit = self.context.equation().y_bit(&self.context.law.f.elements(xy));
        Choice::from_bit(bit.into())
    }

    fn mul_x(&self, scalars: &[Scalar], points: &[Point]) -> Vec<Uint> {
        let terms = points.iter().map(Point::xy).zip(scalars.iter().map(Scalar::integer));
        terms.map(|term| self.shared_coordinate(&self.sum(&[term]))).collect()
    }

    fn verify_vartime(&self, claims: &[Claim], keys: &[Point]) -> Vec<bool> {
        let holds = |(claim, key): (&Claim, &Point)| {
            let x =
                |at: Point| self.context.curve.order.reduce(&at.xy().x, self.params().field_bits());
            self.sum_vartime(&claim.u, &[claim.v], &[*key]).map(x) == Some(claim.r)
        };
        claims.iter().zip(keys).map(holds).collect()
    }

    fn invert_each(&self, integers: &mut [Uint]) {
        self.invert_scalars(integers, Modulus::invert_each);
    }

    fn invert_each_vartime(&self, integers: &mut [Uint]) {
        self.invert_scalars(integers, Modulus::invert_each_vartime);
    }
}
