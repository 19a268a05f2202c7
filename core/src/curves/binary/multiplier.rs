//! The constant-time multiplications of a binary curve, written once for one lane and for many.

use super::blinding::Factors;
use crate::curves::{Claim, Params, Point};
use crate::field::binary::{BinaryField, Constant};
use crate::field::{Lanes, Secrecy, Uint, invert_each};
use crate::mul::tau::{Tau, regular};
use crate::mul::{booth_table::BoothTable, ladder};
use crate::point::binary::ladder::{Ladder, Rungs};
use crate::point::binary::lambda::Lambda;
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

/// How many keys, or vectors of them, share the inversion that their multiples need.
const KEYS_PER_INVERSION: usize = 4;

/// A curve over the field `F`. Slices hold a multiple of `F::WIDTH` items.
pub struct Multiplier<F: BinaryField> {
    pub params: Params,
    pub curve: Lambda<F>,
    pub method: Method,
    ladder: Ladder<F>,
}

impl<F: BinaryField + Lanes> Multiplier<F> {
    pub fn new(field: F, params: &Params, method: Method) -> Self {
        let [a, b] = [params.a, params.b].map(|c| Constant::new(&c, |c| field.pack(|_| *c)));
        Self {
            params: params.clone(),
            curve: Lambda { field: field.clone(), a },
            method,
            ladder: Ladder { field, b },
        }
    }

    /// One point for each lane, as (x, y).
    fn pack(&self, points: &[Point]) -> Affine<F::Element> {
        let f = &self.curve.field;
        [f.pack(|lane| points[lane].x), f.pack(|lane| points[lane].y)]
    }

    /// One point for each lane.
    #[inline(never)]
    pub fn import(&self, points: &[Point]) -> Projective<F::Element> {
        self.curve.point_at(&self.pack(points))
    }

    /// The finite points in each lane of each of `points`.
    pub fn export(&self, points: &[Projective<F::Element>], secrecy: Secrecy) -> Vec<Point> {
        let count = points.len() * F::WIDTH;
        let (mut xs, mut ys) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for point in self.curve.normalize(points, secrecy) {
            let [x, y] = self.curve.xy(&point);
            self.curve.field.unpack(&x, &mut xs);
            self.curve.field.unpack(&y, &mut ys);
        }
        xs.into_iter().zip(ys).map(|(x, y)| Point { x, y }).collect()
    }

    /// P with a random Z, or with Z = 1 if the scalar is public and there are no `factors`.
    #[inline(never)]
    fn lift(&self, p: &Affine<F::Element>, factors: Option<&Factors>) -> Projective<F::Element> {
        let c = &self.curve;
        factors.map_or(c.lift(p), |factors| c.scale(&c.lift(p), &factors.draw(&c.field)))
    }

    /// k·G in each lane.
    #[inline(never)]
    fn base_multiple(
        &self,
        table: &BoothTable<F::Element>,
        scalars: &[Uint],
        factors: Option<&Factors>,
    ) -> Projective<F::Element> {
        table.multiply(&self.curve, scalars, &self.params.n, |p| self.lift(p, factors))
    }

