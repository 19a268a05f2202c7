//! The points and scalars of an Edwards curve as bytes: RFC 8032, sections 5.1.2, 5.1.3, 5.2.2 and
//! 5.2.3. All is constant time but for the verdicts.

use crate::curves::{Order, Params, Scalar, Xy};
use crate::fault::{Fault, Result, require};
use crate::field::prime::{PrimeField, SquareRoots};
use crate::field::{Choice, Lanes, Serial, Uint};
use crate::point::twisted::Twisted;
use alloc::vec::Vec;
use core::ops::Deref;

/// The length of a point, which has a bit more than a coordinate, and of a scalar.
pub fn point_bytes(params: &Params) -> usize {
    params.field_bits() / 8 + 1
}

/// An integer as these curves' schemes write it, low byte first.
#[derive(Clone, Copy)]
pub struct Encoded {
    bytes: [u8; Uint::BITS / 8],
    length: usize,
}

impl Encoded {
    /// The `length` low bytes of `value`.
    pub fn new(value: &Uint, length: usize) -> Self {
        Self { bytes: value.to_le_bytes(), length }
    }
}

impl Deref for Encoded {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// The integer in `bytes`, or `fault` unless they are as long as a point.
pub(super) fn read(params: &Params, bytes: &[u8], fault: Fault) -> Result<Uint> {
    require(bytes.len() == point_bytes(params), fault).map(|()| Uint::from_le_bytes(bytes))
}

/// The scalar in `bytes`, which is below n.
pub fn decode_scalar<S>(params: &Params, order: &Order, bytes: &[u8]) -> Result<Scalar<S>> {
    order.scalar(&read(params, bytes, Fault::Scalar)?).ok_or(Fault::Scalar)
}

/// The bytes of a scalar.
pub fn encode_scalar<S>(params: &Params, k: &Scalar<S>) -> Encoded {
    Encoded::new(k.integer(), point_bytes(params))
}

/// A number of any length, low byte first, modulo n.
pub fn reduce<S>(order: &Order, bytes: &[u8]) -> Scalar<S> {
    order.reduce_bytes(&bytes.iter().rev().copied().collect::<Vec<_>>())
}

/// A point on the curve, of any order.
#[derive(Clone, Copy)]
pub struct CurvePoint(pub Xy);

impl CurvePoint {
    /// The neutral element.
    pub const IDENTITY: Self = Self(Xy { x: Uint::ZERO, y: Uint::ONE });

    /// Its y, with the parity of its x in the highest bit.
    pub fn encode(&self, params: &Params) -> Encoded {
        let (mut value, length) = (self.0.y, point_bytes(params));
        value.insert(8 * length - 1, self.0.x.window(0, 1));
        Encoded::new(&value, length)
    }

    /// The coordinates of its negative.
    pub fn opposite(&self, params: &Params) -> Xy {
        Xy { x: params.negate(&self.0.x), y: self.0.y }
    }
}

/// What reading a point needs of the curve, whose cofactor is at most 8.
pub struct Decoder<'a, F: PrimeField> {
    /// The domain parameters.
    pub params: &'a Params,
    /// The equation.
    pub curve: &'a Twisted<F>,
    /// The field's square roots.
    pub roots: &'a SquareRoots<F::Element>,
}

