//! A method as a [`Group`], on which the schemes run as they do on the tuned path.

use super::bench::Bench;
use super::counts::Purpose;
use super::law::Raw;
use super::method::Inversion;
use super::mul::Walk;
use crate::curves::{Claim, Family, Group, Params, Point, PointFault};
use crate::field::prime::{Modulus, fermat};
use crate::field::{Field, Secrecy, Serial, Uint};
use crate::point::system::Weights;
use alloc::vec::Vec;

/// The points of a bench that pass for valid.
pub struct Members<'b, 'a> {
    pub bench: &'b Bench<'a>,
    /// Whether all on the curve do, and not those of order n alone.
    pub whole_curve: bool,
}

impl Members<'_, '_> {
    /// The sum of the multiples of points that are on the curve.
    fn sum(&self, terms: &[(&Point, &Uint)]) -> Raw {
        let terms: Vec<_> =
            terms.iter().map(|&(point, k)| (self.bench.law.read(point), *k)).collect();
        Walk::new(self.bench).sum(&terms)
    }

    /// Validates a point that is on the curve.
    fn check_order(&self, point: &Point) -> Result<(), PointFault> {
        let Bench { curve, law, .. } = self.bench;
        let is_member = if self.whole_curve || curve.params.h == Uint::ONE {
            true
        } else if curve.named.is_some() {
            self.bench.equation().has_odd_order(&law.f.elements(point))
        } else {
            let p = law.read(point);
            !curve.is_identity(law, &p) && curve.is_identity(law, &law.times(&p, &curve.params.n))
        };
        is_member.then_some(()).ok_or(PointFault::OutsideSubgroup)
    }

    fn require_reduced(&self, value: &Uint) -> Result<(), PointFault> {
        self.bench.curve.is_reduced(value).then_some(()).ok_or(PointFault::Unreduced)
    }

    /// What Diffie-Hellman keeps of a finite P: its x, or on an Edwards curve its y.
    fn shared_coordinate(&self, p: &Raw) -> Uint {
        let Bench { law, method, .. } = self.bench;
        if method.inversion == Inversion::Chain && law.system.weights() == Weights::Jacobian {
            return law.f.integer(&law.f.mul(&p.x, &fermat::p256_invert_square(&law.f, &p.z)));
        }
        let point = law.write(p).unwrap_or_default();
        if self.params().family == Family::Edwards { point.y } else { point.x }
    }
}

impl Group for Members<'_, '_> {
    fn params(&self) -> &Params {
        &self.bench.curve.params
    }

    fn order(&self) -> &Modulus {
        &self.bench.curve.order
    }

    fn kernels(&self) -> Vec<&'static str> {
        self.bench.kernels.to_vec()
    }

    fn build_tables(&self) {
        let generator = self.bench.law.read(&self.params().generator);
        Walk::new(self.bench).precompute(&generator, Uint::BITS);
    }

    fn invert_scalars(&self, scalars: &mut [Uint], secrecy: Secrecy) {
        let (order, f) = (self.order(), self.order().field());
        if self.bench.method.inversion == Inversion::Gcd {
            return order.invert_each(scalars, secrecy);
        }
        for scalar in scalars {
            *scalar = f.integer(&fermat::invert(&f, &f.element(scalar), order.value()));
        }
    }

    fn check(&self, point: &Point) -> Result<(), PointFault> {
        self.require_reduced(&point.x).and(self.require_reduced(&point.y))?;
        self.bench.within(Purpose::Validation, || {
            match self.bench.equation().holds(&self.bench.law.f.elements(point)) {
                true => self.check_order(point),
                false => Err(PointFault::OffCurve),
            }
        })
    }

    fn decompress(&self, x: &Uint, y_bit: bool) -> Result<Point, PointFault> {
        self.require_reduced(x)?;
        let f = self.bench.law.f;
        self.bench.within(Purpose::Validation, || {
            let y =
                self.bench.equation().solve(&f.element(x), y_bit).ok_or(PointFault::OffCurve)?;
            let point = Point { x: *x, y: f.integer(&y) };
            self.check_order(&point).map(|()| point)
        })
    }

    fn y_bit(&self, point: &Point) -> bool {
        self.bench.equation().y_bit(&self.bench.law.f.elements(point))
    }

    fn mul_base(&self, scalars: &[Uint]) -> Vec<Point> {
        let product = |k| self.bench.law.write(&self.sum(&[(&self.params().generator, k)]));
        scalars.iter().map(|k| product(k).unwrap_or_default()).collect()
    }

    fn mul_x(&self, scalars: &[Uint], points: &[Point]) -> Vec<Uint> {
        let terms = points.iter().zip(scalars);
        terms.map(|term| self.shared_coordinate(&self.sum(&[term]))).collect()
    }

    fn sum_vartime(&self, u: &Uint, v: &Uint, q: &Point) -> Option<Point> {
        self.bench.law.write(&self.sum(&[(&self.params().generator, u), (q, v)]))
    }

    fn hold_vartime(&self, claims: &[Claim], keys: &[Point]) -> Vec<bool> {
        let holds = |(claim, key): (&Claim, _)| {
            let sum = self.sum_vartime(&claim.u, &claim.v, key);
            sum.is_some_and(|at| self.order().reduce(&at.x, self.params().field_bits()) == claim.r)
        };
        claims.iter().zip(keys).map(holds).collect()
    }

    /// The lab has no prepared keys: the multipliers that store tables take their place.
    fn prepare_vartime(&self, _: &Point) -> Vec<u8> {
        Vec::new()
    }

    fn holds_prepared_vartime(&self, _: &Claim, _: &[u8]) -> bool {
        false
    }
}
