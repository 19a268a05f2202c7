//! Powers with a public exponent.

use crate::field::{Field, Uint};
use alloc::vec::Vec;

/// a^exponent by windows of four bits. The exponent is public, and `a` may be secret.
pub fn power<F: Field>(f: &F, a: &F::Element, exponent: &Uint) -> F::Element {
    let mut powers = [*a; 15];
    for i in 1..powers.len() {
        powers[i] = f.mul(&powers[i - 1], a);
    }
    let mut result = None;
    for i in (0..exponent.bits_vartime().div_ceil(4)).rev() {
        result = result.map(|high| f.square_times(&high, 4));
        if let Some(digit) = (exponent.window(4 * i, 4) as usize).checked_sub(1) {
            result = Some(result.map_or(powers[digit], |high| f.mul(&high, &powers[digit])));
        }
    }
    result.unwrap_or_else(|| f.one())
}

/// The same, a run of ones at a time if the exponent begins with a long one. Those that come from a
/// prime of a special shape do, and then take a dozen or two products beside their squarings.
pub fn power_by_runs<F: Field>(f: &F, a: &F::Element, exponent: &Uint) -> F::Element {
    by_runs(a, exponent, |a, b| f.mul(a, b), |a, count| f.square_times(a, count))
        .unwrap_or_else(|| power(f, a, exponent))
}

/// That power of two elements, side by side. Each squaring of one alone would wait for the last.
pub fn power_pair<F: Field>(f: &F, pair: &[F::Element; 2], exponent: &Uint) -> [F::Element; 2] {
    let mul = |[a, b]: &[_; 2], [c, d]: &[_; 2]| [f.mul(a, c), f.mul(b, d)];
    by_runs(pair, exponent, mul, |pair, count| square_pair_times(f, pair, count))
        .unwrap_or_else(|| pair.map(|a| power(f, &a, exponent)))
}

#[inline(never)]
fn square_pair_times<F: Field>(f: &F, pair: &[F::Element; 2], count: usize) -> [F::Element; 2] {
    f.enter(
        #[inline(always)]
        || {
            let mut pair = *pair;
            for _ in 0..count {
                pair = f.square_pair(&pair[0], &pair[1]);
            }
            pair
        },
    )
}

/// a^exponent, if the exponent begins with a long run of ones.
fn by_runs<E: Copy>(
    a: &E,
    exponent: &Uint,
    mul: impl Fn(&E, &E) -> E,
    square_times: impl Fn(&E, usize) -> E,
) -> Option<E> {
    let ones_below =
        |end: usize| (0..end).rev().take_while(|&i| exponent.window(i, 1) == 1).count();
    let bits = exponent.bits_vartime();
    let leading = ones_below(bits);
    if leading < 16 {
        return None;
    }
    // runs[i] has 2^i ones for its exponent.
    let (mut runs, mut high) = (Vec::new(), *a);
    for i in 0..leading.ilog2() {
        runs.push(high);
        high = mul(&square_times(&high, 1 << i), &high);
    }
    let mut left = bits - (1 << runs.len());
    runs.push(high);
    while let Some(top) = (0..left).rfind(|&i| exponent.window(i, 1) == 1) {
        let i = (ones_below(top + 1).ilog2() as usize).min(runs.len() - 1);
        let bottom = top + 1 - (1 << i);
        high = mul(&square_times(&high, left - bottom), &runs[i]);
        left = bottom;
    }
    Some(square_times(&high, left))
}
