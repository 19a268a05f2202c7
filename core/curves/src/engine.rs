//! What the tuned paths of all families share: the generator's tables, the choice between one lane
//! and many, and the way in and out of a field.

use super::{Mark, Params, PublicScalar, Scalar, Xy, fields::Fields};
use crate::field::{Field, Lanes, Serial, Uint, invert_each, invert_each_vartime};
use crate::mul::booth_table::{AddEach, BoothTable, Shape, add_multiple_vartime};
use crate::mul::spread_table::SpreadTable;
use crate::point::{Affine, Coordinates, Tuple};
use alloc::{boxed::Box, vec::Vec};
use bytemuck::Pod;
use core::slice;
use once_cell::race::OnceBox;

/// The fewest items that are quicker in lanes than one by one.
const SMALLEST_BATCH: usize = 3;

/// The fewest multiples of the generator that repay an inversion for each row of its table.
const SMALLEST_AFFINE_BATCH: usize = 80;

/// The window of the table that spreads one multiple of the generator over the lanes.
const SPREAD_WINDOW: usize = 5;

/// The field under the methods `M`.
pub type FieldOf<M> = <<M as Methods>::Coordinates as Coordinates>::Field;
/// An element of that field.
pub type Element<M> = <FieldOf<M> as Field>::Element;
/// A projective point in each of its lanes.
pub type Raw<M> = <<M as Methods>::Coordinates as Coordinates>::Point;
/// An affine point in each of its lanes, as tables hold it.
pub type Stored<M> = <<M as Methods>::Coordinates as Coordinates>::Affine;

/// A family's way to compute in constant time, written once for one lane and for many.
pub trait Methods: Sized {
    /// Its coordinate system.
    type Coordinates: Coordinates<Field: Lanes>;
    /// The number of lanes.
    const WIDTH: usize = <FieldOf<Self>>::WIDTH;
    /// Whether one k·G is quicker across the lanes than in one.
    const SPREADS: bool = Self::WIDTH > 4;
    /// Its additions that share an inversion, if they are quicker than projective ones.
    const ADD_EACH: Option<AddEach<Self::Coordinates>> = None;

    /// The coordinate system.
    fn coordinates(&self) -> &Self::Coordinates;
    /// The point (x, y).
    fn point_at(&self, xy: &Affine<Element<Self>>) -> Raw<Self>;
    /// The (x, y) of P, given 1/Z. It is (0, 0) if that is zero.
    fn xy(&self, p: &Raw<Self>, z_inverse: &Element<Self>) -> Affine<Element<Self>>;

    /// A fresh nonzero factor for each lane, if the family randomises its coordinates.
    #[inline(always)]
    fn random_factor(&self) -> Option<Element<Self>> {
        None
    }

    /// The point that a multiplication starts from, scaled by such a factor.
    #[inline(always)]
    fn start(&self, p: &Stored<Self>, _factor: Option<&Element<Self>>) -> Raw<Self> {
        self.coordinates().lift(p)
    }

    /// The factor for a multiplication by a `Scalar<K>`. A public one needs none.
    #[inline(always)]
    fn factor_for<K: Mark>(&self) -> Option<Element<Self>> {
        if K::IS_SECRET { self.random_factor() } else { None }
    }

    /// The field.
    #[inline(always)]
    fn field(&self) -> &FieldOf<Self> {
        self.coordinates().field()
    }

    /// One point for each lane, as elements.
    fn pack(&self, points: &[Xy]) -> Affine<Element<Self>> {
        let f = self.field();
        [f.pack(|lane| points[lane].x), f.pack(|lane| points[lane].y)]
    }

    /// One finite point for each lane.
    #[inline(never)]
    fn import(&self, points: &[Xy]) -> Raw<Self> {
        self.point_at(&self.pack(points))
    }

    /// The first `count` points in the lanes of `points`, at one inversion. Z = 0 gives (0, 0).
    fn export(&self, points: &[Raw<Self>], count: usize) -> Vec<Xy> {
        coordinates_of(self, points, count, invert_each)
    }

