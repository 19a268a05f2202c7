//! The tuned path of a prime or binary curve: a [`Group`], from the methods of its family.

use super::engine::{Element, Engine, FieldOf, Methods, Raw, Stored};
use super::maps::{self, Map, Suite};
use super::{Claim, Compressed, Curve, Group, Mark, Order, Params, Public, Sec1Group, Secret};
use super::{Point, PublicScalar, Scalar, SecretPoint, Xy};
use crate::fault::Result;
use crate::field::{Choice, Field, Lanes, Serial, Uint};
use crate::mul::booth_table::Shape;
use crate::mul::{buckets, recode::Signed};
use crate::point::{Affine, Coordinates, Projective};
use alloc::{boxed::Box, vec::Vec};
use bytemuck::Pod;
use core::slice;

/// How many keys, or vectors of them, share the inversion that their multiples need.
const KEYS_PER_INVERSION: usize = 4;

/// A family's constant-time methods for points that have no stored table. Slices hold one vector.
pub trait VariableBase: Methods {
    /// Appends the multiples of Q that [`VariableBase::multiple`] reads, of which there may be none.
    fn extend_table(&self, table: &mut Vec<Raw<Self>>, q: &[Xy]);
    /// k·Q for a k below n, given that table in affine form, and a factor for [`Methods::start`].
    fn multiple(
        &self,
        k: &[Uint],
        q: &[Xy],
        table: &[Stored<Self>],
        factor: Option<&Element<Self>>,
    ) -> Raw<Self>;
    /// Whether the `sum` in each lane is finite with x ≡ r modulo n, found with no inversion.
    fn has_x(&self, sum: &Raw<Self>, r: &[Uint]) -> <FieldOf<Self> as Field>::Mask;

    /// [`Sec1Group::decompress_in_lanes_vartime`], for any number of points.
    fn decompress_each_vartime(&self, _: &Params, _: &[Compressed]) -> Option<Vec<Result<Uint>>> {
        None
    }
}

/// A family's equation, as far as reading and writing points needs it.
pub trait Equation {
    /// [`Sec1Group::validate`].
    fn validate(&self, params: &Params, xy: &Xy) -> Result<()>;
    /// [`Sec1Group::decompress`].
    fn decompress(&self, params: &Params, x: &Uint, y_bit: Choice) -> Result<Uint>;
    /// [`Sec1Group::y_bit`].
    fn y_bit(&self, xy: &Xy) -> Choice;
}

/// A family's methods for public values, one at a time, beside its constant-time methods `M`.
pub trait PublicMethods<M: Methods> {
    /// Builds the tables that it would otherwise build on first use.
    fn build_tables(&self, m: &M);
    /// u·G + Σ v·Q by interleaved NAFs, on one chain of doublings.
    fn sum_vartime(&self, m: &M, u: &PublicScalar, v: &[PublicScalar], q: &[Point]) -> Raw<M>;

    /// Appends terms that add up to k·Q, with shorter scalars if it knows how.
    fn split(&self, _: &M, k: &PublicScalar, q: &Stored<M>, terms: &mut Vec<(Signed, Stored<M>)>) {
        terms.push((Signed::positive(k.integer()), *q));
    }

    /// A prepared key's table, if it has a better one than Booth's rows.
    fn prepare_vartime(&self, _: &M, _key: &Point) -> Option<Vec<u8>> {
        None
    }

    /// u·G + v·Q from such a table, if it has them. A table of the wrong length gives infinity.
    fn prepared_sum_vartime(&self, _: &M, _: [&PublicScalar; 2], _table: &[u8]) -> Option<Raw<M>> {
        None
    }
}

/// The methods for one lane, on points of three coordinates.
pub trait SerialMethods:
    Sized
    + VariableBase<
        Coordinates: Coordinates<
            Field: Serial<Element = Self::Coordinate>,
            Point = Projective<Self::Coordinate>,
            Affine = Affine<Self::Coordinate>,
        >,
    >
{
    /// An element of the field.
    type Coordinate: Pod;
    /// The curve's equation.
    type Equation: Equation;
    /// Those for public values.
    type Public: PublicMethods<Self>;
}

