//! The tuned path of a binary curve.

use super::multiplier::{Method, Multiplier};
use super::{blinding::Blinding, keys::Keys, sums::Sums};
use crate::curves::batch::{Batch, in_lanes};
use crate::curves::{Claim, Group, Params, Point, PointFault};
use crate::field::{Lanes, Secrecy, Serial, Uint, binary::BinaryField, prime::Modulus};
use crate::mul::booth_table::{BoothTable, Shape, add_multiple_vartime};
use crate::mul::tau::Tau;
use crate::point::{Coordinates, Projective};
use alloc::{boxed::Box, vec::Vec};
use core::slice;
use once_cell::race::OnceBox;

/// The shape of the generator's table. A window of 6 is the fastest natively, and of 7 in
/// WebAssembly, where an addition is dearer beside a scan. The largest curves take less, so that all
/// their tables, the lanes' copy of this one included, stay within a megabyte and build quickly.
fn generator_shape<E>(bits: usize) -> Shape {
    let window = if cfg!(target_arch = "wasm32") { 7 } else { 6 };
    let mut shape = Shape { bits, window };
    while shape.bytes::<E>() > 300_000 {
        shape.window -= 1;
    }
    shape
}

/// A curve over the field `F`, which runs its batches in the lanes of `L` if it can.
pub struct BinaryCurve<F: BinaryField, L: BinaryField> {
    serial: Multiplier<F>,
    lanes: Option<Multiplier<L>>,
    kernels: &'static [&'static str],
    order: Modulus,
    keys: Keys<F>,
    blinding: Blinding,
    shape: Shape,
    table: OnceBox<BoothTable<F::Element>>,
    lane_table: OnceBox<BoothTable<L::Element>>,
    sums: OnceBox<Sums<F::Element>>,
}

impl<F: BinaryField + Serial, L: BinaryField + Lanes> BinaryCurve<F, L> {
    /// A curve over a field of odd degree, with n > 32 (128 if it is a Koblitz curve) and cofactor 2, or 4 if a = 0.
    pub fn new(
        params: &Params,
        field: F,
        lanes: Option<L>,
        kernels: &'static [&'static str],
        seed: &[u8; 32],
    ) -> Self {
        let order = Modulus::new(&params.n);
        let bits = order.bits();
        let ladder = || Method::Ladder(field.integer(&field.sqrt(&field.element(&params.b))));
        let method = if params.a.bits_vartime() <= 1 && params.b == Uint::ONE {
            // By the count of products, sixteen multiples repay their cost from 400 digits on.
            let window = if bits > 400 { 5 } else { 4 };
            Method::Frobenius(Tau::new(field.degree(), params.a.0[0]), window)
        } else {
            ladder()
        };
        // On K-163 the lanes multiply so fast that recoding four scalars outweighs what it saves.
        let lane_method = || {
            if field.degree() == 163 { ladder() } else { method.clone() }
        };
        Self {
            keys: Keys::new(field.clone(), params),
            shape: generator_shape::<F::Element>(bits),
            lanes: lanes.map(|lanes| Multiplier::new(lanes, params, lane_method())),
            serial: Multiplier::new(field, params, method),
            kernels,
            order,
            blinding: Blinding::new(seed),
            table: OnceBox::new(),
            lane_table: OnceBox::new(),
            sums: OnceBox::new(),
        }
    }

    /// The lanes, if a batch of `count` is quicker in them.
    fn lanes_for(&self, count: usize) -> Option<&Multiplier<L>> {
        self.lanes.as_ref().filter(|_| L::WIDTH > 1 && count >= Batch::SMALLEST)
    }

    #[inline(never)]
    fn booth_table(&self, point: &Point, shape: Shape) -> BoothTable<F::Element> {
        let c = &self.serial.curve;
        let base = c.normalize(&[self.serial.import(slice::from_ref(point))], Secrecy::Public);
        BoothTable::new(c, &base[0], shape)
    }

    fn table(&self) -> &BoothTable<F::Element> {
        self.table.get_or_init(|| Box::new(self.booth_table(&self.params().generator, self.shape)))
    }

    fn lane_table(&self, lanes: &Multiplier<L>) -> &BoothTable<L::Element> {
        self.lane_table.get_or_init(|| {
            Box::new(self.table().widen(&self.serial.curve.field, &lanes.curve.field))
        })
    }

    fn sums(&self) -> &Sums<F::Element> {
        self.sums.get_or_init(|| Box::new(Sums::new(&self.serial)))
    }

    fn has_x_vartime(&self, sum: &Projective<F::Element>, claim: &Claim) -> bool {
        self.serial.has_x(sum, slice::from_ref(claim)).declassify()
    }

    fn key_shape(&self) -> Shape {
        Shape::for_key::<F::Element>(self.order.bits())
    }

    fn prepared_sum_vartime(
        &self,
        Claim { u, v, .. }: &Claim,
        table: &[u8],
    ) -> Option<Projective<F::Element>> {
        if let Method::Frobenius(tau, _) = &self.serial.method {
            return self.sums().prepared_sum_vartime(&self.serial, tau, [u, v], table);
        }
        let (c, shape) = (&self.serial.curve, self.key_shape());
        (table.len() == shape.bytes::<F::Element>()).then(|| {
            let sum = add_multiple_vartime(c, c.infinity(), u, self.table().as_bytes(), self.shape);
            add_multiple_vartime(c, sum, v, table, shape)
        })
    }
}

