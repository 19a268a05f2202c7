//! The methods of a prime curve for public values: validating, and sums by interleaved NAFs.

use super::methods::PrimeMethods;
use crate::curves::weierstrass::{PublicMethods, SerialMethods};
use crate::curves::{Params, Point, PublicScalar, Xy, engine::Methods};
use crate::fault::{Fault, Result, require};
use crate::field::prime::{PrimeField, SquareRoots};
use crate::field::{Choice, Serial, Uint};
use crate::mul::{multiples, recode::Signed, wnaf};
use crate::point::{Affine, Coordinates, Projective};
use alloc::{boxed::Box, vec::Vec};
use core::slice;
use once_cell::race::OnceBox;

/// The window of the generator's NAF: 256 stored multiples.
const GENERATOR_WINDOW: usize = 10;

/// The odd multiples of a point, and their images under the endomorphism.
type OddMultiples<E> = [Vec<Affine<E>>; 2];

/// What those methods keep of a curve.
pub struct PublicPrime<E> {
    roots: SquareRoots<E>,
    /// The coefficients a and b.
    equation: [E; 2],
    generator: Xy,
    /// [`GENERATOR_WINDOW`], or less if the order is too small for it.
    window: usize,
    multiples: OnceBox<OddMultiples<E>>,
}

impl<F: PrimeField + Serial> SerialMethods for PrimeMethods<F> {
    const IS_PRIME: bool = true;
    type Coordinate = F::Element;
    type Public = PublicPrime<F::Element>;
}

impl<E: Copy> PublicPrime<E> {
    pub(super) fn new(f: &impl Serial<Element = E>, params: &Params) -> Self {
        Self {
            roots: SquareRoots::new(f, &params.modulus),
            equation: [f.element(&params.a), f.element(&params.b)],
            generator: params.generator,
            window: GENERATOR_WINDOW.min(params.n.bits_vartime() - 1),
            multiples: OnceBox::new(),
        }
    }

    /// x³ + ax + b.
    fn y_squared(&self, f: &impl Serial<Element = E>, x: &E) -> E {
        let [a, b] = &self.equation;
        f.add(&f.mul(&f.add(&f.square(x), a), x), b)
    }

    fn generator<F: PrimeField + Serial<Element = E>>(
        &self,
        m: &PrimeMethods<F>,
    ) -> &OddMultiples<E> {
        self.multiples
            .get_or_init(|| Box::new(m.odd_multiples_vartime(&self.generator, self.window)))
    }
}

impl<F: PrimeField + Serial> PrimeMethods<F> {
    fn coordinate_vartime(&self, value: &Uint) -> Result<F::Element> {
        require(value.is_below(&self.p).declassify(), Fault::PointUnreduced)?;
        Ok(self.field().element(value))
    }

    #[inline(never)]
    fn odd_multiples_vartime(&self, point: &Xy, window: usize) -> OddMultiples<F::Element> {
        let base = self.import(slice::from_ref(point));
        let multiples = multiples::odd_vartime(&self.curve, &base, window);
        let images = self.images(&multiples);
        [multiples, images]
    }

    /// Calls `take` with k, or with each half of it, and the number of that part.
    fn each_part(&self, k: &PublicScalar, mut take: impl FnMut(usize, Signed)) {
        match self.endomorphism() {
            Some(map) => {
                map.split(k.integer()).into_iter().enumerate().for_each(|(i, k)| take(i, k))
            }
            None => take(0, Signed::positive(k.integer())),
        }
    }
}

impl<F: PrimeField + Serial> PublicMethods<PrimeMethods<F>> for PublicPrime<F::Element> {
    fn build_tables(&self, m: &PrimeMethods<F>) {
        self.generator(m);
    }

    // The cofactor is 1, so every point on the curve is in the group.
    fn validate_vartime(&self, m: &PrimeMethods<F>, xy: &Xy) -> Result<()> {
        let (f, x, y) = (m.field(), m.coordinate_vartime(&xy.x)?, m.coordinate_vartime(&xy.y)?);
        require(f.equal(&f.square(&y), &self.y_squared(f, &x)).declassify(), Fault::PointOffCurve)
    }

    fn decompress_vartime(&self, m: &PrimeMethods<F>, x: &Uint, y_bit: bool) -> Result<Uint> {
        let f = m.field();
        let y_squared = self.y_squared(f, &m.coordinate_vartime(x)?);
        let (is_square, y) = self.roots.sqrt_ratio(f, &y_squared, &f.one());
        require(is_square.declassify(), Fault::PointOffCurve)?;
        let y = f.integer(&y);
        // The order is odd, so y is not zero, and −y has the other parity.
        Ok(if y.bit(0).declassify() == y_bit { y } else { m.p.wrapping_sub(&y) })
    }

    fn y_bit(&self, _: &PrimeMethods<F>, xy: &Xy) -> Choice {
        xy.y.bit(0)
    }

    #[inline(never)]
    fn sum_vartime(
        &self,
        m: &PrimeMethods<F>,
        u: &PublicScalar,
        v: &[PublicScalar],
        q: &[Point],
    ) -> Projective<F::Element> {
        let tables: Vec<_> =
            v.iter().zip(q).map(|(_, q)| m.odd_multiples_vartime(q.xy(), m.window)).collect();
        let mut terms = Vec::with_capacity(2 + 2 * v.len());
        let of_keys = v.iter().zip(&tables).map(|(v, table)| (v, m.window, table));
        for (k, window, table) in of_keys.chain([(u, self.window, self.generator(m))]) {
            m.each_part(k, |i, part| {
                terms.push(wnaf::Term { digits: part.wnaf_vartime(window), multiples: &table[i] });
            });
        }
        wnaf::sum_vartime(&m.curve, &terms, |p, count| m.curve.double_times(p, count))
    }

    fn split(
        &self,
        m: &PrimeMethods<F>,
        k: &PublicScalar,
        q: &Affine<F::Element>,
        terms: &mut Vec<(Signed, Affine<F::Element>)>,
    ) {
        m.each_part(k, |i, part| terms.push((part, if i == 0 { *q } else { m.images(&[*q])[0] })));
    }
}
