//! Square roots modulo any odd prime p = 2^s·q + 1, where q is odd, in constant time.
//!
//! This is Tonelli and Shanks's method, whose discrete logarithm is split in halves as in Pornin,
//! "Optimized Discrete Logarithm Computation for Faster Square Roots in Finite Fields". With s = 1
//! (p ≡ 3 modulo 4) or s = 2 (p ≡ 5 modulo 8) it comes down to one power and a few products.
//! P-224's s = 96 takes about 320 squarings and 400 products more.

use super::power::{power, power_by_runs, power_pair};
use crate::field::{Field, Lanes, Uint};
use alloc::vec::Vec;
use core::iter::successors;

/// What square roots need of a field.
///
/// Z is the q-th power of the least non-square: a non-square of order 2^s. It is −1 if s = 1, and
/// 2^((p − 1)/4), a square root of −1, if s = 2.
pub struct SquareRoots<E> {
    /// (q − 1)/2.
    exponent: Uint,
    /// Z^(2^i) for each i below s.
    units: Vec<E>,
}

impl<E: Copy> SquareRoots<E> {
    /// For the field `f` of the odd prime `p`.
    pub fn new(f: &impl Lanes<Element = E>, p: &Uint) -> Self {
        let s = (1..Uint::BITS).find(|&i| p.window(i, 1) == 1).unwrap_or(1);
        let minus_one = f.negate(&f.one());
        let (mut candidate, mut z) = (f.one(), minus_one);
        loop {
            let units: Vec<_> = successors(Some(z), |unit| Some(f.square(unit))).take(s).collect();
            // These are constants of the field.
            if f.first(&f.sub(&units[s - 1], &minus_one)).is_zero().declassify() {
                return Self { exponent: p.shr(s + 1), units };
            }
            candidate = f.add(&candidate, &f.one());
            z = power(f, &candidate, &p.shr(s));
        }
    }

    /// Z.
    pub fn non_square(&self) -> &E {
        &self.units[0]
    }

    /// Whether u/v is a square, and a root of u/v if so, or else of Z·u/v: the `sqrt_ratio` of
    /// RFC 9380, appendix F.2.1. If u or v is zero the root is zero, and counts as one only if u is.
    #[inline(never)]
    pub fn sqrt_ratio<F: Field<Element = E>>(&self, f: &F, u: &E, v: &E) -> (F::Mask, E) {
        let uv = f.mul(u, v);
        self.finish(f, [u, &uv], &power_by_runs(f, &uv, &self.exponent))
    }

    /// The same for two ratios, each a u and a v, in little more time than for one.
    pub fn sqrt_ratio_pair<F: Field<Element = E>>(
        &self,
        f: &F,
        ratios: &[[E; 2]; 2],
    ) -> [(F::Mask, E); 2] {
        let products = ratios.each_ref().map(|[u, v]| f.mul(u, v));
        let starts = power_pair(f, &products, &self.exponent);
        [0, 1].map(|i| self.finish(f, [&ratios[i][0], &products[i]], &starts[i]))
    }

    /// The rest of a root, from `start`, which is (uv)^((q − 1)/2).
    #[inline(never)]
    fn finish<F: Field<Element = E>>(&self, f: &F, [u, uv]: [&E; 2], start: &E) -> (F::Mask, E) {
        // root² = (u/v)·error, where the error is (uv)^q, and so a power of Z.
        let (root, error) = (f.mul(u, start), f.mul(uv, &f.square(start)));
        let mut k = Vec::with_capacity(self.units.len());
        push_logarithm(f, &error, &self.units, &mut k);
        // Z^⌈k/2⌉ takes the error away if k is even, and leaves Z of it if k is odd.
        let root =
            times_power(f, &times_power(f, &root, &self.units, &k[1..]), &self.units, &k[..1]);
        (!k[0] | f.is_zero(u), f.select(f.is_zero(uv), uv, &root))
    }
}

/// a·g^k, from the bits of k and `units`, which are g, g², g⁴ and so on.
#[inline(never)]
fn times_power<F: Field>(f: &F, a: &F::Element, units: &[F::Element], k: &[F::Mask]) -> F::Element {
    k.iter().zip(units).fold(*a, |a, (&bit, unit)| f.select(bit, &f.mul(&a, unit), &a))
}

/// Appends the bits, lowest first, of the k with a·g^k = 1. `units` are g, g², g⁴ and so on to −1.
fn push_logarithm<F: Field>(f: &F, a: &F::Element, units: &[F::Element], k: &mut Vec<F::Mask>) {
    if units.len() == 1 {
        return k.push(!f.equal(a, &f.one()));
    }
    let (start, low, high) = (k.len(), units.len() / 2, units.len().div_ceil(2));
    push_logarithm(f, &f.square_times(a, high), &units[high..], k);
    let rest = times_power(f, a, units, &k[start..]);
    push_logarithm(f, &rest, &units[low..], k);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::Serial;
    use crate::field::prime::Modulus;
    use crate::testing::{Seeded, big, uint};
    use num_bigint::BigUint;

    fn check(p: &Uint, values: &[Uint]) {
        let (modulus, m) = (Modulus::new(p), big(p));
        let f = modulus.field();
        let roots = SquareRoots::new(&f, p);
        let is_square = |a: &BigUint| a.modpow(&(&m >> 1), &m) <= 1u8.into();
        let z = big(&f.integer(roots.non_square()));
        assert!(!is_square(&z));
        for (u, v) in values.iter().flat_map(|u| values.iter().map(move |v| (u, v))) {
            let (found, root) = roots.sqrt_ratio(&f, &f.element(u), &f.element(v));
            let pair = [[u, v], [v, v]].map(|ratio| ratio.map(|a| f.element(a)));
            let [(first, same), (_, other)] = roots.sqrt_ratio_pair(&f, &pair);
            assert_eq!((first.declassify(), same), (found.declassify(), root));
            assert_eq!(f.integer(&f.square(&other)) == Uint::ONE, *v != Uint::ZERO);
            let ratio = big(u) * big(v).modinv(&m).unwrap_or_default() % &m;
            let expected = is_square(&ratio) && (*v != Uint::ZERO || *u == Uint::ZERO);
            assert_eq!(found.declassify(), expected, "{u:?}/{v:?} modulo {m}");
            let square = if expected { ratio } else { ratio * &z % &m };
            assert_eq!(big(&f.integer(&f.square(&root))), square, "{u:?}/{v:?} modulo {m}");
        }
    }

    #[test]
    fn every_ratio_in_small_fields() {
        // s runs from 1 to 8.
        for p in [3, 7, 5, 13, 41, 17, 97, 193, 641, 257] {
            check(&Uint::from_word(p), &Vec::from_iter((0..p.min(130)).map(Uint::from_word)));
        }
    }

    #[test]
    fn ratios_in_large_fields() {
        let two_to = |exponent: usize| BigUint::from(1u8) << exponent;
        for p in [
            two_to(224) - two_to(96) + 1u8,
            two_to(255) - 19u8,
            two_to(256) - two_to(224) + two_to(192) + two_to(96) - 1u8,
            two_to(448) - two_to(224) - 1u8,
            two_to(521) - 1u8,
        ] {
            check(&uint(&p), &Seeded(3).below(&uint(&p), 4));
        }
    }
}
