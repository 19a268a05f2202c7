//! The tuned path of a prime or binary curve: a [`Group`], from the methods of its family.

use super::engine::{Element, Engine, FieldOf, Methods, Raw, Stored};
use super::{Claim, Curve, DsaGroup, Group, Mark, Order, Params};
use super::{Point, PublicScalar, Scalar, SchnorrGroup, SecretPoint, Xy};
use crate::fault::Result;
use crate::field::{Choice, Field, Lanes, Serial, Uint};
use crate::mul::booth_table::Shape;
use crate::mul::{buckets, recode::Signed};
use crate::point::{Affine, Coordinates, Projective};
use alloc::vec::Vec;
use bytemuck::Pod;
use core::slice;

/// From this many terms on, buckets are quicker than a table for each point.
const MANY_TERMS: usize = 160;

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
}

/// A family's methods for public values, one at a time, beside its constant-time methods `M`.
pub trait PublicMethods<M: Methods> {
    /// Builds the tables that it would otherwise build on first use.
    fn build_tables(&self, m: &M);
    /// [`Group::validate_vartime`].
    fn validate_vartime(&self, m: &M, xy: &Xy) -> Result<()>;
    /// The y of [`Group::decompress_vartime`].
    fn decompress_vartime(&self, m: &M, x: &Uint, y_bit: bool) -> Result<Uint>;
    /// [`Group::y_bit`].
    fn y_bit(&self, m: &M, xy: &Xy) -> Choice;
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
    /// Whether the field is a prime one.
    const IS_PRIME: bool = false;
    /// An element of the field.
    type Coordinate: Pod;
    /// Those for public values.
    type Public: PublicMethods<Self>;
}

/// A curve whose single operations run by the methods `S`, and its batches by `L` if the CPU can.
pub struct Weierstrass<S: SerialMethods, L: VariableBase> {
    engine: Engine<S, L>,
    public: S::Public,
    order: Order,
}

impl<S: SerialMethods, L: VariableBase> Weierstrass<S, L> {
    /// From its parts.
    pub fn new(engine: Engine<S, L>, public: S::Public) -> Self {
        Self { order: Order::new(&engine.params.n), engine, public }
    }

    fn serial(&self) -> &S {
        &self.engine.serial
    }

    fn publish(&self, p: &Raw<S>) -> Option<Point> {
        let xy = self.serial().export_vartime(slice::from_ref(p), 1)[0];
        SecretPoint::vouch(xy).declassify()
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
        let products = multiples(lanes, &v, keys);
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

/// k·Q for each k and the public Q at the same index, a vector at a time, by the methods `m`.
fn multiples<M: VariableBase, K: Mark>(
    m: &M,
    scalars: &[Scalar<K>],
    points: &[Point],
) -> Vec<Raw<M>> {
    let (scalars, points) = (m.pad(scalars, |k| *k.integer()), m.pad(points, |q| *q.xy()));
    let (mut products, run) =
        (Vec::with_capacity(points.len() / M::WIDTH), KEYS_PER_INVERSION * M::WIDTH);
    for (scalars, points) in scalars.chunks(run).zip(points.chunks(run)) {
        let mut tables = Vec::new();
        points.chunks(M::WIDTH).for_each(|q| m.extend_table(&mut tables, q));
        let tables = m.coordinates().normalize_vartime(&tables);
        let length = tables.len() * M::WIDTH / points.len();
        for (i, (k, q)) in scalars.chunks(M::WIDTH).zip(points.chunks(M::WIDTH)).enumerate() {
            let table = &tables[i * length..][..length];
            products.push(m.multiple(k, q, table, m.factor_for::<K>().as_ref()));
        }
    }
    products
}

/// The same as coordinates.
fn mul_each<M: VariableBase>(m: &M, scalars: &[Scalar], points: &[Point]) -> Vec<Xy> {
    m.export(&multiples(m, scalars, points), scalars.len())
}

fn vouch_each(points: Vec<Xy>) -> Vec<SecretPoint> {
    points.into_iter().map(SecretPoint::vouch).collect()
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

    fn group(&self) -> Option<&dyn DsaGroup> {
        Some(self)
    }

    fn schnorr(&self) -> Option<&dyn SchnorrGroup> {
        if const { S::IS_PRIME } { Some(self) } else { None }
    }
}

impl<S: SerialMethods, L: VariableBase> Group for Weierstrass<S, L> {
    fn params(&self) -> &Params {
        &self.engine.params
    }

    fn order(&self) -> &Order {
        &self.order
    }

    fn validate_vartime(&self, xy: &Xy) -> Result<Point> {
        self.public.validate_vartime(self.serial(), xy).map(|()| Point::vouch(*xy))
    }

    fn decompress_vartime(&self, x: &Uint, y_bit: bool) -> Result<Point> {
        let y = self.public.decompress_vartime(self.serial(), x, y_bit)?;
        Ok(Point::vouch(Xy { x: *x, y }))
    }

    fn y_bit(&self, point: &SecretPoint) -> Choice {
        self.public.y_bit(self.serial(), point.xy())
    }

    fn add(&self, points: &[SecretPoint]) -> SecretPoint {
        let (m, c) = (self.serial(), self.serial().coordinates());
        let mut sum = c.infinity();
        for point in points {
            let added = c.add(&sum, &m.import(slice::from_ref(point.xy())));
            sum = c.select(point.is_infinity(), &sum, &added);
        }
        SecretPoint::vouch(m.export(&[sum], 1)[0])
    }

    fn mul_base(&self, scalars: &[Scalar]) -> Vec<SecretPoint> {
        vouch_each(self.engine.mul_base(scalars))
    }

    fn mul(&self, scalars: &[Scalar], points: &[Point]) -> Vec<SecretPoint> {
        vouch_each(match self.engine.lanes_for(scalars.len()) {
            Some(lanes) => mul_each(lanes, scalars, points),
            None => mul_each(self.serial(), scalars, points),
        })
    }

    fn sum_vartime(&self, u: &PublicScalar, v: &[PublicScalar], q: &[Point]) -> Option<Point> {
        let (m, few) = (self.serial(), if v.len() < MANY_TERMS { v.len() } else { 0 });
        let mut sum = self.public.sum_vartime(m, u, &v[..few], q);
        if few < v.len() {
            sum = m.coordinates().add(&sum, &self.long_sum_vartime(v, q));
        }
        self.publish(&sum)
    }
}

impl<S: SerialMethods, L: VariableBase> DsaGroup for Weierstrass<S, L> {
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
}

impl<S: SerialMethods, L: VariableBase> SchnorrGroup for Weierstrass<S, L> {
    fn points_vartime(&self, uv: &[[PublicScalar; 2]], keys: &[Point]) -> Vec<Option<Point>> {
        let (m, count) = (self.serial(), uv.len());
        let sum = |([u, v], key): (&[_; 2], _)| {
            self.public.sum_vartime(m, u, slice::from_ref(v), slice::from_ref(key))
        };
        let points = match self.engine.lanes_for(count) {
            Some(lanes) => lanes.export_vartime(&self.lane_sums(lanes, uv, keys), count),
            None => m.export_vartime(&uv.iter().zip(keys).map(sum).collect::<Vec<_>>(), count),
        };
        vouch_each(points).iter().map(SecretPoint::declassify).collect()
    }

    fn prepare_key_vartime(&self, key: &Point) -> Vec<u8> {
        self.prepare_vartime(key)
    }

    fn prepared_point_vartime(&self, [u, v]: &[PublicScalar; 2], table: &[u8]) -> Option<Point> {
        self.publish(&self.prepared_sum_vartime([u, v], table))
    }
}
