//! The constant-time methods of a prime curve.

use super::equation::PrimeEquation;
use crate::curves::{Compressed, Params, Xy, engine::Methods, weierstrass::VariableBase};
use crate::fault::Result;
use crate::field::{Choice, Lanes, Uint, prime::PrimeField};
use crate::mul::{booth, booth_table::AddEach, glv::Endomorphism, multiples, recode::Signed};
use crate::point::prime::{A, chords, jacobian::Jacobian};
use crate::point::{Affine, Coordinates, Projective};
use alloc::{boxed::Box, vec::Vec};
use once_cell::race::OnceBox;

/// The window for a variable base, as in Gueron and Krasnov: sixteen multiples.
const WINDOW: usize = 5;

/// A curve of prime order over the field `F`.
pub struct PrimeMethods<F: PrimeField> {
    pub(super) curve: Jacobian<F>,
    pub(super) p: Uint,
    pub(super) n: Uint,
    /// The map, and its β.
    endomorphism: Option<(&'static Endomorphism, F::Element)>,
    /// [`WINDOW`], or less if the order is too small for it.
    pub(super) window: usize,
    /// For decompressing in lanes.
    equation: OnceBox<PrimeEquation<F>>,
}

impl<F: PrimeField + Lanes> PrimeMethods<F> {
    pub(super) fn new(field: F, params: &Params, map: Option<&'static Endomorphism>) -> Self {
        let a = if params.a.is_zero().declassify() {
            A::Zero
        } else if params.a.wrapping_add(&Uint::from_word(3)).equals(&params.modulus).declassify() {
            A::MinusThree
        } else {
            A::General(field.pack(|_| params.a))
        };
        Self {
            endomorphism: map.map(|map| (map, field.pack(|_| map.beta))),
            curve: Jacobian { field, a },
            p: params.modulus,
            n: params.n,
            window: WINDOW.min(params.n.bits_vartime() - 3),
            equation: OnceBox::new(),
        }
    }

    /// The curve's endomorphism, if it has one.
    #[inline(always)]
    pub(super) fn endomorphism(&self) -> Option<&'static Endomorphism> {
        self.endomorphism.map(|(map, _)| map)
    }

    /// The images of `points` under the endomorphism, if there is one.
    pub(super) fn images(&self, points: &[Affine<F::Element>]) -> Vec<Affine<F::Element>> {
        match &self.endomorphism {
            Some((_, beta)) => {
                points.iter().map(|[x, y]| [self.field().mul(x, beta), *y]).collect()
            }
            None => Vec::new(),
        }
    }
}

impl<F: PrimeField + Lanes> Methods for PrimeMethods<F> {
    type Coordinates = Jacobian<F>;
    const SPREADS: bool = F::WIDTH >= 4;
    /// Eight lanes multiply too quickly to repay the inversions within a job of 256 items.
    const ADD_EACH: Option<AddEach<Jacobian<F>>> =
        if F::WIDTH < 8 { Some(chords::add_each) } else { None };

    #[inline(always)]
    fn coordinates(&self) -> &Jacobian<F> {
        &self.curve
    }

    fn point_at(&self, xy: &Affine<F::Element>) -> Projective<F::Element> {
        self.curve.lift(xy)
    }

    fn xy(&self, p: &Projective<F::Element>, z_inverse: &F::Element) -> Affine<F::Element> {
        self.curve.unscale(p, z_inverse)
    }
}

impl<F: PrimeField + Lanes> VariableBase for PrimeMethods<F> {
    fn extend_table(&self, table: &mut Vec<Projective<F::Element>>, q: &[Xy]) {
        multiples::extend_consecutive(table, &self.curve, &self.pack(q), 1 << (self.window - 1));
    }

    fn multiple(
        &self,
        scalars: &[Uint],
        _: &[Xy],
        multiples: &[Affine<F::Element>],
        _: Option<&F::Element>,
    ) -> Projective<F::Element> {
        let (c, window) = (&self.curve, self.window);
        let Some(map) = self.endomorphism() else {
            let scalars: &Vec<_> = &scalars.iter().map(Signed::positive).collect();
            let term = booth::Term { scalars, multiples };
            return booth::multiply(c, &[term], self.n.bits_vartime(), window);
        };
        // No relation between Q and its image has both coefficients under 2^127, and before the
        // last window both prefixes are under 2^124: `booth::multiply` asks no more.
        let (first, second): (Vec<_>, Vec<_>) = scalars.iter().map(|k| map.split(k).into()).unzip();
        let terms = [
            booth::Term { scalars: &first, multiples },
            booth::Term { scalars: &second, multiples: &self.images(multiples) },
        ];
        booth::multiply(c, &terms, map.bits, window)
    }

    fn decompress_each_vartime(
        &self,
        params: &Params,
        q: &[Compressed],
    ) -> Option<Vec<Result<Uint>>> {
        let new = || Box::new(PrimeEquation::new(self.field().clone(), params));
        Some(self.equation.get_or_init(new).decompress_each_vartime(params, q))
    }

    /// p < 2n, so X is r·Z² or (r + n)·Z².
    fn has_x(&self, sum: &Projective<F::Element>, r: &[Uint]) -> F::Mask {
        let f = &self.curve.field;
        let zz = f.square(&sum.z);
        let [low, high] = [&Uint::ZERO, &self.n].map(|offset| {
            let x = |lane: usize| r[lane].wrapping_add(offset);
            let fits = |lane: usize| -> Choice { x(lane).is_below(&self.p) };
            let candidate = f.pack(|lane| Uint::select(fits(lane), &x(lane), &Uint::ZERO));
            f.mask(fits) & f.equal(&f.mul(&candidate, &zz), &sum.x)
        });
        (low | high) & !f.is_zero(&sum.z)
    }
}
