//! Multiples of a point: a window's, built for each multiplication, or a stored table.

use super::{comb, multiples::multiples, plan::Plan, tau, walk::Walk};
use crate::field::{Field, Serial, Uint};
use crate::lab::cache::Cache;
use crate::lab::context::Context;
use crate::lab::counts::Purpose;
use crate::lab::curve::Curve;
use crate::lab::field::TABLE_WIDTH;
use crate::lab::law::{Law, Raw};
use crate::mul::recode::booth_length;
use crate::protocol::Wire;
use crate::protocol::{Coordinates, Multiplier};
use alloc::{sync::Arc, vec::Vec};

/// Scalars of up to this many bits have a stored table of their own.
const SHORT_BITS: usize = 32;
/// The digits between two rows of Möller's split wNAF ("Improved Techniques for Fast
/// Exponentiation"), as in OpenSSL.
const BLOCK: usize = 8;

/// It holds two points' tables for every method of P-521 with a window of 8, which take 105 MB.
static STORED: Cache<Table> = Cache::new(128 << 20);
/// Those built while counting, which would otherwise push out the ones that are being timed.
static COUNTED: Cache<Table> = Cache::new(16 << 20);

/// Rows of multiples. The digit d at position i is met by an entry of row i / `span`, with
/// i % `span` digits still to shift by.
pub struct Table {
    entries: Vec<Raw>,
    /// The same, as a scan reads them; empty if the method does not scan.
    packed: Vec<u64>,
    row_length: usize,
    /// Whether a row has the odd multiples alone.
    odd: bool,
    span: usize,
    /// The doublings that shift by one digit.
    digit_bits: usize,
}

impl Table {
    /// The doublings, or Frobenius maps, that follow the addition for the digit at `position`.
    pub fn shift(&self, position: usize) -> usize {
        position % self.span * self.digit_bits
    }

    /// The position of the lowest digit that has no more than `shift` doublings after it.
    pub fn position(&self, shift: usize) -> usize {
        shift / self.digit_bits
    }

    /// Gives `visit` the multiple for the magnitude of a nonzero `digit` at `position`.
    pub fn lookup(&self, law: &Law, position: usize, digit: i16, visit: impl FnOnce(&Raw)) {
        let row = position / self.span;
        let column = usize::from(digit.unsigned_abs() - 1) >> usize::from(self.odd);
        let entry = &self.entries[row * self.row_length + column];
        match law.f.prime.filter(|_| !self.packed.is_empty() && !law.is_infinite(entry)) {
            Some(kernel) => {
                let words = self.packed.len() / self.entries.len() * self.row_length;
                visit(
                    &law.system
                        .unit(&kernel.scan(&self.packed[row * words..][..words], column as u32)),
                );
            }
            None => visit(entry),
        }
    }

    /// The same table for the point (βx, y), on a curve with that endomorphism. 1M for each entry.
    pub fn image(&self, context: &Context) -> Self {
        let (f, mut entries) = (context.law.f, self.entries.clone());
        let beta = context.curve.endomorphism.map_or(f.one, |map| f.element(&map.beta));
        entries.iter_mut().for_each(|entry| entry.xyz.x = f.mul(&beta, &entry.x));
        Self { entries, packed: Vec::new(), ..*self }
    }