/// A curve whose single operations run by the methods `S`, and its batches by `L` if the CPU can.
pub struct Weierstrass<S: SerialMethods, L: VariableBase> {
    engine: Engine<S, L>,
    equation: S::Equation,
    public: S::Public,
    order: Order,
    map: Option<Box<dyn Map<Raw<S>> + Send + Sync>>,
}

impl<S: SerialMethods, L: VariableBase> Weierstrass<S, L> {
    /// From its parts.
    pub fn new(engine: Engine<S, L>, equation: S::Equation, public: S::Public) -> Self {
        Self { order: Order::new(&engine.params.n), engine, equation, public, map: None }
    }

    /// The same, with a map for hashing to it if there is one.
    pub fn with_map(self, map: Option<Box<dyn Map<Raw<S>> + Send + Sync>>) -> Self {
        Self { map, ..self }
    }

    fn serial(&self) -> &S {
        &self.engine.serial
    }

    fn publish(&self, p: &Raw<S>) -> Option<Point> {
        let xy = self.serial().export_vartime(slice::from_ref(p), 1)[0];
        vouch(xy).declassify()
    }

    /// The coordinates of k·Q for each secret k, and the finite Q at the same index.
    fn mul_each<Q: Mark>(&self, scalars: &[Scalar], points: &[Xy]) -> Vec<Xy> {
        let (serial, count) = (self.serial(), scalars.len());
        match self.engine.lanes_for(count) {
            Some(lanes) => lanes.export(&multiples(lanes, scalars, points, Q::IS_SECRET), count),
            None => serial.export(&multiples(serial, scalars, points, Q::IS_SECRET), count),
        }
    }

    fn has_x_vartime(&self, sum: &Raw<S>, claim: &Claim) -> bool {
        self.serial().has_x(sum, slice::from_ref(claim.r.integer())).declassify()
    }

    /// Σ v·Q by buckets.
    #[inline(never)]
    fn long_sum_vartime(&self, v: &[PublicScalar], q: &[Point]) -> Raw<S> {
        let (m, c) = (self.serial(), self.serial().coordinates());
        let points: Vec<_> = q.iter().map(|q| m.import(slice::from_ref(q.xy()))).collect();
        let mut terms = Vec::with_capacity(v.len());
        for (v, q) in v.iter().zip(&c.normalize_vartime(&points)) {
            self.public.split(m, v, q, &mut terms);
        }
        let bits = terms.iter().fold(0, |bits, (k, _)| k.magnitude.bits_vartime().max(bits));
        buckets::sum_vartime(c, &terms, bits)
    }

    /// u·G + v·Q for each u, v and key, by the constant-time methods, which keep all lanes in step.
    fn lane_sums(&self, lanes: &L, uv: &[[PublicScalar; 2]], keys: &[Point]) -> Vec<Raw<L>> {
        let engine = &self.engine;
        let u: Vec<_> = uv.iter().map(|[u, _]| *u).collect();
        let v: Vec<_> = uv.iter().map(|[_, v]| *v).collect();
        let mut sums = engine.base_multiples((lanes, engine.lane_table(lanes)), &u);
        let products = multiples(lanes, &v, &coordinates(keys), false);
        for (sum, product) in sums.iter_mut().zip(&products) {
            *sum = lanes.coordinates().add(sum, product);
        }
        sums
    }

    fn key_shape(&self) -> Shape {
        Shape::for_key::<Stored<S>>(self.order.bits())
    }

    /// u·G + v·Q from the table of Q; infinity if that has the wrong length.
    fn prepared_sum_vartime(&self, uv: [&PublicScalar; 2], table: &[u8]) -> Raw<S> {
        let own = self.public.prepared_sum_vartime(self.serial(), uv, table);
        own.or_else(|| self.engine.stored_sum_vartime(uv, table, self.key_shape()))
            .unwrap_or_else(|| self.serial().coordinates().infinity())
    }
}

