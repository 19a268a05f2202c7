//! A curve's group on plain integers, which tests can compare and print.

use crate::curves::{Claim, Curve, Params, Point, Scalar, Sec1Group, SecretPoint, Xy};
use crate::fault::Result;
use crate::field::{Uint, prime::Modulus};

pub use crate::field::testing::*;

#[derive(Clone, Copy)]
pub struct Plain<'a>(pub &'a dyn Sec1Group);

fn plain(point: SecretPoint) -> Option<Xy> {
    point.declassify().map(|point| *point.xy())
}

fn vouch(points: &[Xy]) -> Vec<Point> {
    points.iter().copied().map(Point::vouch).collect()
}

impl<'a> Plain<'a> {
    pub fn of(curve: &'a dyn Curve) -> Self {
        Self(curve.sec1().unwrap())
    }

    pub fn params(&self) -> &'a Params {
        self.0.params()
    }

    pub fn order(&self) -> &'a Modulus {
        self.0.order().modulus()
    }

    fn scalars<S>(&self, integers: &[Uint]) -> Vec<Scalar<S>> {
        integers.iter().map(|k| self.0.order().scalar(k).unwrap()).collect()
    }

    pub fn check(&self, xy: &Xy) -> Result<()> {
        self.0.validate_vartime(xy).map(drop)
    }

    pub fn decompress(&self, x: &Uint, y_bit: bool) -> Result<Xy> {
        self.0.decompress_vartime(x, y_bit).map(|point| *point.xy())
    }

    pub fn y_bit(&self, xy: &Xy) -> bool {
        self.0.y_bit(xy).declassify()
    }

    pub fn add(&self, points: &[Option<Xy>]) -> Option<Xy> {
        let points = points.iter().map(|p| p.map(Point::vouch).into());
        plain(self.0.add(&points.collect::<Vec<_>>()))
    }

    pub fn any_base_multiples(&self, scalars: &[Uint]) -> Vec<Option<Xy>> {
        self.0.mul_base(&self.scalars(scalars)).into_iter().map(plain).collect()
    }

    pub fn mul_base(&self, scalars: &[Uint]) -> Vec<Xy> {
        self.any_base_multiples(scalars).into_iter().map(Option::unwrap).collect()
    }

    pub fn mul(&self, scalars: &[Uint], points: &[Xy]) -> Vec<Option<Xy>> {
        let points = Vec::from_iter(vouch(points).iter().map(Point::classify));
        self.0.mul(&self.scalars(scalars), &points).into_iter().map(plain).collect()
    }

    pub fn mul_x(&self, scalars: &[Uint], points: &[Xy]) -> Vec<Uint> {
        self.0.mul_x(&self.scalars(scalars), &vouch(points))
    }

    pub fn long_sum_vartime(&self, u: &Uint, v: &[Uint], q: &[Xy]) -> Option<Xy> {
        let sum = self.0.sum_vartime(&self.scalars(&[*u])[0], &self.scalars(v), &vouch(q));
        sum.map(|sum| *sum.xy())
    }

    pub fn sum_vartime(&self, u: &Uint, v: &Uint, q: &Xy) -> Option<Xy> {
        self.long_sum_vartime(u, &[*v], &[*q])
    }

    fn claim(&self, uvr: &[Uint; 3]) -> Claim {
        let scalars = self.scalars(uvr);
        Claim { u: scalars[0], v: scalars[1], r: scalars[2] }
    }

    pub fn verify_vartime(&self, claims: &[[Uint; 3]], keys: &[Xy]) -> Vec<bool> {
        let claims: Vec<_> = claims.iter().map(|claim| self.claim(claim)).collect();
        self.0.verify_vartime(&claims, &vouch(keys))
    }

    pub fn prepare_vartime(&self, key: &Xy) -> Vec<u8> {
        self.0.prepare_vartime(&Point::vouch(*key))
    }

    pub fn verify_prepared_vartime(&self, claim: &[Uint; 3], table: &[u8]) -> bool {
        self.0.verify_prepared_vartime(&self.claim(claim), table)
    }

    /// Checks the claim that u·G + v·Q is `expected` in every way that a group can, and near misses too.
    pub fn check_sum(&self, [u, v]: [Uint; 2], (q, table): (&Xy, &[u8]), expected: Option<Xy>) {
        assert_eq!(self.sum_vartime(&u, &v, q), expected);
        let n = self.order();
        let r = n.reduce(&expected.unwrap_or_default().x, self.params().field_bits());
        let claims = [r, n.add(&r, &Uint::ONE), r].map(|r| [u, v, r]);
        let verdicts = [expected.is_some(), false, expected.is_some()];
        assert_eq!(self.verify_vartime(&claims, &[*q; 3]), verdicts);
        assert_eq!(self.verify_vartime(&claims[..2], &[*q; 2]), verdicts[..2]);
        assert_eq!(claims.map(|claim| self.verify_prepared_vartime(&claim, table)), verdicts);
    }
}
