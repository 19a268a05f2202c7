//! Two Jacobian points that share their Z, which makes their sum cheap (Meloni, "New Point Addition
//! Formulae for ECC Applications"), and the ladder that keeps them so (Goundar, Joye and Miyaji,
//! "Co-Z Addition Formulæ and Binary Ladders on Elliptic Curves").

use crate::field::Serial;
use crate::point::system::Weights;
use crate::point::{Affine, Projective};

/// The line through two points with one Z. Whatever it gives has that Z times `run`.
pub(super) struct Chord<'f, F: Serial> {
    f: &'f F,
    /// X₂ − X₁.
    pub run: F::Element,
    /// Its square and its cube.
    pub powers: [F::Element; 2],
    /// The first point.
    first: Affine<F::Element>,
    /// X₁ + X₂.
    both: F::Element,
}

impl<'f, F: Serial> Chord<'f, F> {
    /// From the first point and the X of the second. 3M + 1S.
    #[inline(always)]
    pub fn new(f: &'f F, [x1, y1]: [&F::Element; 2], x2: &F::Element) -> Self {
        let run = f.sub(x2, x1);
        let squared = f.square(&run);
        let (w1, w2) = (f.mul(x1, &squared), f.mul(x2, &squared));
        let cubed = f.sub(&w2, &w1);
        let first = [w1, f.mul(y1, &cubed)];
        Self { f, run, powers: [squared, cubed], first, both: f.add(&w1, &w2) }
    }

    /// The sum of the points, given Y₂ − Y₁. 1M + 1S.
    #[inline(always)]
    pub fn sum(&self, rise: &F::Element) -> Affine<F::Element> {
        let (f, [x1, y1]) = (self.f, &self.first);
        let x = f.sub(&f.square(rise), &self.both);
        [x, f.sub(&f.mul(rise, &f.sub(x1, &x)), y1)]
    }
}

/// [2R, R + S] from [R, S], as (R + S) + (R − S). All four share a Z, which comes out as zero if any
/// of R ± S and 2R is infinity, or if 2S is. 11M + 5S.
pub fn step<F: Serial>(f: &F, [r, s]: [&Projective<F::Element>; 2]) -> [Projective<F::Element>; 2] {
    let inner = Chord::new(f, [&r.x, &r.y], &s.x);
    let sum = inner.sum(&f.sub(&s.y, &r.y));
    let difference = inner.sum(&f.negate(&f.add(&s.y, &r.y)));
    let outer = Chord::new(f, [&sum[0], &sum[1]], &difference[0]);
    let z = f.mul(&f.mul(&r.z, &inner.run), &outer.run);
    let ([x, y], [x1, y1]) = (outer.sum(&f.sub(&difference[1], &sum[1])), outer.first);
    [Projective { x, y, z }, Projective { x: x1, y: y1, z }]
}

/// Two finite points with one Z. 7M + 2S.
pub fn share<F: Serial>(
    f: &F,
    [p, q]: [&Projective<F::Element>; 2],
) -> [Projective<F::Element>; 2] {
    let z = f.mul(&p.z, &q.z);
    [(p, q), (q, p)].map(|(own, other)| {
        let [x, y] = Weights::Jacobian.scale(f, own, &other.z);
        Projective { x, y, z }
    })
}
