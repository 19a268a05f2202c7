//! Validating and decompressing the points of y² = x³ + ax + b, in constant time.

use crate::curves::{Compressed, Params, Xy, weierstrass::Equation};
use crate::fault::{Fault, Result, require};
use crate::field::prime::{PrimeField, SquareRoots};
use crate::field::{Choice, Lanes, Serial, Uint};
use alloc::vec::Vec;

/// A curve of cofactor 1, so that every point on it is in the group.
pub struct PrimeEquation<F: PrimeField> {
    field: F,
    roots: SquareRoots<F::Element>,
    a: F::Element,
    b: F::Element,
}

fn reduced(params: &Params, value: &Uint) -> Result<Uint> {
    require(value.is_below(&params.modulus).declassify(), Fault::PointUnreduced).map(|()| *value)
}

/// The y with this parity, given whether x³ + ax + b has a root, and the root. The order is odd, so y
/// is not zero, and −y has the other parity.
fn ordinate(params: &Params, is_square: bool, root: &Uint, y_bit: Choice) -> Result<Uint> {
    require(is_square, Fault::PointOffCurve).map(|()| params.with_parity(root, y_bit))
}

impl<F: PrimeField + Lanes> PrimeEquation<F> {
    pub(super) fn new(field: F, params: &Params) -> Self {
        let [a, b] = [params.a, params.b].map(|c| field.pack(|_| c));
        Self { roots: SquareRoots::new(&field, &params.modulus), a, b, field }
    }

    /// x³ + ax + b.
    fn y_squared(&self, x: &F::Element) -> F::Element {
        let f = &self.field;
        f.add(&f.mul(&f.add(&f.square(x), &self.a), x), &self.b)
    }

    fn root(&self, x: &F::Element) -> (F::Mask, F::Element) {
        self.roots.sqrt_ratio(&self.field, &self.y_squared(x), &self.field.one())
    }

    /// [`Equation::decompress`] for public points, a vector at a time.
    pub(super) fn decompress_each_vartime(
        &self,
        params: &Params,
        points: &[Compressed],
    ) -> Vec<Result<Uint>> {
        let xs: Vec<_> = points.iter().map(|point| reduced(params, &point.x)).collect();
        let (f, mut verdicts, mut roots) = (&self.field, Vec::new(), Vec::new());
        for vector in xs.chunks(F::WIDTH) {
            let x = f.pack(|lane| vector.get(lane).and_then(|x| x.ok()).unwrap_or_default());
            let (is_square, root) = self.root(&x);
            f.reveal_vartime(is_square, &mut verdicts);
            f.unpack(&root, &mut roots);
        }
        let y = |i: usize| ordinate(params, verdicts[i], &roots[i], points[i].y_bit);
        (0..xs.len()).map(|i| xs[i].and_then(|_| y(i))).collect()
    }
}

impl<F: PrimeField + Serial> Equation for PrimeEquation<F> {
    fn validate(&self, params: &Params, xy: &Xy) -> Result<()> {
        let f = &self.field;
        let (x, y) = (f.element(&reduced(params, &xy.x)?), f.element(&reduced(params, &xy.y)?));
        let holds = f.equal(&f.square(&y), &self.y_squared(&x));
        require(holds.declassify(), Fault::PointOffCurve)
    }

    fn decompress(&self, params: &Params, x: &Uint, y_bit: Choice) -> Result<Uint> {
        let (is_square, root) = self.root(&self.field.element(&reduced(params, x)?));
        ordinate(params, is_square.declassify(), &self.field.integer(&root), y_bit)
    }

    fn y_bit(&self, xy: &Xy) -> Choice {
        xy.y.bit(0)
    }
}
