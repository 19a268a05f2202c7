//! The tuned path of a prime curve.

use super::multiplier::Multiplier;
use crate::curves::batch::{Batch, in_lanes};
use crate::curves::{Claim, Group, Params, Point, PointFault};
use crate::field::prime::{Modulus, PrimeField, SquareRoots};
use crate::field::{Lanes, Secrecy, Serial, Uint};
use crate::mul::booth_table::{BoothTable, Shape, add_multiple_vartime};
use crate::mul::spread_table::SpreadTable;
use crate::mul::{glv::Endomorphism, multiples, recode::Signed, wnaf};
use crate::point::{Affine, Coordinates, Projective};
use alloc::{boxed::Box, vec, vec::Vec};
use core::slice;
use once_cell::race::OnceBox;

/// The window of the generator's NAF in a verification: 256 stored multiples.
const GENERATOR_NAF_WINDOW: usize = 10;

/// The window of the table that spreads one multiple of the generator over the lanes.
const SPREAD_WINDOW: usize = 5;

/// What is tuned for one curve.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// The window of the generator's doubling-free table.
    pub window: usize,
    /// The curve's endomorphism, if it has one.
    pub endomorphism: Option<&'static Endomorphism>,
}

/// A curve of prime order over the field `F`, which runs its batches in the lanes of `L` if it can.
pub struct PrimeCurve<F: PrimeField, L: PrimeField> {
    serial: Multiplier<F>,
    lanes: Option<Multiplier<L>>,
    kernels: Vec<&'static str>,
    order: Modulus,
    roots: SquareRoots<F::Element>,
    /// The coefficients a and b.
    equation: [F::Element; 2],
    shape: Shape,
    table: OnceBox<BoothTable<F::Element>>,
    lane_table: OnceBox<BoothTable<L::Element>>,
    spread_table: OnceBox<SpreadTable<L::Element>>,
    /// The odd multiples of G, and their images under the endomorphism.
    odd_multiples: OnceBox<[Vec<Affine<F::Element>>; 2]>,
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> PrimeCurve<F, L> {
    /// A curve with cofactor 1 and n > 32. Each field comes with the name of its kernel.
    pub fn new(
        params: &Params,
        tuning: Tuning,
        (field, kernel): (F, &'static str),
        lanes: Option<(L, &'static str)>,
    ) -> Self {
        let order = Modulus::new(&params.n);
        Self {
            kernels: [kernel].into_iter().chain(lanes.as_ref().map(|lanes| lanes.1)).collect(),
            roots: SquareRoots::new(&field, &params.modulus),
            equation: [field.element(&params.a), field.element(&params.b)],
            shape: Shape { bits: order.bits(), window: tuning.window },
            serial: Multiplier::new(field, params, tuning.endomorphism),
            lanes: lanes.map(|(field, _)| Multiplier::new(field, params, tuning.endomorphism)),
            order,
            table: OnceBox::new(),
            lane_table: OnceBox::new(),
            spread_table: OnceBox::new(),
            odd_multiples: OnceBox::new(),
        }
    }

    fn field(&self) -> &F {
        &self.serial.curve.field
    }

    fn import(&self, point: &Point) -> Affine<F::Element> {
        self.serial.import(slice::from_ref(point))
    }

    fn lanes(&self) -> Option<&Multiplier<L>> {
        self.lanes.as_ref().filter(|_| L::WIDTH > 1)
    }

    /// The lanes, if a batch of `count` is quicker in them.
    fn lanes_for(&self, count: usize) -> Option<&Multiplier<L>> {
        self.lanes().filter(|_| count >= Batch::SMALLEST)
    }

    fn table_of(&self, point: &Point, shape: Shape) -> BoothTable<F::Element> {
        BoothTable::new(&self.serial.curve, &self.import(point), shape)
    }

    fn table(&self) -> &BoothTable<F::Element> {
        self.table.get_or_init(|| Box::new(self.table_of(&self.params().generator, self.shape)))
    }

    fn spread_table(&self, lanes: &Multiplier<L>) -> &SpreadTable<L::Element> {
        self.spread_table.get_or_init(|| {
            let rows = self
                .table_of(&self.params().generator, Shape { window: SPREAD_WINDOW, ..self.shape });
            Box::new(SpreadTable::new(&rows, self.field(), &lanes.curve.field))
        })
    }

    fn lane_table(&self, lanes: &Multiplier<L>) -> &BoothTable<L::Element> {
        self.lane_table
            .get_or_init(|| Box::new(self.table().widen(self.field(), &lanes.curve.field)))
    }

    fn generator_window(&self) -> usize {
        GENERATOR_NAF_WINDOW.min(self.order.bits() - 1)
    }

    fn generator_multiples(&self) -> &[Vec<Affine<F::Element>>; 2] {
        self.odd_multiples.get_or_init(|| {
            Box::new(self.odd_multiples(&self.params().generator, self.generator_window()))
        })
    }

    fn odd_multiples(&self, point: &Point, window: usize) -> [Vec<Affine<F::Element>>; 2] {
        let multiples = multiples::odd(
            &self.serial.curve,
            &self.serial.curve.lift(&self.import(point)),
            window,
        );
        let images = self.serial.endomorphism().map(|map| self.serial.images(map, &multiples));
        [multiples, images.unwrap_or_default()]
    }

    /// u·G + v·Q, on one chain of doublings.
    fn projective_sum_vartime(&self, u: &Uint, v: &Uint, q: &Point) -> Projective<F::Element> {
        let (c, window) = (&self.serial.curve, self.serial.window);
        let key_multiples = self.odd_multiples(q, window);
        let mut terms = Vec::with_capacity(4);
        for (k, window, multiples) in
            [(u, self.generator_window(), self.generator_multiples()), (v, window, &key_multiples)]
        {
            let parts = self
                .serial
                .endomorphism()
                .map_or_else(|| vec![Signed::positive(k)], |map| map.split(k).into());
            for (part, multiples) in parts.iter().zip(multiples) {
                terms.push(wnaf::Term { digits: part.wnaf_vartime(window), multiples });
            }
        }
        wnaf::sum_vartime(c, &terms, |p, count| c.double_times(p, count))
    }

    fn has_x_vartime(&self, sum: &Projective<F::Element>, claim: &Claim) -> bool {
        self.serial.has_x(sum, slice::from_ref(claim)).declassify()
    }

    /// The element for a public coordinate.
    fn coordinate(&self, value: &Uint) -> Result<F::Element, PointFault> {
        let reduced = value.is_below(&self.params().modulus).declassify();
        reduced.then(|| self.field().element(value)).ok_or(PointFault::Unreduced)
    }

    /// x³ + ax + b.
    fn y_squared(&self, x: &F::Element) -> F::Element {
        let (f, [a, b]) = (self.field(), &self.equation);
        f.add(&f.mul(&f.add(&f.square(x), a), x), b)
    }

    fn key_shape(&self) -> Shape {
        Shape::for_key::<F::Element>(self.order.bits())
    }
}

impl<F: PrimeField + Serial, L: PrimeField + Lanes> Group for PrimeCurve<F, L> {
    fn params(&self) -> &Params {
        &self.serial.params
    }

    fn order(&self) -> &Modulus {
        &self.order
    }

    fn kernels(&self) -> Vec<&'static str> {
        self.kernels.clone()
    }

    fn build_tables(&self) {
        self.table();
        self.generator_multiples();
        if let Some(lanes) = self.lanes() {
            self.lane_table(lanes);
            self.spread_table(lanes);
        }
    }

    // The cofactor is 1, so every point on the curve is in the group.
    fn check(&self, point: &Point) -> Result<(), PointFault> {
        let (f, x, y) = (self.field(), self.coordinate(&point.x)?, self.coordinate(&point.y)?);
        let on_curve = f.equal(&f.square(&y), &self.y_squared(&x)).declassify();
        on_curve.then_some(()).ok_or(PointFault::OffCurve)
    }

    fn decompress(&self, x: &Uint, y_bit: bool) -> Result<Point, PointFault> {
        let f = self.field();
        let y_squared = self.y_squared(&self.coordinate(x)?);
        let y = self.roots.root_vartime(f, &y_squared).ok_or(PointFault::OffCurve)?;
        // The order is odd, so y is not zero, and −y has the other parity.
        let point = Point { x: *x, y: f.integer(&y) };
        Ok(if self.y_bit(&point) == y_bit {
            point
        } else {
            Point { x: *x, y: f.integer(&f.negate(&y)) }
        })
    }

    fn y_bit(&self, point: &Point) -> bool {
        point.y.window(0, 1) == 1
    }

    fn mul_base(&self, scalars: &[Uint]) -> Vec<Point> {
        // A lone scalar is spread over the lanes too, and the longer it is, the less the tree that
        // joins them counts. So it takes more scalars to be worth a lane each.
        let smallest = Batch::SMALLEST + self.shape.bits / 256;
        match self.lanes() {
            Some(lanes) if scalars.len() >= smallest => in_lanes::<L, _>(scalars.len(), |batch| {
                lanes.mul_base(self.lane_table(lanes), &batch.pad(scalars))
            }),
            Some(lanes) => {
                let spread = |k| self.spread_table(lanes).multiply(&lanes.curve, k);
                let first_lane = |p: Projective<_>| {
                    let [x, y, z] =
                        [p.x, p.y, p.z].map(|a| self.field().element(&lanes.curve.field.first(&a)));
                    Projective { x, y, z }
                };
                let points: Vec<_> = scalars.iter().map(spread).map(first_lane).collect();
                self.serial.export(&points, Secrecy::Secret)
            }
            None => self.serial.mul_base(self.table(), scalars),
        }
    }

    fn mul_x(&self, scalars: &[Uint], points: &[Point]) -> Vec<Uint> {
        match self.lanes_for(scalars.len()) {
            Some(lanes) => in_lanes::<L, _>(scalars.len(), |batch| {
                lanes.mul_x(&batch.pad(scalars), &batch.pad(points))
            }),
            None => self.serial.mul_x(scalars, points),
        }
    }

    fn sum_vartime(&self, u: &Uint, v: &Uint, q: &Point) -> Option<Point> {
        let sum = self.projective_sum_vartime(u, v, q);
        let finite = !self.field().is_zero(&sum.z).declassify();
        finite.then(|| self.serial.export(&[sum], Secrecy::Public)[0])
    }

    fn hold_vartime(&self, claims: &[Claim], keys: &[Point]) -> Vec<bool> {
        let holds = |(claim, key): (&Claim, _)| {
            self.has_x_vartime(&self.projective_sum_vartime(&claim.u, &claim.v, key), claim)
        };
        match self.lanes_for(claims.len()) {
            Some(lanes) => in_lanes::<L, _>(claims.len(), |batch| {
                lanes.hold_vartime(self.lane_table(lanes), &batch.pad(claims), &batch.pad(keys))
            }),
            None => claims.iter().zip(keys).map(holds).collect(),
        }
    }

    fn prepare_vartime(&self, key: &Point) -> Vec<u8> {
        self.table_of(key, self.key_shape()).as_bytes().to_vec()
    }

    fn holds_prepared_vartime(&self, claim: &Claim, table: &[u8]) -> bool {
        let (c, shape) = (&self.serial.curve, self.key_shape());
        table.len() == shape.bytes::<F::Element>() && {
            let sum = add_multiple_vartime(
                c,
                c.infinity(),
                &claim.u,
                self.table().as_bytes(),
                self.shape,
            );
            self.has_x_vartime(&add_multiple_vartime(c, sum, &claim.v, table, shape), claim)
        }
    }
}
