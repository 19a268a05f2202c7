//! A prime curve by the textbook's affine formulas, which shares no point code with the product.

use crate::curves::{Claim, Curve, Family, Group, Order, Params, Sec1Group, named::Named};
use crate::curves::{Point, PublicScalar, Scalar, SecretPoint, Xy};
use crate::fault::{Fault, Result};
use crate::field::{Choice, Uint, prime::Modulus};

pub struct Model {
    pub params: Params,
    field: Modulus,
    order: Order,
}

impl Model {
    fn new(params: Params) -> Self {
        let (field, order) = (Modulus::new(&params.modulus), Order::new(&params.n));
        Self { params, field, order }
    }

    pub fn named(curve: &Named) -> Self {
        Self::new(curve.params.clone())
    }

    /// From p, a, b, G's x and y, n and h.
    pub fn tiny(numbers: [u64; 7]) -> Self {
        let [modulus, a, b, x, y, n, h] = numbers.map(Uint::from_word);
        let (family, generator) = (Family::Prime, Xy { x, y });
        let model =
            Self::new(Params { family, modulus, a, b, generator, n, h, excludes_minus_one: false });
        assert!(model.validate(&generator).is_ok());
        model
    }

    /// The same curve with SM2's range of secret keys.
    pub fn for_sm2(mut self) -> Self {
        self.params.excludes_minus_one = true;
        self
    }

    fn plus(&self, p: Option<Xy>, q: Option<Xy>) -> Option<Xy> {
        let (Some(p), Some(q)) = (p, q) else {
            return p.or(q);
        };
        let f = &self.field;
        let (rise, run) = if p.x != q.x {
            (f.sub(&q.y, &p.y), f.sub(&q.x, &p.x))
        } else if f.add(&p.y, &q.y) == Uint::ZERO {
            return None;
        } else {
            let xx = f.mul(&p.x, &p.x);
            (f.add(&f.add(&xx, &xx), &f.add(&xx, &self.params.a)), f.add(&p.y, &p.y))
        };
        let slope = f.divide_vartime(&rise, &run);
        let x = f.sub(&f.mul(&slope, &slope), &f.add(&p.x, &q.x));
        let y = f.sub(&f.mul(&slope, &f.sub(&p.x, &x)), &p.y);
        Some(Xy { x, y })
    }

    pub fn times(&self, k: &Uint, point: &Xy) -> Option<Xy> {
        (0..k.bits_vartime()).rev().fold(None, |sum, i| {
            self.plus(self.plus(sum, sum), (k.window(i, 1) == 1).then_some(*point))
        })
    }
}

fn secret(point: Option<Xy>) -> SecretPoint {
    point.map(Point::vouch).into()
}

impl Curve for Model {
    fn kernels(&self) -> &[&'static str] {
        &["slow", "model"]
    }

    fn build_tables(&self) {}

    fn sec1(&self) -> Option<&dyn Sec1Group> {
        Some(self)
    }
}

impl Group for Model {
    fn params(&self) -> &Params {
        &self.params
    }

    fn order(&self) -> &Order {
        &self.order
    }

    fn add(&self, points: &[SecretPoint]) -> SecretPoint {
        let finite = points.iter().filter_map(SecretPoint::declassify);
        secret(finite.fold(None, |sum, point| self.plus(sum, Some(*point.xy()))))
    }

    fn mul_base(&self, scalars: &[Scalar]) -> Vec<SecretPoint> {
        scalars.iter().map(|k| secret(self.times(k.integer(), &self.params.generator))).collect()
    }

    fn mul(&self, scalars: &[Scalar], points: &[SecretPoint]) -> Vec<SecretPoint> {
        let product = |k: &Scalar, q: &SecretPoint| self.times(k.integer(), q.declassify()?.xy());
        scalars.iter().zip(points).map(|(k, q)| secret(product(k, q))).collect()
    }

    fn sum_vartime(&self, u: &PublicScalar, v: &[PublicScalar], q: &[Point]) -> Option<Point> {
        let products = v.iter().zip(q).map(|(v, q)| self.times(v.integer(), q.xy()));
        let start = self.times(u.integer(), &self.params.generator);
        products.fold(start, |sum, product| self.plus(sum, product)).map(Point::vouch)
    }
}

impl Sec1Group for Model {
    fn validate(&self, point @ Xy { x, y }: &Xy) -> Result<()> {
        let (f, Params { modulus, a, b, n, h, .. }) = (&self.field, &self.params);
        if !(x.is_below(modulus) & y.is_below(modulus)).declassify() {
            Err(Fault::PointUnreduced)
        } else if f.mul(y, y) != f.add(&f.mul(&f.add(&f.mul(x, x), a), x), b) {
            Err(Fault::PointOffCurve)
        } else if *h != Uint::ONE && self.times(n, point).is_some() {
            Err(Fault::PointOutsideSubgroup)
        } else {
            Ok(())
        }
    }

    /// By search, so on tiny curves only.
    fn decompress(&self, x: &Uint, y_bit: Choice) -> Result<Uint> {
        (u64::from(y_bit.declassify())..self.params.modulus.0[0].min(1000))
            .step_by(2)
            .map(Uint::from_word)
            .map(|y| self.validate(&Xy { x: *x, y }).map(|()| y))
            .find(|verdict| *verdict != Err(Fault::PointOffCurve))
            .unwrap_or(Err(Fault::PointOffCurve))
    }

    fn y_bit(&self, xy: &Xy) -> Choice {
        xy.y.bit(0)
    }

    fn mul_x(&self, scalars: &[Scalar], points: &[Point]) -> Vec<Uint> {
        let product = |(k, q): (&Scalar, &Point)| self.times(k.integer(), q.xy());
        scalars.iter().zip(points).map(|term| product(term).unwrap_or_default().x).collect()
    }

    fn verify_vartime(&self, claims: &[Claim], keys: &[Point]) -> Vec<bool> {
        let holds = |(claim, key): (&Claim, &Point)| {
            let sum = self.sum_vartime(&claim.u, &[claim.v], &[*key]);
            sum.is_some_and(|sum| self.order.reduce(&sum.xy().x, self.field.bits()) == claim.r)
        };
        claims.iter().zip(keys).map(holds).collect()
    }

    fn prepare_vartime(&self, key: &Point) -> Vec<u8> {
        bytemuck::bytes_of(&[key.xy().x, key.xy().y]).to_vec()
    }

    fn verify_prepared_vartime(&self, claim: &Claim, table: &[u8]) -> bool {
        bytemuck::try_pod_read_unaligned::<[Uint; 2]>(table)
            .is_ok_and(|[x, y]| self.verify_vartime(&[*claim], &[Point::vouch(Xy { x, y })])[0])
    }
}

/// A group of order 19 over a smaller field, as on secp160r1.
pub const LONG_ORDER: [u64; 7] = [17, 2, 2, 5, 1, 19, 1];
/// A group of order 5, which divides its cofactor. Every x is 0 or 3 modulo 5.
pub const ORDER_IN_COFACTOR: [u64; 7] = [97, 2, 3, 3, 6, 5, 20];
/// A group of order 23 with cofactor 4, whose recovery ids go past 3.
pub const COFACTOR_FOUR: [u64; 7] = [97, 1, 28, 5, 35, 23, 4];
/// A group of order 3 whose one x is a multiple of 3, so that r is always zero.
pub const NEVER_SIGNS: [u64; 7] = [11, 1, 4, 3, 1, 3, 3];
/// Coordinates of two bytes and scalars of one, as on K-233.
pub const SHORT_ORDER: [u64; 7] = [263, 1, 16, 25, 82, 67, 4];
