//! The methods of a prime curve for public values: sums by interleaved NAFs.

use super::{equation::PrimeEquation, methods::PrimeMethods};
use crate::curves::weierstrass::{PublicMethods, SerialMethods};
use crate::curves::{Params, Point, PublicScalar, Xy, engine::Methods};
use crate::field::{Serial, prime::PrimeField};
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
    generator: Xy,
    /// [`GENERATOR_WINDOW`], or less if the order is too small for it.
    window: usize,
    multiples: OnceBox<OddMultiples<E>>,
}

impl<F: PrimeField + Serial> SerialMethods for PrimeMethods<F> {
    type Coordinate = F::Element;
    type Equation = PrimeEquation<F>;
    type Public = PublicPrime<F::Element>;
}

impl<E: Copy> PublicPrime<E> {
    pub(super) fn new(params: &Params) -> Self {
        Self {
            generator: params.generator,
            window: GENERATOR_WINDOW.min(params.n.bits_vartime() - 1),
            multiples: OnceBox::new(),
        }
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