/// k·Q for each k and the finite Q at the same index, a vector at a time, by the methods `m`.
fn multiples<M: VariableBase, K: Mark>(
    m: &M,
    scalars: &[Scalar<K>],
    points: &[Xy],
    points_are_secret: bool,
) -> Vec<Raw<M>> {
    let (scalars, points) = (m.pad(scalars, |k| *k.integer()), m.pad(points, |q| *q));
    let (mut products, run) =
        (Vec::with_capacity(points.len() / M::WIDTH), KEYS_PER_INVERSION * M::WIDTH);
    for (scalars, points) in scalars.chunks(run).zip(points.chunks(run)) {
        let mut tables = Vec::new();
        points.chunks(M::WIDTH).for_each(|q| m.extend_table(&mut tables, q));
        let tables = match points_are_secret {
            true => m.coordinates().normalize(&tables),
            false => m.coordinates().normalize_vartime(&tables),
        };
        let length = tables.len() * M::WIDTH / points.len();
        for (i, (k, q)) in scalars.chunks(M::WIDTH).zip(points.chunks(M::WIDTH)).enumerate() {
            let table = &tables[i * length..][..length];
            products.push(m.multiple(k, q, table, m.factor_for::<K>().as_ref()));
        }
    }
    products
}

fn coordinates(points: &[Point]) -> Vec<Xy> {
    points.iter().map(|point| *point.xy()).collect()
}

/// The point that [`Methods::export`] gave. No point of odd order is (0, 0).
fn vouch(xy: Xy) -> SecretPoint {
    SecretPoint::vouch(xy, xy.x.is_zero() & xy.y.is_zero())
}

impl<S: SerialMethods, L: VariableBase> Curve for Weierstrass<S, L> {
    fn kernels(&self) -> &[&'static str] {
        &self.engine.kernels
    }

    fn build_tables(&self) {
        self.engine.build_tables();
        self.public.build_tables(self.serial());
    }

    fn has_short_elements(&self) -> bool {
        // WebAssembly keeps its variables out of the stack that is ours to wipe.
        cfg!(target_arch = "wasm32") || self.params().field_bits() <= 283
    }

    fn sec1(&self) -> Option<&dyn Sec1Group> {
        Some(self)
    }
}

impl<S: SerialMethods, L: VariableBase> Group for Weierstrass<S, L> {
    fn params(&self) -> &Params {
        &self.engine.params
    }

    fn order(&self) -> &Order {
        &self.order
    }

    fn add(&self, points: &[SecretPoint]) -> SecretPoint {
        let (m, c) = (self.serial(), self.serial().coordinates());
        let mut sum = c.infinity();
        for point in points {
            let added = c.add(&sum, &m.import(slice::from_ref(point.xy())));
            sum = c.select(point.is_identity(), &sum, &added);
        }
        vouch(m.export(&[sum], 1)[0])
    }

    fn mul_base(&self, scalars: &[Scalar]) -> Vec<SecretPoint> {
        self.engine.mul_base(scalars).into_iter().map(vouch).collect()
    }

    /// A multiple of the identity is computed as 0·G.
    fn mul(&self, scalars: &[Scalar], points: &[SecretPoint]) -> Vec<SecretPoint> {
        let term = |(k, q): (&Scalar, &SecretPoint)| {
            (Scalar::select(q.is_identity(), &Scalar::ZERO, k), q.xy_or(&self.params().generator))
        };
        let (scalars, points): (Vec<_>, Vec<_>) = scalars.iter().zip(points).map(term).unzip();
        self.mul_each::<Secret>(&scalars, &points).into_iter().map(vouch).collect()
    }

    fn sum_vartime(&self, u: &PublicScalar, v: &[PublicScalar], q: &[Point]) -> Option<Point> {
        let (m, few) = (self.serial(), if v.len() < buckets::FEWEST_TERMS { v.len() } else { 0 });
        let mut sum = self.public.sum_vartime(m, u, &v[..few], q);
        if few < v.len() {
            sum = m.coordinates().add(&sum, &self.long_sum_vartime(v, q));
        }
        self.publish(&sum)
    }