    /// The same for public points.
    fn export_vartime(&self, points: &[Raw<Self>], count: usize) -> Vec<Xy> {
        coordinates_of(self, points, count, invert_each_vartime)
    }

    /// `plain(item)` for each item, with the last repeated to fill its vector.
    fn pad<T, U: Clone>(&self, items: &[T], plain: impl Fn(&T) -> U) -> Vec<U> {
        let count = items.len().next_multiple_of(Self::WIDTH);
        (0..count).map(|i| plain(&items[i.min(items.len() - 1)])).collect()
    }
}

#[inline(never)]
fn coordinates_of<M: Methods>(
    m: &M,
    points: &[Raw<M>],
    count: usize,
    invert_each: fn(&FieldOf<M>, &mut [Element<M>]),
) -> Vec<Xy> {
    let (c, f) = (m.coordinates(), m.field());
    let unless_infinite = |p, a: &_, other: &_| f.select(f.is_zero(&c.z(p)), other, a);
    let mut inverses: Vec<_> =
        points.iter().map(|p| unless_infinite(p, &c.z(p), &f.one())).collect();
    invert_each(f, &mut inverses);
    let mut coordinates = Vec::with_capacity(2 * M::WIDTH);
    let mut exported = Vec::with_capacity(points.len() * M::WIDTH);
    for (p, inverse) in points.iter().zip(&inverses) {
        coordinates.clear();
        for coordinate in &m.xy(p, &unless_infinite(p, inverse, &f.zero())) {
            f.unpack(coordinate, &mut coordinates);
        }
        for lane in 0..M::WIDTH {
            exported.push(Xy { x: coordinates[lane], y: coordinates[M::WIDTH + lane] });
        }
    }
    exported.truncate(count);
    exported
}

/// A curve whose single operations run by the methods `S`, and its batches by `L` if the CPU can.
pub struct Engine<S: Methods, L: Methods> {
    /// The domain parameters.
    pub params: Params,
    /// The methods for one lane.
    pub serial: S,
    /// The names of the kernels in use.
    pub kernels: Vec<&'static str>,
    lanes: Option<L>,
    shape: Shape,
    table: OnceBox<BoothTable<Stored<S>>>,
    lane_table: OnceBox<BoothTable<Stored<L>>>,
    spread_table: OnceBox<SpreadTable<Stored<L>>>,
}

impl<S: Methods<Coordinates: Coordinates<Field: Serial>>, L: Methods> Engine<S, L> {
    /// With a table for the generator whose rows stand for `window` bits each.
    pub fn new(params: &Params, window: usize, methods: Fields<S, L>) -> Self {
        Self {
            params: params.clone(),
            serial: methods.serial,
            kernels: methods.kernels,
            lanes: methods.lanes,
            shape: Shape { bits: params.n.bits_vartime(), window },
            table: OnceBox::new(),
            lane_table: OnceBox::new(),
            spread_table: OnceBox::new(),
        }
    }

    /// The lanes, if a batch of `count` is quicker in them.
    #[inline(always)]
    pub fn lanes_for(&self, count: usize) -> Option<&L> {
        self.lanes.as_ref().filter(|_| L::WIDTH > 1 && count >= SMALLEST_BATCH)
    }

    /// The stored rows of a public point.
    #[inline(never)]
    pub fn table_vartime(&self, point: &Xy, shape: Shape) -> BoothTable<Stored<S>> {
        let base = self.serial.import(slice::from_ref(point));
        BoothTable::new_vartime(self.serial.coordinates(), &base, shape)
    }

    /// The stored rows of the generator.
    pub fn table(&self) -> &BoothTable<Stored<S>> {
        self.table.get_or_init(|| Box::new(self.table_vartime(&self.params.generator, self.shape)))
    }

    /// The same for the lanes.
    pub fn lane_table(&self, lanes: &L) -> &BoothTable<Stored<L>> {
        let widen = || Box::new(self.table().widen(self.serial.field(), lanes.field()));
        self.lane_table.get_or_init(widen)
    }

