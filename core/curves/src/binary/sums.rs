//! Sums of public multiples, one at a time: by interleaved NAFs, τ-adic on a Koblitz curve.

use super::methods::{BinaryMethods, Method};
use crate::curves::{Point, PublicScalar, Xy, engine::Methods};
use crate::field::{Serial, Uint, binary::BinaryField};
use crate::mul::tau::{Digits, Tau};
use crate::mul::{multiples, recode::Signed, wnaf};
use crate::point::{Affine, Coordinates, Projective, binary::lambda::Lambda};
use alloc::vec::Vec;
use core::slice;

/// The widths of the digits of the generator, of a prepared key, and of a key that is used once.
/// Wider tables for the first two gain a few per cent and take twice as long to build.
const WIDTHS: [usize; 3] = [9, 8, 5];

/// A Koblitz curve stores the multiples of G and of a prepared key in this many rows, each τ^j of
/// the one before, which spares a verification most of its Frobenius maps (Möller's NAF splitting).
const ROWS: usize = 4;

/// What sums need beside the curve, none of it needed for signing.
pub struct Sums<E> {
    /// As in [`WIDTHS`], or less if the order is too small for those.
    widths: [usize; 3],
    /// The τ-adic digits of those widths, on a Koblitz curve.
    digits: Vec<Digits>,
    /// The multiples of G that its digits stand for: [`ROWS`] rows on a Koblitz curve, else one.
    generator: Vec<Affine<E>>,
}

impl<E: bytemuck::Pod> Sums<E> {
    pub fn new<F: BinaryField + Serial<Element = E>>(m: &BinaryMethods<F>) -> Self {
        let widths = WIDTHS.map(|width| width.min(m.params.n.bits_vartime() - 3));
        let (digits, generator);
        if let Method::Frobenius(tau, _) = &m.method {
            digits = Vec::from(widths.map(Digits::new));
            generator = rows_vartime(m, tau, &m.params.generator, &digits[0]);
        } else {
            digits = Vec::new();
            generator =
                multiples::odd_vartime(&m.curve, &m.import(&[m.params.generator]), widths[0]);
        }
        Self { widths, digits, generator }
    }

    /// u·G + Σ v·Q.
    pub fn sum_vartime<F: BinaryField + Serial<Element = E>>(
        &self,
        m: &BinaryMethods<F>,
        u: &PublicScalar,
        v: &[PublicScalar],
        q: &[Point],
    ) -> Projective<E> {
        let naf = |k: &PublicScalar, width: usize| match &m.method {
            Method::Frobenius(tau, _) => tau.naf_vartime(k.integer(), &self.digits[width]),
            Method::Ladder(_) => Signed::positive(k.integer()).wnaf_vartime(self.widths[width]),
        };
        let table = |(_, q): (_, &Point)| {
            let q = m.import(slice::from_ref(q.xy()));
            match &m.method {
                Method::Frobenius(tau, _) => {
                    tau.naf_multiples_vartime(&m.curve, &q, &self.digits[2])
                }
                Method::Ladder(_) => multiples::odd_vartime(&m.curve, &q, self.widths[2]),
            }
        };
        let tables: Vec<_> = v.iter().zip(q).map(table).collect();
        let mut terms = Vec::with_capacity(1 + v.len());
        terms.push(wnaf::Term { digits: naf(u, 0), multiples: &self.generator });
        for (v, multiples) in v.iter().zip(&tables) {
            terms.push(wnaf::Term { digits: naf(v, 2), multiples });
        }
        interleave_vartime(m, &terms)
    }

    /// The table of a prepared key on a Koblitz curve.
    pub fn prepare_vartime<F: BinaryField + Serial<Element = E>>(
        &self,
        m: &BinaryMethods<F>,
        tau: &Tau,
        key: &Xy,
    ) -> Vec<u8> {
        bytemuck::cast_slice(&rows_vartime(m, tau, key, &self.digits[1])).to_vec()
    }

    /// u·G + v·Q from such a table; `None` if it has the wrong length.
    pub fn prepared_sum_vartime<F: BinaryField + Serial<Element = E>>(
        &self,
        m: &BinaryMethods<F>,
        tau: &Tau,
        [u, v]: [&Uint; 2],
        table: &[u8],
    ) -> Option<Projective<E>> {
        let size = size_of::<Affine<E>>();
        if table.len() != (ROWS * size) << (self.widths[1] - 2) {
            return None;
        }
        // The table need not be aligned. The entries that v names are copied out, all at once so that
        // their cache misses overlap, and its digits are renumbered to match.
        let (mut v, mut entries) = (tau.naf_vartime(v, &self.digits[1]), Vec::with_capacity(64));
        for (digits, row) in split(m, &mut v).zip(table.chunks_exact(table.len() / ROWS)) {
            for digit in digits.iter_mut().filter(|digit| **digit != 0) {
                let start = usize::from(digit.unsigned_abs() / 2) * size;
                *digit = digit.signum() * (2 * entries.len() as i16 + 1);
                entries.push(bytemuck::pod_read_unaligned(&row[start..start + size]));
            }
        }
        let mut u = tau.naf_vartime(u, &self.digits[0]);
        let u_terms = split(m, &mut u).zip(self.generator.chunks(self.generator.len() / ROWS));
        let v_terms = split(m, &mut v).map(|digits| (digits, &entries[..]));
        let terms: Vec<_> = u_terms
            .chain(v_terms)
            .map(|(digits, multiples)| wnaf::Term { digits: digits.to_vec(), multiples })
            .collect();
        Some(interleave_vartime(m, &terms))
    }
}

/// The digits that a row stands for. The lower digits of a τ-NAF of width 7 or more cancel under
/// 5/6 of the highest, so it is at most 7 digits longer than n.
fn row_length<F: BinaryField>(m: &BinaryMethods<F>) -> usize {
    (m.params.n.bits_vartime() + 7).div_ceil(ROWS)
}

fn split<'a, F: BinaryField>(
    m: &BinaryMethods<F>,
    digits: &'a mut [i16],
) -> slice::ChunksMut<'a, i16> {
    debug_assert!(digits.len() <= ROWS * row_length(m));
    digits.chunks_mut(row_length(m))
}

#[inline(never)]
fn rows_vartime<F: BinaryField + Serial>(
    m: &BinaryMethods<F>,
    tau: &Tau,
    point: &Xy,
    digits: &Digits,
) -> Vec<Affine<F::Element>> {
    let (mut base, mut rows) = (m.import(slice::from_ref(point)), Vec::new());
    for _ in 0..ROWS {
        rows.extend(tau.naf_multiples_vartime(&m.curve, &base, digits));
        base = m.curve.frobenius(&base, row_length(m));
    }
    rows
}

#[inline(never)]
fn interleave_vartime<F: BinaryField + Serial>(
    m: &BinaryMethods<F>,
    terms: &[wnaf::Term<Lambda<F>>],
) -> Projective<F::Element> {
    let c = &m.curve;
    let shift = |p: &_, count| match m.method {
        Method::Frobenius(..) => c.frobenius(p, count),
        Method::Ladder(_) => c.double_times(p, count),
    };
    c.field.enter(
        #[inline(always)]
        || wnaf::sum_vartime(c, terms, shift),
    )
}
