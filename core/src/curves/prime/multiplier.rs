//! The constant-time multiplications of a prime curve, written once for one lane and for many.

use crate::curves::{Claim, Params, Point};
use crate::field::{Choice, Lanes, Secrecy, Uint, prime::PrimeField};
use crate::mul::{booth, booth_table::BoothTable, glv::Endomorphism, multiples, recode::Signed};
use crate::point::prime::{A, jacobian::Jacobian};
use crate::point::{Affine, Coordinates, Projective};
use alloc::{vec, vec::Vec};

/// The window for a variable base, as in Gueron and Krasnov: sixteen multiples.
const WINDOW: usize = 5;

/// A curve of prime order over the field `F`. Slices hold a multiple of `F::WIDTH` items.
pub struct Multiplier<F: PrimeField> {
    pub params: Params,
    pub curve: Jacobian<F>,
    endomorphism: Option<&'static Endomorphism>,
    /// [`WINDOW`], or less if the order is too small for it.
    pub window: usize,
}

impl<F: PrimeField + Lanes> Multiplier<F> {
    pub fn new(field: F, params: &Params, endomorphism: Option<&'static Endomorphism>) -> Self {
        let a = if params.a == Uint::ZERO {
            A::Zero
        } else if params.a.wrapping_add(&Uint::from_word(3)) == params.modulus {
            A::MinusThree
        } else {
            A::General(field.pack(|_| params.a))
        };
        let window = WINDOW.min(params.n.bits_vartime() - 3);
        Self { params: params.clone(), curve: Jacobian { field, a }, endomorphism, window }
    }

    /// The curve's endomorphism. A build without secp256k1, the one curve that has one, is shorter
    /// for knowing that.
    #[inline(always)]
    pub fn endomorphism(&self) -> Option<&'static Endomorphism> {
        self.endomorphism.filter(|_| cfg!(feature = "secp256k1"))
    }

    /// One point for each lane.
    pub fn import(&self, points: &[Point]) -> Affine<F::Element> {
        let f = &self.curve.field;
        [f.pack(|lane| points[lane].x), f.pack(|lane| points[lane].y)]
    }

    /// The finite points in each lane of each of `points`.
    pub fn export(&self, points: &[Projective<F::Element>], secrecy: Secrecy) -> Vec<Point> {
        let mut coordinates = Vec::with_capacity(2 * F::WIDTH);
        let mut exported = Vec::with_capacity(points.len() * F::WIDTH);
        for point in self.curve.normalize(points, secrecy) {
            coordinates.clear();
            for coordinate in &point {
                self.curve.field.unpack(coordinate, &mut coordinates);
            }
            let (xs, ys) = coordinates.split_at(F::WIDTH);
            exported.extend(xs.iter().zip(ys).map(|(&x, &y)| Point { x, y }));
        }
        exported
    }

    /// The images of `points` under the endomorphism.
    pub fn images(
        &self,
        endomorphism: &Endomorphism,
        points: &[Affine<F::Element>],
    ) -> Vec<Affine<F::Element>> {
        let f = &self.curve.field;
        let beta = f.pack(|_| endomorphism.beta);
        points.iter().map(|[x, y]| [f.mul(x, &beta), *y]).collect()
    }

    /// k·G in each lane.
    fn base_multiple(
        &self,
        table: &BoothTable<F::Element>,
        scalars: &[Uint],
    ) -> Projective<F::Element> {
        table.multiply(&self.curve, scalars, &self.params.n, |p| self.curve.lift(p))
    }

    /// k·Q in each lane.
    fn multiple(&self, scalars: &[Uint], points: &[Point]) -> Projective<F::Element> {
        let c = &self.curve;
        let multiples = multiples::consecutive(c, &[self.import(points)], 1 << (self.window - 1));
        let (first, second, images): (Vec<_>, Vec<_>, _);
        let (terms, bits) = match self.endomorphism() {
            None => {
                first = scalars.iter().map(Signed::positive).collect();
                (vec![(&first, &multiples)], self.params.n.bits_vartime())
            }
            // No relation between Q and its image has both coefficients under 2^127, and before the
            // last window both prefixes are under 2^124: `booth::multiply` asks no more.
            Some(endomorphism) => {
                (first, second) = scalars.iter().map(|k| endomorphism.split(k).into()).unzip();
                images = self.images(endomorphism, &multiples);
                (vec![(&first, &multiples), (&second, &images)], endomorphism.bits)
            }
        };
        let terms: Vec<_> = terms
            .into_iter()
            .map(|(scalars, multiples)| booth::Term { scalars, multiples })
            .collect();
        booth::multiply(c, &terms, bits, self.window, |p| c.lift(p))
    }

    /// [`Group::mul_base`](crate::curves::Group::mul_base), given the generator's table.
    pub fn mul_base(&self, table: &BoothTable<F::Element>, scalars: &[Uint]) -> Vec<Point> {
        let points: Vec<_> =
            scalars.chunks(F::WIDTH).map(|k| self.base_multiple(table, k)).collect();
        self.export(&points, Secrecy::Secret)
    }

    /// [`Group::mul_x`](crate::curves::Group::mul_x).
    pub fn mul_x(&self, scalars: &[Uint], points: &[Point]) -> Vec<Uint> {
        let pairs = scalars.chunks(F::WIDTH).zip(points.chunks(F::WIDTH));
        let products: Vec<_> = pairs.map(|(k, q)| self.multiple(k, q)).collect();
        self.export(&products, Secrecy::Secret).iter().map(|point| point.x).collect()
    }

    /// Whether the `sum` in each lane is finite with x ≡ r modulo n. That needs no inversion:
    /// p < 2n, so X is r·Z² or (r + n)·Z².
    pub fn has_x(&self, sum: &Projective<F::Element>, claims: &[Claim]) -> F::Mask {
        let (f, p) = (&self.curve.field, &self.params.modulus);
        let zz = f.square(&sum.z);
        let [low, high] = [&Uint::ZERO, &self.params.n].map(|offset| {
            let x = |lane: usize| claims[lane].r.wrapping_add(offset);
            let fits = |lane: usize| -> Choice { x(lane).is_below(p) };
            let candidate = f.pack(|lane| Uint::select(fits(lane), &x(lane), &Uint::ZERO));
            f.mask(fits) & f.equal(&f.mul(&candidate, &zz), &sum.x)
        });
        (low | high) & !f.is_zero(&sum.z)
    }

    /// [`Group::hold_vartime`](crate::curves::Group::hold_vartime) by the constant-time methods,
    /// which keep all lanes in step.
    pub fn hold_vartime(
        &self,
        table: &BoothTable<F::Element>,
        claims: &[Claim],
        keys: &[Point],
    ) -> Vec<bool> {
        let f = &self.curve.field;
        let mut verdicts = Vec::with_capacity(claims.len());
        for (claims, keys) in claims.chunks(F::WIDTH).zip(keys.chunks(F::WIDTH)) {
            let (u, v): (Vec<_>, Vec<_>) = claims.iter().map(|claim| (claim.u, claim.v)).unzip();
            let sum = self.curve.add(&self.base_multiple(table, &u), &self.multiple(&v, keys));
            f.reveal_vartime(self.has_x(&sum, claims), &mut verdicts);
        }
        verdicts
    }
}