    /// k·Q in each lane of each vector, on a Koblitz curve.
    #[inline(never)]
    fn by_frobenius(
        &self,
        (tau, window): (&Tau, usize),
        scalars: &[Uint],
        points: &[Point],
        factors: Option<&Factors>,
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
                let lift = |p: &_| self.lift(p, factors);
                products.push(regular::multiply(c, tau, k, table, lift));
            }
        }
        products
    }

    /// k·Q and (k + 1)·Q in each lane, scaled by `beta`.
    #[inline(never)]
    fn by_ladder(
        &self,
        root: &Uint,
        scalars: &[Uint],
        points: &[Point],
        beta: &F::Element,
    ) -> Rungs<F::Element> {
        let (root, [x, _]) = (self.curve.field.pack(|_| *root), self.pack(points));
        ladder::multiply(&self.ladder, &root, scalars, &self.params.n, [&x, beta])
    }

    /// [`Group::mul_base`](crate::curves::Group::mul_base), given the generator's table.
    pub fn mul_base(
        &self,
        table: &BoothTable<F::Element>,
        scalars: &[Uint],
        factors: &Factors,
    ) -> Vec<Point> {
        let points: Vec<_> =
            scalars.chunks(F::WIDTH).map(|k| self.base_multiple(table, k, Some(factors))).collect();
        self.export(&points, Secrecy::Secret)
    }

    /// [`Group::mul_x`](crate::curves::Group::mul_x).
    pub fn mul_x(&self, scalars: &[Uint], points: &[Point], factors: &Factors) -> Vec<Uint> {
        let f = &self.curve.field;
        let (mut numerators, mut zs) = (Vec::new(), Vec::new());
        let mut keep = |x, z| {
            numerators.push(x);
            zs.push(z);
        };
        match &self.method {
            Method::Frobenius(tau, window) => {
                for p in self.by_frobenius((tau, *window), scalars, points, Some(factors)) {
                    keep(p.x, p.z);
                }
            }
            Method::Ladder(root) => {
                for (k, q) in scalars.chunks(F::WIDTH).zip(points.chunks(F::WIDTH)) {
                    let [p, _] = self.by_ladder(root, k, q, &factors.draw(f));
                    keep(p.x, p.z);
                }
            }
        }
        invert_each(f, &mut zs, Secrecy::Secret);
        let mut xs = Vec::with_capacity(scalars.len());
        for (x, inverse) in numerators.iter().zip(&zs) {
            f.unpack(&f.mul(x, inverse), &mut xs);
        }
        xs
    }

    /// Whether the `sum` in each lane is finite with x ≡ r modulo n. That needs no inversion: X is
    /// (r + j·n)·Z for one of the few j that keep r + j·n below 2^m.
    #[inline(never)]
    pub fn has_x(&self, sum: &Projective<F::Element>, claims: &[Claim]) -> F::Mask {
        let f = &self.curve.field;
        let fits = |x: &Uint| x.shr(f.degree()).is_zero();
        let finite = !f.is_zero(&sum.z);
        let (mut found, mut offset) = (finite & !finite, Uint::ZERO);
        while fits(&offset).declassify() {
            let x = |lane: usize| claims[lane].r.wrapping_add(&offset);
            let candidate = f.pack(|lane| Uint::select(fits(&x(lane)), &x(lane), &Uint::ZERO));
            // No point of the subgroup has x = 0, which stands in for a candidate that is too long.
            found = found | f.equal(&f.mul(&candidate, &sum.z), &sum.x);
            offset = offset.wrapping_add(&self.params.n);
        }
        found & finite
    }

    /// [`Group::hold_vartime`](crate::curves::Group::hold_vartime) by the constant-time methods,
    /// which keep all lanes in step.
    pub fn hold_vartime(
        &self,
        table: &BoothTable<F::Element>,
        claims: &[Claim],
        keys: &[Point],
    ) -> Vec<bool> {
        let (c, f) = (&self.curve, &self.curve.field);
        let (u, v): (Vec<_>, Vec<_>) = claims.iter().map(|claim| (claim.u, claim.v)).unzip();
        let products = match &self.method {
            Method::Frobenius(tau, window) => self.by_frobenius((tau, *window), &v, keys, None),
            Method::Ladder(root) => {
                let product = |(v, q)| {
                    let rungs = self.by_ladder(root, v, q, &f.one());
                    c.convert(&self.ladder.recover(&self.pack(q), &rungs))
                };
                let pairs = v.chunks(F::WIDTH).zip(keys.chunks(F::WIDTH));
                pairs.map(product).collect()
            }
        };
        let mut verdicts = Vec::with_capacity(claims.len());
        for ((claims, u), vq) in claims.chunks(F::WIDTH).zip(u.chunks(F::WIDTH)).zip(products) {
            let sum = c.add(&self.base_multiple(table, u, None), &vq);
            f.reveal_vartime(self.has_x(&sum, claims), &mut verdicts);
        }
        verdicts
    }
}
