//! k·P with no doubling, from a stored row of multiples for each Booth digit of k (Gueron and
//! Krasnov, "Fast Prime Field Elliptic Curve Cryptography with 256 Bit Primes").

use super::multiples;
use super::recode::{Signed, booth_in_lanes, booth_length};
use crate::field::{Field, Lanes, Serial, Uint};
use crate::point::{AffineOf, Coordinates, Element, Entry, MaskOf, PointOf, Tuple};
use alloc::vec::Vec;

/// The dimensions of a table. Row i holds j·2^(window·i)·P for j from 1 to 2^(window − 1).
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The length of the group's order.
    pub bits: usize,
    /// The bits of the scalar that a row stands for.
    pub window: usize,
}

impl Shape {
    /// The shape for a prepared key with entries of type `A`: the widest that fits in 256,000
    /// bytes, but no wider than 6, which a few dozen verifications repay.
    pub fn for_key<A>(bits: usize) -> Self {
        let mut shape = Self { bits, window: bits.clamp(2, 7) - 1 };
        while shape.bytes::<A>() > 256_000 {
            shape.window -= 1;
        }
        shape
    }

    /// The size of the table, with entries of type `A`.
    pub fn bytes<A>(self) -> usize {
        self.rows() * self.columns() * size_of::<A>()
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        booth_length(self.bits, self.window)
    }

    /// The points in a row.
    pub fn columns(self) -> usize {
        1 << (self.window - 1)
    }
}

/// The multiples of a public point, laid out for [`Lanes::lookup_shared`].
pub struct BoothTable<A> {
    shape: Shape,
    entries: Vec<A>,
}

impl<A: Copy> BoothTable<A> {
    /// The table of `base`, whose order is above 2^(window − 1).
    pub fn new_vartime<C: Coordinates<Field: Serial, Affine = A>>(
        c: &C,
        base: &PointOf<C>,
        shape: Shape,
    ) -> Self {
        let mut bases = Vec::with_capacity(shape.rows());
        bases.push(*base);
        for row in 1..shape.rows() {
            bases.push(c.double_times(&bases[row - 1], shape.window));
        }
        let mut entries = Vec::with_capacity(shape.rows() * shape.columns());
        // Eight rows to an inversion keeps the scratch space small.
        for bases in c.normalize_vartime(&bases).chunks(8) {
            let mut rows = Vec::with_capacity(bases.len() * shape.columns());
            for base in bases {
                multiples::extend_consecutive(&mut rows, c, base, shape.columns());
            }
            entries.extend(c.normalize_vartime(&rows));
        }
        Self { shape, entries }
    }

    /// The same table for a field with several lanes, whose number divides the length of a row.
    pub fn widen<F: Serial, L: Lanes, B: Tuple<L::Element>>(
        &self,
        serial: &F,
        lanes: &L,
    ) -> BoothTable<B>
    where
        A: Tuple<F::Element>,
    {
        let pack =
            |block: &[A]| B::from_fn(|i| lanes.pack(|lane| serial.integer(block[lane].get(i))));
        BoothTable { shape: self.shape, entries: self.entries.chunks(L::WIDTH).map(pack).collect() }
    }

    /// Its dimensions.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// A row of a table from [`BoothTable::new_vartime`].
    pub fn row(&self, i: usize) -> &[A] {
        &self.entries[i * self.shape.columns()..][..self.shape.columns()]
    }

    /// A table from [`BoothTable::new_vartime`], as [`add_multiple_vartime`] takes it.
    pub fn as_bytes(&self) -> &[u8]
    where
        A: bytemuck::Pod,
    {
        bytemuck::cast_slice(&self.entries)
    }

