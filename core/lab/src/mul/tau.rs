//! The τ-adic non-adjacent form on a Koblitz curve, for points of any order.

use super::multiples::multiples;
use crate::field::Uint;
use crate::lab::curve::Curve;
use crate::lab::law::{Law, Raw};
use crate::mul::tau::{Digits, Tau};
use alloc::vec::Vec;

fn tau(curve: &Curve) -> &Tau {
    curve.tau.as_ref().expect("no other curve gets this multiplier")
}

/// The digits of k modulo τ^m − 1, lowest first.
pub fn naf(curve: &Curve, k: &Uint, window: usize) -> Vec<i16> {
    tau(curve).naf_vartime(k, &Digits::new(window))
}

/// The points r₀P + r₁τP that the digits 1, 3, 5 and so on stand for.
pub fn representatives(curve: &Curve, law: &Law, p: &Raw, window: usize) -> Vec<Raw> {
    let digits = Digits::new(window);
    let odd = (1..1 << (window - 1)).step_by(2);
    let pairs: Vec<[i64; 2]> = odd.map(|u| tau(curve).representative(&digits, u)).collect();
    let reach = pairs.as_flattened().iter().map(|r| r.unsigned_abs()).max();
    let multiples = multiples(law, p, reach.unwrap_or(1) as usize, false);
    let times = |r: i64| match r {
        0 => law.infinity(),
        1.. => multiples[r as usize - 1],
        _ => law.negated(&multiples[r.unsigned_abs() as usize - 1]),
    };
    let combine = |&[r0, r1]: &[i64; 2]| {
        let mut sum = times(r1);
        law.frobenius(&mut sum);
        law.add(&mut sum, &times(r0));
        sum
    };
    pairs.iter().map(combine).collect()
}
