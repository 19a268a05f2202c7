use super::regular::{EXTRA_DIGITS, take_digit};
use super::*;
use crate::testing::{Seeded, big, parameter};
use num_bigint::BigInt;

/// The value modulo n of digits r₀ + r₁τ, lowest first, where τ acts as `eigenvalue`.
fn evaluate(digits: &[[i64; 2]], eigenvalue: &BigInt, n: &BigInt) -> BigInt {
    let horner = |high: BigInt, &[r0, r1]: &[i64; 2]| ((high + r1) * eigenvalue + r0) % n;
    (digits.iter().rev().fold(BigInt::ZERO, horner) + n) % n
}

#[test]
fn expansions_add_up_to_the_scalar() {
    let mut seeded = Seeded(30);
    let widths: Vec<_> = (2..=12).map(Digits::new).collect();
    for curve in ["k163", "k233", "sect239k1", "k283", "k409", "k571"] {
        let [modulus, a, order] = ["modulus", "a", "n"].map(|column| parameter(curve, column));
        let (tau, n) = (Tau::new(modulus.bits_vartime() - 1, a.0[0]), BigInt::from(big(&order)));
        assert_eq!(tau.bits, order.bits_vartime());
        // δ = d₀ + d₁σ acts as zero.
        let [d0, d1] = tau.basis[0].map(|d| BigInt::from_signed_bytes_le(bytemuck::bytes_of(&d)));
        let mu = if tau.flipped { -1 } else { 1 };
        let eigenvalue = -d0 * d1.modinv(&n).unwrap() * mu % &n;
        for (i, k) in seeded.below(&order, 150).iter().enumerate() {
            let length = tau.bits + EXTRA_DIGITS + i % 5;
            let signs = tau.signs(k, length);
            let digits: Vec<_> =
                (0..length).map(|i| [2 * signs.window(i, 1) as i64 - 1, 0]).collect();
            assert_eq!(evaluate(&digits, &eigenvalue, &n), big(k).into());

            let (width, set) = (i % 11 + 2, &widths[i % 11]);
            let naf = tau.naf_vartime(k, set);
            assert!(naf.len() <= tau.bits + 6 && naf.last() != Some(&0));
            assert!(naf.windows(width).all(|run| run.iter().filter(|&&u| u != 0).count() <= 1));
            let digits: Vec<_> = naf.iter().map(|&u| tau.representative(set, u)).collect();
            assert_eq!(evaluate(&digits, &eigenvalue, &n), big(k).into());
        }
    }
}

/// A digit shrinks an absolute value r to at most (r + 1)/√2. So from 0.55·2^(length/2), twelve
/// digits before the end it is below 0.55·2^6 + 1 + √2, and every such case is tried here.
#[test]
fn every_small_remainder_has_a_regular_expansion() {
    assert!(0.55 * 2f64.powi(EXTRA_DIGITS as i32).sqrt() > 2.01);
    let odd = || (-61..=61i64).step_by(2);
    let elements = odd().flat_map(|r0| odd().map(move |r1| [r0, r1]));
    let near: Vec<_> =
        elements.filter(|[r0, r1]| r0 * r0 + r0 * r1 + 2 * r1 * r1 <= 38 * 38).collect();
    assert!(near.len() > 800);
    for element in near {
        let last = (0..11).fold(element, |rest, _| over_sigma(take_digit(rest).0));
        assert!(last == [1, 0] || last == [-1, 0], "{element:?}");
    }
}