impl<F: PrimeField + Lanes> Decoder<'_, F> {
    /// The y in `bytes`, which is no longer than p but may be unreduced, and the parity of the x.
    fn split(&self, bytes: &[u8]) -> Result<(Uint, Choice)> {
        let value = read(self.params, bytes, Fault::PointForm)?;
        let top = 8 * bytes.len() - 1;
        let y = value.low_bits(top);
        require(y.shr(self.params.field_bits()).is_zero().declassify(), Fault::PointUnreduced)?;
        Ok((y, value.bit(top)))
    }

    /// The same, with the y reduced.
    fn reduced(&self, bytes: &[u8]) -> Result<(Uint, Choice)> {
        self.split(bytes).map(|(y, sign)| (y.reduce_once(&self.params.modulus), sign))
    }

    /// x² = (y² − 1)/(dy² − a).
    fn ratio(&self, y: &F::Element) -> [F::Element; 2] {
        let (c, f) = (self.curve, &self.curve.field);
        let (yy, one) = (f.square(y), f.one());
        [f.sub(&yy, &one), f.sub(&f.mul(&c.d, &yy), &c.times_a(&one))]
    }

    /// The point with this y and sign, given whether that ratio has a root, and the root.
    fn point(&self, (y, sign): (Uint, Choice), is_square: bool, x: &Uint) -> Result<CurvePoint> {
        require(is_square, Fault::PointOffCurve)?;
        Ok(CurvePoint(Xy { x: self.params.with_parity(x, sign), y }))
    }

    /// [`Decoder::decode`] for public points, whose roots are taken two vectors at a time.
    pub fn decode_each_vartime(&self, encodings: &[&[u8]]) -> Vec<Result<CurvePoint>> {
        let f = &self.curve.field;
        let parts: Vec<_> = encodings.iter().map(|bytes| self.reduced(bytes)).collect();
        let (mut verdicts, mut xs) = (Vec::new(), Vec::new());
        for group in parts.chunks(2 * F::WIDTH) {
            let y =
                |i: usize| group.get(i).and_then(|part| part.ok()).map_or(Uint::ONE, |(y, _)| y);
            let ratios = [0, F::WIDTH].map(|first| self.ratio(&f.pack(|lane| y(first + lane))));
            for (is_square, x) in &self.roots.sqrt_ratio_pair(f, &ratios) {
                f.reveal_vartime(*is_square, &mut verdicts);
                f.unpack(x, &mut xs);
            }
        }
        (0..parts.len()).map(|i| self.point(parts[i]?, verdicts[i], &xs[i])).collect()
    }
}

impl<F: PrimeField + Serial> Decoder<'_, F> {
    /// The point in `bytes`, whose y may be unreduced and whose zero x may have a sign.
    pub fn decode(&self, bytes: &[u8]) -> Result<CurvePoint> {
        let (f, (y, sign)) = (&self.curve.field, self.reduced(bytes)?);
        let [u, v] = &self.ratio(&f.element(&y));
        let (is_square, x) = self.roots.sqrt_ratio(f, u, v);
        self.point((y, sign), is_square.declassify(), &f.integer(&x))
    }

    /// The square of the y in `bytes`, unless they are one of those two kinds. x is zero where y² = 1.
    fn canonical_square(&self, bytes: &[u8]) -> Result<F::Element> {
        let (f, (y, sign)) = (&self.curve.field, self.split(bytes)?);
        require(y.is_below(&self.params.modulus).declassify(), Fault::PointUnreduced)?;
        let yy = f.square(&f.element(&y));
        require(!(sign & f.equal(&yy, &f.one())).declassify(), Fault::PointUnreduced).map(|()| yy)
    }

    /// Refuses both kinds. It takes no root, so what passes may still be off the curve.
    pub fn require_canonical(&self, bytes: &[u8]) -> Result<()> {
        self.canonical_square(bytes).map(drop)
    }

    /// The same, and refuses the points of small order too. The orders 1 and 2 have y = ±1, and
    /// order 4 has y = 0. Order 8 doubles to that, so y² = ax², and dy⁴ − 2ay² + a = 0.
    pub fn require_strict(&self, bytes: &[u8]) -> Result<()> {
        let (c, f, yy) = (self.curve, &self.curve.field, self.canonical_square(bytes)?);
        let a = c.times_a(&f.one());
        let quartic = f.add(&f.mul(&f.sub(&f.mul(&c.d, &yy), &f.add(&a, &a)), &yy), &a);
        let is_small = f.is_zero(&yy) | f.equal(&yy, &f.one()) | f.is_zero(&quartic);
        require(!is_small.declassify(), Fault::PointSmallOrder)
    }
}
