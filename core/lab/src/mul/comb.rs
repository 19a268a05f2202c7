//! Lim and Lee's comb ("More Flexible Exponentiation with Precomputation"): bits that lie a fixed
//! distance apart together name one stored point, so only that distance is left to double through.

use crate::field::Uint;
use crate::lab::law::{Law, Raw};
use alloc::vec::Vec;

/// Their v: the table has this many rows, each of which halves the doublings again.
pub const ROWS: usize = 2;

/// The distance between two of its `teeth`, for scalars of `bits` bits.
pub fn spacing(bits: usize, teeth: usize) -> usize {
    bits.div_ceil(teeth)
}

/// For each place of the lowest tooth, the bits of k under all the teeth.
pub fn columns(k: &Uint, spacing: usize, teeth: usize) -> Vec<i16> {
    let column =
        |i| (0..teeth).map(|tooth| (k.window(i + tooth * spacing, 1) as i16) << tooth).sum();
    (0..spacing).map(column).collect()
}

/// The multiple of P for each column from 1 up.
pub fn entries(law: &Law, p: &Raw, spacing: usize, teeth: usize) -> Vec<Raw> {
    let (mut entries, mut power) = (Vec::from([*p]), *p);
    for _ in 1..teeth {
        (0..spacing).for_each(|_| law.double(&mut power));
        let known = entries.len();
        entries.push(power);
        entries.extend_from_within(..known);
        entries[known + 1..].iter_mut().for_each(|entry| law.add(entry, &power));
    }
    entries
}
