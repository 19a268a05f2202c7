//! The constant-time methods of an Edwards curve, for one lane and for many.

use crate::curves::{Mark, Params, Secret, Xy, engine::Methods};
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
    pub(super) fn multiple(&self, scalars: &[Uint], points: &[Xy]) -> Extended<F::Element> {
        let scalars: Vec<_> = scalars.iter().map(Signed::positive).collect();
        self.sum::<Secret>(&[(&scalars, points)], self.order_bits, WINDOW)
    }

    /// The sum of such terms, whose scalars have at most `bits` bits. `Q` marks their points.
    pub(super) fn sum<Q: Mark>(
        &self,
        terms: &[(&[Signed], &[Xy])],
        bits: usize,
        window: usize,
    ) -> Extended<F::Element> {
        let (c, count, mut tables) = (&self.curve, 1 << (window - 1), Vec::new());
        for (_, points) in terms {
            let base = c.unscale(&self.import(points), &c.field.one());
            multiples::extend_consecutive(&mut tables, c, &base, count);
        }
        let tables = if Q::IS_SECRET { c.normalize(&tables) } else { c.normalize_vartime(&tables) };
        let terms: Vec<_> = (terms.iter().zip(tables.chunks(count)))
            .map(|((scalars, _), multiples)| booth::Term { scalars, multiples })
            .collect();
        booth::multiply(c, &terms, bits, window)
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