    /// The multiple that row i has for each lane's digit, and the lanes where that digit is zero.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn term<C: Coordinates<Field: Lanes, Affine = A>>(
        &self,
        c: &C,
        scalars: &[Signed],
        i: usize,
    ) -> (A, MaskOf<C>)
    where
        A: Entry<Element<C>>,
    {
        let (f, window, length) =
            (c.field(), self.shape.window, self.shape.columns() / C::Field::WIDTH);
        let digits = booth_in_lanes::<C::Field>(scalars, i, window);
        let row = &self.entries[i * length..][..length];
        let multiple = A::lookup_shared(f, row, |lane| digits[lane].index(window));
        let multiple = c.negate_if(f.mask(|lane| digits[lane].negative), &multiple);
        (multiple, f.mask(|lane| digits[lane].is_zero()))
    }

    /// k·P for each secret k < n, a vector at a time, in constant time. `lift` gives a sum its first
    /// Z, which is where a caller can randomise. With `add_each`, the sums stay affine as long as they may.
    ///
    /// Taking k odd makes the first digit nonzero. Row i then adds ±j·2^(window·i) to an odd sum of
    /// smaller magnitude, so their sum and difference are nonzero and below 2^(window·(i + 1)).
    /// Only the rows where that may reach n need the complete addition.
    pub fn multiply<C: Coordinates<Field: Lanes, Affine = A>>(
        &self,
        c: &C,
        (scalars, n): (&[Uint], &Uint),
        lift: impl Fn(&A) -> PointOf<C>,
        add_each: Option<AddEach<C>>,
    ) -> Vec<PointOf<C>>
    where
        A: Entry<Element<C>>,
    {
        let (f, Shape { bits, window }) = (c.field(), self.shape);
        let scalars: Vec<_> = scalars.iter().map(|k| Signed::odd(k, n)).collect();
        let (vectors, distinct) =
            (|| scalars.chunks(C::Field::WIDTH), ((bits - 1) / window).max(1));
        let affine = if add_each.is_some() { distinct } else { 1 };
        let (mut sums, mut terms, mut zeros) = (Vec::new(), Vec::new(), Vec::new());
        let mut products = Vec::with_capacity(vectors().len());
        f.enter(
            #[inline(always)]
            || {
                for i in 0..affine {
                    for k in vectors() {
                        let (term, zero) = self.term(c, k, i);
                        terms.push(term);
                        zeros.push(zero);
                    }
                    if let Some(add_each) = add_each.filter(|_| i > 0) {
                        add_each(f, &sums, &mut terms);
                        for ((added, sum), &zero) in terms.iter_mut().zip(&sums).zip(&zeros) {
                            *added = A::from_fn(|j| f.select(zero, sum.get(j), added.get(j)));
                        }
                    }
                    core::mem::swap(&mut sums, &mut terms);
                    terms.clear();
                    zeros.clear();
                }
                for (k, sum) in vectors().zip(&sums) {
                    let mut sum = lift(sum);
                    for i in affine..self.shape.rows() {
                        let (term, zero) = &self.term(c, k, i);
                        let added = match i < distinct {
                            true => c.add_affine_distinct(&sum, term),
                            false => c.add(&sum, &c.lift(term)),
                        };
                        sum = c.select(*zero, &sum, &added);
                    }
                    products.push(sum);
                }
            },
        );
        products
    }
}

/// Adds the points of one list to those of another, as [`add_each`](crate::point::prime::chords::add_each) does.
pub type AddEach<C> = fn(&<C as Coordinates>::Field, &[AffineOf<C>], &mut [AffineOf<C>]);

/// sum + k·P for a public k < n, where `table` holds the bytes of P's table of this `shape`.
pub fn add_multiple_vartime<C: Coordinates<Field: Serial, Affine: bytemuck::Pod>>(
    c: &C,
    mut sum: PointOf<C>,
    k: &Uint,
    table: &[u8],
    shape: Shape,
) -> PointOf<C> {
    let (k, size) = (Signed::positive(k), size_of::<AffineOf<C>>());
    // All the loads come first, so that their cache misses overlap.
    let mut multiples: Vec<(AffineOf<C>, bool)> = Vec::with_capacity(shape.rows());
    for (i, row) in table.chunks_exact(shape.columns() * size).enumerate() {
        let digit = k.booth(i, shape.window);
        if digit.magnitude != 0 {
            let entry = &row[digit.index(shape.window) as usize * size..][..size];
            multiples.push((bytemuck::pod_read_unaligned(entry), digit.negative.declassify()));
        }
    }
    for (multiple, negative) in &multiples {
        sum = c.add_signed_vartime(&sum, multiple, *negative);
    }
    sum
}
