//! Whether s·G = R + k·A, with half the doublings that k would take.
//!
//! k is written as a [`Fraction`] c/d modulo the number of points h·n, and the equation is multiplied
//! by d, which gives (d·s)·G − c·A − d·R = 0. As d is odd and below n, that takes no point but the
//! identity to the identity. So the verdict is the first equation's, on points of any order.

use super::sum::{self, GENERATOR_WINDOW};
use super::{CurvePoint, Decoder, Edwards, methods::EdwardsMethods};
use crate::curves::{Public, PublicScalar, Xy, engine::Methods};
use crate::fault::Result;
use crate::field::prime::{PrimeField, SquareRoots};
use crate::field::{Choice, Lanes, Serial};
use crate::mul::{fraction::Fraction, multiples, recode::Signed, wnaf::Term};
use crate::point::Coordinates;
use crate::point::twisted::{Extended, Niels};
use alloc::{boxed::Box, vec::Vec};
use core::slice;

/// The window of both short scalars in the lanes.
const LANE_WINDOW: usize = 4;

/// The claim that s·G = R + k·A.
pub struct Equation<'a> {
    /// The encoding of A.
    pub key: &'a [u8],
    /// The encoding of R.
    pub r: &'a [u8],
    /// s.
    pub s: PublicScalar,
    /// k.
    pub k: PublicScalar,
}

/// A multiple of G and two short multiples of other points, which should add up to the identity.
#[derive(Clone, Copy)]
struct Halved {
    of_generator: PublicScalar,
    scalars: [Signed; 2],
    points: [Xy; 2],
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Edwards<F, L> {
    /// See [`EdwardsGroup::verify_vartime`](super::EdwardsGroup::verify_vartime).
    pub(super) fn verdicts_vartime(
        &self,
        equations: &[Equation],
        cofactored: bool,
    ) -> Vec<Result<bool>> {
        let encodings: Vec<_> = equations.iter().flat_map(|e| [e.key, e.r]).collect();
        let points = match self.engine.lanes_for(equations.len()) {
            Some(lanes) => self.lane_decoder(lanes).decode_each_vartime(&encodings),
            None => self.decoder().decode_each_vartime(&encodings),
        };
        let (pairs, _) = points.as_chunks();
        let halved: Vec<_> = (equations.iter().zip(pairs))
            .filter_map(|(equation, [key, r])| Some(self.halve(equation, [key.ok()?, r.ok()?])))
            .collect();

        let doublings = if cofactored { self.engine.params.h.bits_vartime() - 1 } else { 0 };
        let mut holds = match self.engine.lanes_for(halved.len()) {
            Some(lanes) => vanish(lanes, &self.lane_sums(lanes, &halved), doublings),
            None => {
                let sums: Vec<_> = halved.iter().map(|halved| self.serial_sum(halved)).collect();
                vanish(&self.engine.serial, &sums, doublings)
            }
        }
        .into_iter();
        pairs.iter().map(|[key, r]| key.map(|_| r.is_ok() && holds.next() == Some(true))).collect()
    }

    fn lane_decoder<'a>(&'a self, lanes: &'a EdwardsMethods<L>) -> Decoder<'a, L> {
        let params = &self.engine.params;
        let roots = || Box::new(SquareRoots::new(lanes.field(), &params.modulus));
        Decoder { params, curve: &lanes.curve, roots: self.lane_roots.get_or_init(roots) }
    }

    fn halve(&self, equation: &Equation, [key, r]: [CurvePoint; 2]) -> Halved {
        let (params, order) = (&self.engine.params, &self.order);
        let Fraction { numerator: c, denominator: d } =
            Fraction::new_vartime(equation.k.integer(), &params.h.wrapping_mul(&params.n));
        Halved {
            of_generator: order.mul(&order.reduce(&d, order.bits()), &equation.s),
            scalars: [
                Signed { negative: !c.negative, ..c },
                Signed { magnitude: d, negative: Choice::from_bit(1) },
            ],
            points: [key.0, r.0],
        }
    }

    /// Where the generator's scalar is cut in two.
    fn half_bits(&self) -> usize {
        self.order.bits().div_ceil(2)
    }

    /// The odd multiples of G for the low half of its scalar, and those for the high half.
    pub(super) fn generator_multiples(&self) -> &[Vec<Niels<F::Element>>; 2] {
        self.multiples.get_or_init(|| {
            let (m, c) = (&self.engine.serial, &self.engine.serial.curve);
            let generator = m.import(&[self.engine.params.generator]);
            let bases = [generator, c.double_times(&generator, self.half_bits())];
            Box::new(bases.map(|base| multiples::odd_vartime(c, &base, GENERATOR_WINDOW)))
        })
    }

    fn serial_sum(&self, halved: &Halved) -> Extended<F::Element> {
        let (m, u) = (&self.engine.serial, halved.of_generator.integer());
        let halves = [u.low_bits(self.half_bits()), u.shr(self.half_bits())];
        let stored = [0, 1].map(|i| Term {
            digits: Signed::positive(&halves[i]).wnaf_vartime(GENERATOR_WINDOW),
            multiples: &self.generator_multiples()[i][..],
        });
        let others =
            [0, 1].map(|i| (halved.scalars[i], m.import(slice::from_ref(&halved.points[i]))));
        sum::sum_vartime(&m.curve, &stored, &others)
    }

    fn lane_sums(&self, lanes: &EdwardsMethods<L>, all: &[Halved]) -> Vec<Extended<L::Element>> {
        let u: Vec<_> = all.iter().map(|halved| halved.of_generator).collect();
        let mut sums = self.engine.base_multiples((lanes, self.engine.lane_table(lanes)), &u);
        for (sum, vector) in sums.iter_mut().zip(all.chunks(L::WIDTH)) {
            let scalars = [0, 1].map(|i| lanes.pad(vector, |halved| halved.scalars[i]));
            let points = [0, 1].map(|i| lanes.pad(vector, |halved| halved.points[i]));
            let bits =
                scalars.iter().flatten().fold(0, |most, k| k.magnitude.bits_vartime().max(most));
            let terms = [0, 1].map(|i| (&scalars[i][..], &points[i][..]));
            *sum = lanes.curve.add(sum, &lanes.sum::<Public>(&terms, bits, LANE_WINDOW));
        }
        sums
    }
}

/// Whether the point in each lane is the identity after so many doublings. Only that has y = 1.
fn vanish<F: PrimeField + Lanes>(
    m: &EdwardsMethods<F>,
    points: &[Extended<F::Element>],
    doublings: usize,
) -> Vec<bool> {
    let (f, mut verdicts) = (m.field(), Vec::new());
    for point in points {
        let [_, y, z, _] = m.curve.double_times(point, doublings);
        f.reveal_vartime(f.equal(&y, &z), &mut verdicts);
    }
    verdicts
}