    /// The table of a finite P, for scalars of at most `bits` bits.
    fn build(walk: &Walk, Plan { multiplier, window }: Plan, p: &Raw, bits: usize) -> Self {
        use Multiplier::*;
        let (law, method) = (&walk.context.law, &walk.context.method);
        let (odd, spacing) =
            (!matches!(multiplier, Booth | BoothTable | Comb), comb::spacing(bits, window));
        let (rows, span) = match multiplier {
            StoredBinary => (bits, 1),
            StoredTernary => (balanced_ternary_length(bits), 1),
            BoothTable => (booth_length(bits, window), 1),
            SplitWnaf => ((bits + 1).div_ceil(BLOCK), BLOCK),
            Comb => (comb::ROWS, spacing.div_ceil(comb::ROWS)),
            _ => (1, usize::MAX),
        };
        let row_length = match multiplier {
            StoredBinary | StoredTernary => 1,
            Comb => (1 << window) - 1,
            _ => 1 << (window - 1 - usize::from(odd)),
        };

        let (mut entries, mut base) = (Vec::with_capacity(rows * row_length), *p);
        for row in 0..rows {
            match (row, multiplier, entries.last()) {
                (0, ..) => {}
                (_, StoredTernary, _) => law.triple(&mut base),
                (_, BoothTable, Some(&half)) => {
                    base = half;
                    law.double(&mut base);
                }
                _ => (0..span).for_each(|_| law.double(&mut base)),
            }
            entries.extend(match multiplier {
                Comb => comb::entries(law, &base, spacing, window),
                Tnaf => tau::representatives(walk.context.curve, law, p, window),
                _ => multiples(law, &base, row_length, odd),
            });
        }

        // Mixed coordinates keep a window in Chudnovsky's form, and Gueron and Krasnov leave
        // Booth's projective. Every other table is worth an inversion.
        let is_stored = multiplier.without_table().is_some();
        if !is_stored && method.coordinates == Coordinates::Mixed {
            for entry in entries.iter_mut().filter(|p| !law.is_infinite(p) && !law.is_unit(p)) {
                *entry = law.system.addend(entry);
            }
        } else if multiplier != Booth {
            law.normalize(&mut entries);
        }

        let mut packed = Vec::new();
        if let Some(kernel) = law.f.prime.filter(|_| method.scan_tables && is_stored) {
            entries.iter().for_each(|entry| kernel.pack([&entry.x, &entry.y], &mut packed));
        }
        let digit_bits = if matches!(multiplier, Booth | BoothTable) { window } else { 1 };
        Self { entries, packed, row_length, odd, span, digit_bits }
    }
}

/// The length of the scalars that the stored table for one of `bits` bits serves.
pub fn covered_bits(curve: &Curve, bits: usize) -> usize {
    let full = curve.points.bits_vartime();
    if bits <= SHORT_BITS { full.min(SHORT_BITS) } else { full }
}

/// The least number of balanced ternary digits that reaches 2^bits − 1: 3^length exceeds twice that.
fn balanced_ternary_length(bits: usize) -> usize {
    let mut bound = Uint::ZERO;
    bound.insert(bits + 1, 1);
    let bound = bound.wrapping_sub(&Uint::ONE);
    let powers =
        core::iter::successors(Some(Uint::ONE), |x| Some(x.wrapping_add(x).wrapping_add(x)));
    powers.take_while(|power| power.is_below(&bound).declassify()).count()
}

impl Walk<'_, '_> {
    /// The table of a finite P for a scalar of `bits` bits. A stored one is built on first use.
    pub(super) fn table(&self, plan: Plan, p: &Raw, bits: usize) -> Arc<Table> {
        if plan.multiplier.without_table().is_some() {
            let (key, bits) = self.stored_key(p, bits);
            return self.cache().get(&key).unwrap_or_else(|| self.store(plan, p, &key, bits));
        }
        let (table, law) = (Table::build(self, plan, p, bits), &self.context.law);
        if self.context.method.point_tables {
            for entry in &table.entries {
                for factor in [&entry.x, &entry.y, &law.negated(entry).y] {
                    law.f.kernel.keep_table(factor, TABLE_WIDTH);
                }
            }
        }
        Arc::new(table)
    }

    /// Builds the stored table of any P afresh, if it is to have one.
    pub fn precompute(&self, p: &Raw, bits: usize) {
        let plan = self.plan(p);
        if plan.multiplier.without_table().is_some() && !self.context.law.is_infinite(p) {
            let (key, bits) = self.stored_key(p, bits);
            self.store(plan, p, &key, bits);
        }
    }

    /// The name of the stored table for a scalar of `bits` bits, and the bits that it covers.
    fn stored_key(&self, p: &Raw, bits: usize) -> (Vec<u8>, usize) {
        let (mut key, bits) = (self.context.key.to_vec(), covered_bits(self.context.curve, bits));
        key.extend(bits.to_le_bytes());
        self.context.show(p).write(&mut key);
        (key, bits)
    }

    fn cache(&self) -> &'static Cache<Table> {
        if self.context.law.tally.is_some() { &COUNTED } else { &STORED }
    }

    fn store(&self, plan: Plan, p: &Raw, key: &[u8], bits: usize) -> Arc<Table> {
        let table =
            self.context.within(Purpose::Precomputation, || Table::build(self, plan, p, bits));
        let bytes = size_of_val(&*table.entries) + size_of_val(&*table.packed);
        self.cache().put(key, table, bytes)
    }
}
