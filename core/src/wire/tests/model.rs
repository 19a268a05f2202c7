//! A prime curve by the textbook's affine formulas, which shares no point code with the product.

use crate::curves::{Claim, Family, Group, Params, Point, PointFault, named::Named};
use crate::field::{Uint, prime::Modulus};

pub struct Model {
    pub params: Params,
    field: Modulus,
    order: Modulus,
}

impl Model {
    fn new(params: Params) -> Self {
        let (field, order) = (Modulus::new(&params.modulus), Modulus::new(&params.n));
        Self { params, field, order }
    }

    pub fn named(curve: &Named) -> Self {
        Self::new(Params::of(curve))
    }

    /// From p, a, b, G's x and y, n and h.
    pub fn tiny(numbers: [u64; 7]) -> Self {
        let [modulus, a, b, x, y, n, h] = numbers.map(Uint::from_word);
        let (family, generator) = (Family::Prime, Point { x, y });
        let model = Self::new(Params { family, modulus, a, b, generator, n, h });
        assert_eq!(model.check(&generator), Ok(()));
        model
    }

    fn add(&self, p: Option<Point>, q: Option<Point>) -> Option<Point> {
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
        Some(Point { x, y })
    }

    pub fn times(&self, k: &Uint, point: &Point) -> Option<Point> {
        (0..k.bits_vartime()).rev().fold(None, |sum, i| {
            self.add(self.add(sum, sum), (k.window(i, 1) == 1).then_some(*point))
        })
    }
}

impl Group for Model {
    fn params(&self) -> &Params {
        &self.params
    }

    fn order(&self) -> &Modulus {
        &self.order
    }

    fn kernels(&self) -> Vec<&'static str> {
        vec!["slow", "model"]
    }

    fn build_tables(&self) {}

    fn check(&self, point @ Point { x, y }: &Point) -> Result<(), PointFault> {
        let (f, Params { modulus, a, b, n, h, .. }) = (&self.field, &self.params);
        if !(x.is_below(modulus) & y.is_below(modulus)).declassify() {
            Err(PointFault::Unreduced)
        } else if f.mul(y, y) != f.add(&f.mul(&f.add(&f.mul(x, x), a), x), b) {
            Err(PointFault::OffCurve)
        } else if *h != Uint::ONE && self.times(n, point).is_some() {
            Err(PointFault::OutsideSubgroup)
        } else {
            Ok(())
        }
    }

    /// By search, so on tiny curves only.
    fn decompress(&self, x: &Uint, y_bit: bool) -> Result<Point, PointFault> {
        (u64::from(y_bit)..self.params.modulus.0[0].min(1000))
            .step_by(2)
            .map(|y| Point { x: *x, y: Uint::from_word(y) })
            .map(|point| self.check(&point).map(|()| point))
            .find(|verdict| *verdict != Err(PointFault::OffCurve))
            .unwrap_or(Err(PointFault::OffCurve))
    }

    fn y_bit(&self, point: &Point) -> bool {
        point.y.window(0, 1) == 1
    }

    fn mul_base(&self, scalars: &[Uint]) -> Vec<Point> {
        let multiple = |k| self.times(k, &self.params.generator).unwrap();
        scalars.iter().map(multiple).collect()
    }

    fn mul_x(&self, scalars: &[Uint], points: &[Point]) -> Vec<Uint> {
        let pairs = scalars.iter().zip(points);
        pairs.map(|(k, q)| self.times(k, q).unwrap().x).collect()
    }

    fn sum_vartime(&self, u: &Uint, v: &Uint, q: &Point) -> Option<Point> {
        self.add(self.times(u, &self.params.generator), self.times(v, q))
    }

    fn hold_vartime(&self, claims: &[Claim], keys: &[Point]) -> Vec<bool> {
        let holds = |(claim, key): (&Claim, _)| {
            let sum = self.sum_vartime(&claim.u, &claim.v, key);
            sum.is_some_and(|sum| self.order.reduce(&sum.x, self.field.bits()) == claim.r)
        };
        claims.iter().zip(keys).map(holds).collect()
    }

    fn prepare_vartime(&self, key: &Point) -> Vec<u8> {
        bytemuck::bytes_of(&[key.x, key.y]).to_vec()
    }

    fn holds_prepared_vartime(&self, claim: &Claim, table: &[u8]) -> bool {
        bytemuck::try_pod_read_unaligned::<[Uint; 2]>(table)
            .is_ok_and(|[x, y]| self.hold_vartime(&[*claim], &[Point { x, y }])[0])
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
