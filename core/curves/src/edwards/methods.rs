//! The constant-time methods of an Edwards curve, for one lane and for many.

use crate::curves::{Mark, Params, Xy, engine::Methods};
use crate::field::prime::{PrimeField, Small};
use crate::field::{Lanes, Uint};
use crate::mul::{booth, montgomery::ladder, multiples, recode::Signed};
use crate::point::twisted::{Extended, Twisted};
use crate::point::{Affine, Coordinates};
use alloc::vec::Vec;

/// The window for a point that has no stored table.
const WINDOW: usize = 5;

/// The curve over the field `F`.
pub struct EdwardsMethods<F: PrimeField> {
    pub(super) curve: Twisted<F>,
    a24: Small<F::Element>,
    order_bits: usize,
}

impl<F: PrimeField + Lanes> EdwardsMethods<F> {
    /// `a24` is (A + 2)/4, for the Montgomery curve's A.
    pub(super) fn new(field: F, params: &Params, a24: &Uint) -> Self {
        Self {
            a24: Small { word: a24.window(0, 32) as u32, element: field.pack(|_| *a24) },
            curve: Twisted::new(field, [&params.a, &params.b], &params.modulus),
            order_bits: params.n.bits_vartime(),
        }
    }

    /// k·Q in each lane, for k below n and a Q of any order, which may be secret.
    pub(super) fn multiple<Q: Mark>(
        &self,
        scalars: &[Uint],
        points: &[Xy],
    ) -> Extended<F::Element> {
        let c = &self.curve;
        let base = c.unscale(&self.import(points), &c.field.one());
        let mut table = Vec::new();
        multiples::extend_consecutive(&mut table, c, &base, 1 << (WINDOW - 1));
        let multiples =
            &if Q::IS_SECRET { c.normalize(&table) } else { c.normalize_vartime(&table) };
        let scalars: &Vec<_> = &scalars.iter().map(Signed::positive).collect();
        booth::multiply(c, &[booth::Term { scalars, multiples }], self.order_bits, WINDOW)
    }

    /// The u of k·P for each even k of at most `bits` bits, and each reduced u of a P. Infinity gives 0.
    pub(super) fn ladders(&self, scalars: &[Uint], bits: usize, points: &[Uint]) -> Vec<Uint> {
        let (f, count) = (self.field(), scalars.len());
        let (scalars, points) = (self.pad(scalars, |k| *k), self.pad(points, |u| *u));
        let climb = |(k, u): (&[Uint], &[Uint])| {
            let [u, z] = ladder(f, &self.a24, k, bits, &f.pack(|lane| u[lane]));
            // U is divided by Z as an X is.
            [u, z, z, z]
        };
        let vectors = scalars.chunks(F::WIDTH).zip(points.chunks(F::WIDTH));
        let results: Vec<_> = vectors.map(climb).collect();
        self.export(&results, count).iter().map(|point| point.x).collect()
    }
}

impl<F: PrimeField + Lanes> Methods for EdwardsMethods<F> {
    type Coordinates = Twisted<F>;

    #[inline(always)]
    fn coordinates(&self) -> &Twisted<F> {
        &self.curve
    }

    fn point_at(&self, xy: &Affine<F::Element>) -> Extended<F::Element> {
        self.curve.point_at(xy)
    }

    fn xy(&self, p: &Extended<F::Element>, z_inverse: &F::Element) -> Affine<F::Element> {
        self.curve.xy(p, z_inverse)
    }
}