impl<F: BinaryField + Serial, L: BinaryField + Lanes> Group for BinaryCurve<F, L> {
    fn params(&self) -> &Params {
        &self.serial.params
    }

    fn order(&self) -> &Modulus {
        &self.order
    }

    fn kernels(&self) -> Vec<&'static str> {
        self.kernels.into()
    }

    fn build_tables(&self) {
        self.table();
        self.sums();
        // The field builds its linear maps as it needs them.
        self.serial.curve.field.half_trace(&self.serial.curve.field.one());
        if let Some(lanes) = self.lanes_for(L::WIDTH) {
            self.lane_table(lanes);
        }
    }

    fn check(&self, point: &Point) -> Result<(), PointFault> {
        self.keys.check(point)
    }

    fn decompress(&self, x: &Uint, y_bit: bool) -> Result<Point, PointFault> {
        self.keys.decompress(x, y_bit)
    }

    fn y_bit(&self, point: &Point) -> bool {
        self.keys.y_bit(point)
    }

    fn mul_base(&self, scalars: &[Uint]) -> Vec<Point> {
        let factors = &self.blinding.factors();
        match self.lanes_for(scalars.len()) {
            Some(lanes) => in_lanes::<L, _>(scalars.len(), |batch| {
                lanes.mul_base(self.lane_table(lanes), &batch.pad(scalars), factors)
            }),
            None => self.serial.mul_base(self.table(), scalars, factors),
        }
    }

    fn mul_x(&self, scalars: &[Uint], points: &[Point]) -> Vec<Uint> {
        let factors = &self.blinding.factors();
        match self.lanes_for(scalars.len()) {
            Some(lanes) => in_lanes::<L, _>(scalars.len(), |batch| {
                lanes.mul_x(&batch.pad(scalars), &batch.pad(points), factors)
            }),
            None => self.serial.mul_x(scalars, points, factors),
        }
    }

    fn sum_vartime(&self, u: &Uint, v: &Uint, q: &Point) -> Option<Point> {
        let sum = self.sums().sum_vartime(&self.serial, u, v, q);
        let finite = !self.serial.curve.field.is_zero(&sum.z).declassify();
        finite.then(|| self.serial.export(&[sum], Secrecy::Public)[0])
    }

    fn hold_vartime(&self, claims: &[Claim], keys: &[Point]) -> Vec<bool> {
        let holds = |(claim, key): (&Claim, _)| {
            self.has_x_vartime(
                &self.sums().sum_vartime(&self.serial, &claim.u, &claim.v, key),
                claim,
            )
        };
        match self.lanes_for(claims.len()) {
            Some(lanes) => in_lanes::<L, _>(claims.len(), |batch| {
                lanes.hold_vartime(self.lane_table(lanes), &batch.pad(claims), &batch.pad(keys))
            }),
            None => claims.iter().zip(keys).map(holds).collect(),
        }
    }

    fn prepare_vartime(&self, key: &Point) -> Vec<u8> {
        match &self.serial.method {
            Method::Frobenius(tau, _) => self.sums().prepare_vartime(&self.serial, tau, key),
            Method::Ladder(_) => self.booth_table(key, self.key_shape()).as_bytes().to_vec(),
        }
    }

    fn holds_prepared_vartime(&self, claim: &Claim, table: &[u8]) -> bool {
        self.prepared_sum_vartime(claim, table).is_some_and(|sum| self.has_x_vartime(&sum, claim))
    }
}
