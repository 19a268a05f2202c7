//! The constant-time methods of a binary curve.

use super::blinding::Blinding;
use crate::curves::{
    Params, Xy,
    engine::Methods,
    weierstrass::{KEYS_PER_INVERSION, VariableBase},
};
use crate::field::binary::{BinaryField, Constant};
use crate::field::{Lanes, Secrecy, Uint};
use crate::mul::ladder;
use crate::mul::tau::{Tau, regular};
use crate::point::binary::{ladder::Ladder, lambda::Lambda};
use crate::point::{Affine, Coordinates, Projective};
use alloc::vec::Vec;

/// How a secret scalar multiplies a point that has no stored table.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a curve has one or two")]
pub enum Method {
    /// On a Koblitz curve: the regular τ-adic expansion, in windows of this many digits.
    Frobenius(Tau, usize),
    /// On any curve: the ladder, with √b.
    Ladder(Uint),
}

/// A curve over the field `F`.
pub struct BinaryMethods<F: BinaryField> {
    pub(super) params: Params,
    pub(super) curve: Lambda<F>,
    pub(super) method: Method,
    ladder: Ladder<F>,
    blinding: Blinding,
}

impl<F: BinaryField + Lanes> BinaryMethods<F> {
    pub(super) fn new(field: F, params: &Params, method: Method, seed: &[u8; 32]) -> Self {
        let [a, b] = [params.a, params.b].map(|c| Constant::new(&c, |c| field.pack(|_| *c)));
        Self {
            params: params.clone(),
            curve: Lambda { field: field.clone(), a },
            method,
            ladder: Ladder { field, b },
            blinding: Blinding::new(seed, F::WIDTH),
        }
    }

    /// k·Q in each lane of each vector, on a Koblitz curve.
    #[inline(never)]
    fn by_frobenius(
        &self,
        (tau, window): (&Tau, usize),
        scalars: &[Uint],
        points: &[Xy],
        secrecy: Secrecy,
    ) -> Vec<Projective<F::Element>> {
        let (c, count) = (&self.curve, 1 << (window - 1));
        let mut products = Vec::with_capacity(scalars.len() / F::WIDTH);
        let mut scalars = scalars.chunks(F::WIDTH);
        for points in points.chunks(KEYS_PER_INVERSION * F::WIDTH) {
            let mut tables = Vec::with_capacity(count * points.len() / F::WIDTH);
            for q in points.chunks(F::WIDTH) {
                regular::extend_multiples(&mut tables, c, &self.import(q), window);
            }
            let tables = c.normalize(&tables, Secrecy::Public);
            for (table, k) in tables.chunks(count).zip(&mut scalars) {
                products.push(regular::multiply(c, tau, k, table, |p| self.start(p, secrecy)));
            }
        }
        products
    }

    /// k·Q in each lane, with its y recovered from the other rung.
    #[inline(never)]
    fn by_ladder(
        &self,
        root: &Uint,
        scalars: &[Uint],
        points: &[Xy],
        secrecy: Secrecy,
    ) -> Projective<F::Element> {
        let (f, q) = (self.field(), self.pack(points));
        let beta = if secrecy == Secrecy::Secret { self.blinding.draw(f) } else { f.one() };
        let root = f.pack(|_| *root);
        let rungs = ladder::multiply(&self.ladder, &root, scalars, &self.params.n, [&q[0], &beta]);
        self.curve.convert(&self.ladder.recover(&q, &rungs))
    }
}

impl<F: BinaryField + Lanes> Methods for BinaryMethods<F> {
    type Coordinates = Lambda<F>;

    #[inline(always)]
    fn coordinates(&self) -> &Lambda<F> {
        &self.curve
    }

    fn point_at(&self, xy: &Affine<F::Element>) -> Projective<F::Element> {
        self.curve.point_at(xy)
    }

    fn xy(&self, p: &Projective<F::Element>, z_inverse: &F::Element) -> Affine<F::Element> {
        self.curve.xy(&self.curve.unscale(p, z_inverse))
    }

    #[inline(never)]
    fn start(&self, p: &Affine<F::Element>, secrecy: Secrecy) -> Projective<F::Element> {
        let c = &self.curve;
        match secrecy {
            Secrecy::Secret => c.scale(&c.lift(p), &self.blinding.draw(&c.field)),
            Secrecy::Public => c.lift(p),
        }
    }
}

impl<F: BinaryField + Lanes> VariableBase for BinaryMethods<F> {
    fn multiples(
        &self,
        scalars: &[Uint],
        points: &[Xy],
        secrecy: Secrecy,
    ) -> Vec<Projective<F::Element>> {
        match &self.method {
            Method::Frobenius(tau, window) => {
                self.by_frobenius((tau, *window), scalars, points, secrecy)
            }
            Method::Ladder(root) => {
                let vectors = scalars.chunks(F::WIDTH).zip(points.chunks(F::WIDTH));
                vectors.map(|(k, q)| self.by_ladder(root, k, q, secrecy)).collect()
            }
        }
    }

    /// X is (r + j·n)·Z for one of the few j that keep r + j·n below 2^m.
    #[inline(never)]
    fn has_x(&self, sum: &Projective<F::Element>, r: &[Uint]) -> F::Mask {
        let f = &self.curve.field;
        let fits = |x: &Uint| x.shr(f.degree()).is_zero();
        let finite = !f.is_zero(&sum.z);
        let (mut found, mut offset) = (finite & !finite, Uint::ZERO);
        while fits(&offset).declassify() {
            let x = |lane: usize| r[lane].wrapping_add(&offset);
            let candidate = f.pack(|lane| Uint::select(fits(&x(lane)), &x(lane), &Uint::ZERO));
            // No point of the subgroup has x = 0, which stands in for a candidate that is too long.
            found = found | f.equal(&f.mul(&candidate, &sum.z), &sum.x);
            offset = offset.wrapping_add(&self.params.n);
        }
        found & finite
    }
}