    fn spread_table(&self, lanes: &L) -> &SpreadTable<Stored<L>> {
        self.spread_table.get_or_init(|| {
            let shape = Shape { window: SPREAD_WINDOW, ..self.shape };
            let rows = self.table_vartime(&self.params.generator, shape);
            Box::new(SpreadTable::new(&rows, self.serial.field(), lanes.field()))
        })
    }

    /// Builds every table of the generator.
    pub fn build_tables(&self) {
        self.table();
        if let Some(lanes) = self.lanes_for(SMALLEST_BATCH) {
            self.lane_table(lanes);
            if const { L::SPREADS } {
                self.spread_table(lanes);
            }
        }
    }

    /// k·G for each k, a vector at a time, by the methods `m` with their `table`.
    pub fn base_multiples<M: Methods, K: Mark>(
        &self,
        (m, table): (&M, &BoothTable<Stored<M>>),
        scalars: &[Scalar<K>],
    ) -> Vec<Raw<M>> {
        let add_each = M::ADD_EACH.filter(|_| scalars.len() >= SMALLEST_AFFINE_BATCH);
        let mut padded = m.pad(scalars, |k| *k.integer());
        let vectors = padded.len() / M::WIDTH;
        if add_each.is_some() && vectors % 2 == 1 {
            padded.extend_from_within(..M::WIDTH);
        }
        let lift = |p: &_| m.start(p, m.factor_for::<K>().as_ref());
        let mut points = table.multiply(m.coordinates(), (&padded, &self.params.n), lift, add_each);
        points.truncate(vectors);
        points
    }

    /// k·G for each secret k.
    pub fn mul_base(&self, scalars: &[Scalar]) -> Vec<Xy> {
        let count = scalars.len();
        // Where a lone scalar is spread over the lanes too, it takes more to be worth a lane each:
        // the longer a scalar is, the less the tree that joins the lanes counts.
        let handicap = if L::SPREADS { self.shape.bits / 256 } else { 0 };
        if let Some(lanes) = self.lanes_for(count.saturating_sub(handicap)) {
            let points = self.base_multiples((lanes, self.lane_table(lanes)), scalars);
            return lanes.export(&points, count);
        }
        self.serial.export(&self.base_points(scalars), count)
    }

    /// The same for a few, left projective.
    pub fn base_points(&self, scalars: &[Scalar]) -> Vec<Raw<S>> {
        let spread_each = || scalars.iter().map(|k| self.spread(k.integer())).collect();
        let spread = if const { L::SPREADS } { spread_each() } else { None };
        spread.unwrap_or_else(|| self.base_multiples((&self.serial, self.table()), scalars))
    }

    /// u·G + v·Q, from the bytes of Q's `table` of this `shape`; `None` if they are too few or many.
    pub fn stored_sum_vartime(
        &self,
        [u, v]: [&PublicScalar; 2],
        table: &[u8],
        shape: Shape,
    ) -> Option<Raw<S>>
    where
        Stored<S>: Pod,
    {
        (table.len() == shape.bytes::<Stored<S>>()).then(|| {
            let c = self.serial.coordinates();
            // Eight lanes that scan their rows beat one that indexes them.
            let spread = if const { L::WIDTH > 4 } { self.spread(u.integer()) } else { None };
            let sum = spread.unwrap_or_else(|| {
                let rows = self.table().as_bytes();
                add_multiple_vartime(c, c.infinity(), u.integer(), rows, self.shape)
            });
            add_multiple_vartime(c, sum, v.integer(), table, shape)
        })
    }

    /// k·G across the lanes, if there are any, and two rows for each.
    #[inline(never)]
    fn spread(&self, k: &Uint) -> Option<Raw<S>> {
        let is_long = self.shape.bits >= 2 * L::WIDTH * SPREAD_WINDOW;
        let lanes = self.lanes_for(SMALLEST_BATCH).filter(|_| is_long)?;
        let point = self.spread_table(lanes).multiply(lanes.coordinates(), k);
        Some(Tuple::from_fn(|i| self.serial.field().element(&lanes.field().first(point.get(i)))))
    }
}
