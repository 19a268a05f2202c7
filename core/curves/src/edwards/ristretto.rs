//! ristretto255: RFC 9496, section 4, whose names the formulas keep.
//!
//! An element is a class of four points of edwards25519, and is held as any one of them. So the group
//! law is the curve's, and only the bytes and the map are new.

use super::encoding::read;
use super::group::{coordinates, vouch};
use super::{Edwards, Encoded, point_bytes};
use crate::curves::maps::{self, Map, Root, Suite, around_roots, is_odd, suites, with_parity};
use crate::curves::{Curve, Encoding, Group, Order, Params, Point, PublicScalar, Scalar};
use crate::curves::{SecretPoint, Xy, engine::Methods};
use crate::fault::{Fault, Result, require};
use crate::field::{Choice, Lanes, Serial, Uint, prime::PrimeField};
use crate::point::twisted::{Extended, Fractions};
use alloc::vec::Vec;

/// The group, over the tuned path of its curve.
pub struct Ristretto<F: PrimeField + Serial, L: PrimeField + Lanes> {
    edwards: Edwards<F, L>,
    sqrt_ad_minus_one: F::Element,
    invsqrt_a_minus_d: F::Element,
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Ristretto<F, L> {
    /// For edwards25519, where a = −1 makes ad − 1 and a − d the same.
    pub fn new(edwards: Edwards<F, L>) -> Self {
        let (f, d) = (edwards.field(), &edwards.engine.serial.curve.d);
        let a_minus_d = f.negate(&f.add(d, &f.one()));
        let (_, inverse) = edwards.roots.sqrt_ratio(f, &f.one(), &a_minus_d);
        Self {
            sqrt_ad_minus_one: with_parity(f, &f.mul(&inverse, &a_minus_d), Choice::from_bit(1)),
            invsqrt_a_minus_d: absolute(f, &inverse),
            edwards,
        }
    }

    /// The field, d and the square root of −1.
    fn constants(&self) -> (&F, &F::Element, &F::Element) {
        let curve = &self.edwards.engine.serial.curve;
        (&curve.field, &curve.d, self.edwards.roots.non_square())
    }

    /// SQRT_RATIO_M1.
    fn sqrt_ratio(&self, u: &F::Element, v: &F::Element) -> (Choice, F::Element) {
        let (was_square, root) = self.edwards.roots.sqrt_ratio(self.edwards.field(), u, v);
        (was_square, absolute(self.edwards.field(), &root))
    }

    /// Appends the element that a point stands for.
    fn write(&self, [x0, y0, z, t]: &Extended<F::Element>, out: &mut Vec<u8>) {
        let (f, _, i) = self.constants();
        let (u1, u2) = (f.mul(&f.add(z, y0), &f.sub(z, y0)), f.mul(x0, y0));
        let (_, invsqrt) = self.sqrt_ratio(&f.one(), &f.mul(&u1, &f.square(&u2)));
        let (den1, den2) = (f.mul(&invsqrt, &u1), f.mul(&invsqrt, &u2));
        let z_inv = f.mul(&f.mul(&den1, &den2), t);
        let rotate = is_odd(f, &f.mul(t, &z_inv));
        let (x, y) = (f.select(rotate, &f.mul(y0, i), x0), f.select(rotate, &f.mul(x0, i), y0));
        let den_inv = f.select(rotate, &f.mul(&den1, &self.invsqrt_a_minus_d), &den2);
        let y = f.select(is_odd(f, &f.mul(&x, &z_inv)), &f.negate(&y), &y);
        let s = f.integer(&absolute(f, &f.mul(&den_inv, &f.sub(z, &y))));
        out.extend_from_slice(&Encoded::new(&s, point_bytes(self.params())));
    }
}

fn absolute<F: Serial>(f: &F, a: &F::Element) -> F::Element {
    with_parity(f, a, Choice::from_bit(0))
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Encoding for Ristretto<F, L> {
    fn decode(&self, bytes: &[u8]) -> Result<SecretPoint> {
        let ((f, d, _), s) = (self.constants(), read(self.params(), bytes, Fault::PointForm)?);
        require(s.is_below(&self.params().modulus).declassify(), Fault::PointUnreduced)?;
        require(!s.bit(0).declassify(), Fault::PointNegative)?;
        let (s, one) = (f.element(&s), f.one());
        let ss = f.square(&s);
        let (u1, u2) = (f.sub(&one, &ss), f.add(&one, &ss));
        let u2_squared = f.square(&u2);
        let v = f.negate(&f.add(&f.mul(d, &f.square(&u1)), &u2_squared));
        let (was_square, invsqrt) = self.sqrt_ratio(&one, &f.mul(&v, &u2_squared));
        let den_x = f.mul(&invsqrt, &u2);
        let x = absolute(f, &f.mul(&f.add(&s, &s), &den_x));
        let y = f.mul(&u1, &f.mul(&f.mul(&invsqrt, &den_x), &v));
        let is_element = was_square & !is_odd(f, &f.mul(&x, &y)) & !f.is_zero(&y);
        require(is_element.declassify(), Fault::PointNoElement)?;
        Ok(vouch(Xy { x: f.integer(&x), y: f.integer(&y) }))
    }

    fn encode(&self, point: &SecretPoint, _: bool, out: &mut Vec<u8>) {
        self.write(&self.edwards.engine.serial.import(&[coordinates(point)]), out);
    }

    fn decode_scalar(&self, bytes: &[u8]) -> Result<Scalar> {
        self.edwards.decode_scalar(bytes)
    }

    fn encode_scalar(&self, k: &Scalar, out: &mut Vec<u8>) {
        self.edwards.encode_scalar(k, out);
    }

    fn reduce(&self, bytes: &[u8]) -> Scalar {
        self.edwards.reduce(bytes)
    }
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Map<Extended<F::Element>> for Ristretto<F, L> {
    fn suite(&self) -> &'static Suite {
        &suites::RISTRETTO255
    }

    fn points(&self, uniform: &[u8]) -> Vec<Extended<F::Element>> {
        let ((f, d, i), params) = (self.constants(), self.params());
        let (one, minus_one) = (f.one(), f.negate(&f.one()));
        let start = |bytes: &[u8]| {
            let t = Uint::from_le_bytes(bytes).low_bits(params.field_bits());
            let t = f.element(&t.reduce_once(&params.modulus));
            let r = f.mul(i, &f.square(&t));
            let u = f.mul(&f.add(&r, &one), &f.sub(&one, &f.square(d)));
            let v = f.mul(&f.sub(&minus_one, &f.mul(&r, d)), &f.add(&r, d));
            ([u, v], [t, r, v])
        };
        let finish = |[t, r, v]: [F::Element; 3], (was_square, s): Root<F::Element>| {
            let s_prime = f.negate(&absolute(f, &f.mul(&s, &t)));
            let s = f.select(was_square, &absolute(f, &s), &s_prime);
            let c = f.select(was_square, &minus_one, &r);
            let n = f.sub(&f.mul(&f.mul(&c, &f.sub(&r, &one)), &f.square(&f.sub(d, &one))), &v);
            let x = [f.mul(&f.add(&s, &s), &v), f.mul(&n, &self.sqrt_ad_minus_one)];
            let ss = f.square(&s);
            Fractions { x, y: [f.sub(&one, &ss), f.add(&one, &ss)] }.extended(f)
        };
        around_roots((f, &self.edwards.roots), (uniform, Map::suite(self).length), start, finish)
    }
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Group for Ristretto<F, L> {
    fn params(&self) -> &Params {
        self.edwards.params()
    }

    fn order(&self) -> &Order {
        self.edwards.order()
    }

    fn add(&self, points: &[SecretPoint]) -> SecretPoint {
        self.edwards.add(points)
    }

    fn mul_base(&self, scalars: &[Scalar]) -> Vec<SecretPoint> {
        self.edwards.mul_base(scalars)
    }

    fn mul(&self, scalars: &[Scalar], points: &[SecretPoint]) -> Vec<SecretPoint> {
        self.edwards.mul(scalars, points)
    }

    fn sum_vartime(&self, u: &PublicScalar, v: &[PublicScalar], q: &[Point]) -> Option<Point> {
        self.edwards.sum_vartime(u, v, q)
    }

    fn suite(&self) -> Option<&'static Suite> {
        Some(Map::suite(self))
    }

    fn map(&self, uniform: &[u8]) -> SecretPoint {
        self.edwards.export(&maps::sum(&self.edwards.engine.serial.curve, self, uniform))
    }

    fn encode_map(&self, uniform: &[u8], _: bool, out: &mut Vec<u8>) {
        self.write(&maps::sum(&self.edwards.engine.serial.curve, self, uniform), out);
    }
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Curve for Ristretto<F, L> {
    fn kernels(&self) -> &[&'static str] {
        self.edwards.kernels()
    }

    fn build_tables(&self) {
        self.edwards.engine.build_tables();
    }

    fn has_short_elements(&self) -> bool {
        self.edwards.has_short_elements()
    }
}