    fn suite(&self) -> Option<&'static Suite> {
        self.map.as_ref().map(|map| map.suite())
    }

    /// The curves that have a map have no cofactor.
    fn map(&self, uniform: &[u8]) -> SecretPoint {
        let (m, c) = (self.serial(), self.serial().coordinates());
        let sum = self.map.as_ref().map_or(c.infinity(), |map| maps::sum(c, &**map, uniform));
        vouch(m.export(&[sum], 1)[0])
    }
}

impl<S: SerialMethods, L: VariableBase> Sec1Group for Weierstrass<S, L> {
    fn validate(&self, xy: &Xy) -> Result<()> {
        self.equation.validate(self.params(), xy)
    }

    fn decompress(&self, x: &Uint, y_bit: Choice) -> Result<Uint> {
        self.equation.decompress(self.params(), x, y_bit)
    }

    fn decompress_in_lanes_vartime(&self, points: &[Compressed]) -> Option<Vec<Result<Uint>>> {
        self.engine.lanes_for(points.len())?.decompress_each_vartime(self.params(), points)
    }

    fn y_bit(&self, xy: &Xy) -> Choice {
        self.equation.y_bit(xy)
    }

    fn mul_x(&self, scalars: &[Scalar], points: &[Point]) -> Vec<Uint> {
        self.mul_each::<Public>(scalars, &coordinates(points)).iter().map(|xy| xy.x).collect()
    }

    fn verify_vartime(&self, claims: &[Claim], keys: &[Point]) -> Vec<bool> {
        let mut verdicts = Vec::with_capacity(claims.len() + L::WIDTH);
        if let Some(lanes) = self.engine.lanes_for(claims.len()) {
            let r = lanes.pad(claims, |claim| *claim.r.integer());
            let uv: Vec<_> = claims.iter().map(|claim| [claim.u, claim.v]).collect();
            for (sum, r) in self.lane_sums(lanes, &uv, keys).iter().zip(r.chunks(L::WIDTH)) {
                lanes.field().reveal_vartime(lanes.has_x(sum, r), &mut verdicts);
            }
            verdicts.truncate(claims.len());
            return verdicts;
        }
        for (claim, key) in claims.iter().zip(keys) {
            let (v, q) = (slice::from_ref(&claim.v), slice::from_ref(key));
            let sum = self.public.sum_vartime(self.serial(), &claim.u, v, q);
            verdicts.push(self.has_x_vartime(&sum, claim));
        }
        verdicts
    }

    fn prepare_vartime(&self, key: &Point) -> Vec<u8> {
        let rows = || self.engine.table_vartime(key.xy(), self.key_shape()).as_bytes().to_vec();
        self.public.prepare_vartime(self.serial(), key).unwrap_or_else(rows)
    }

    fn verify_prepared_vartime(&self, claim: &Claim, table: &[u8]) -> bool {
        self.has_x_vartime(&self.prepared_sum_vartime([&claim.u, &claim.v], table), claim)
    }

    fn points_vartime(&self, uv: &[[PublicScalar; 2]], keys: &[Point]) -> Vec<Option<Point>> {
        let (m, count) = (self.serial(), uv.len());
        let sum = |([u, v], key): (&[_; 2], _)| {
            self.public.sum_vartime(m, u, slice::from_ref(v), slice::from_ref(key))
        };
        let points = match self.engine.lanes_for(count) {
            Some(lanes) => lanes.export_vartime(&self.lane_sums(lanes, uv, keys), count),
            None => m.export_vartime(&uv.iter().zip(keys).map(sum).collect::<Vec<_>>(), count),
        };
        points.into_iter().map(|xy| vouch(xy).declassify()).collect()
    }

    fn prepared_point_vartime(&self, [u, v]: &[PublicScalar; 2], table: &[u8]) -> Option<Point> {
        self.publish(&self.prepared_sum_vartime([u, v], table))
    }
}
