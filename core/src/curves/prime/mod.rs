//! The prime curves. They share all their code: a curve is a line in the table below.

mod fields;
mod multiplier;
mod tuned;

#[cfg(test)]
mod tests;

pub use fields::{FieldVisitor, Fields, TunedField};
pub use tuned::{PrimeCurve, Tuning};

use super::Tuned;
#[allow(unused_imports, reason = "a build may have no prime curve")]
use super::named;
use crate::field::{Uint, arch::Kernels};
use crate::mul::glv::Endomorphism;

/// Declares, for each curve, a type for its prime, and the two functions that find it.
macro_rules! prime_curves {
    ($($feature:literal => $prime:ident($curve:ident), $reduction:ty, $window:expr, $endomorphism:expr;)*) => {
        /// Types that stand for the curves' primes.
        pub mod primes {
            $(
                #[doc = concat!("The prime of `", $feature, "`.")]
                #[cfg(any(feature = $feature, feature = "all-fields"))]
                #[derive(Clone, Copy)]
                pub struct $prime;

                #[cfg(any(feature = $feature, feature = "all-fields"))]
                super::fields::declare!($feature, $prime, super::named::$curve, $reduction);
            )*
        }

        /// Visits the tuned field of a prime curve, on the best of `kernels`.
        #[cfg(feature = "all-fields")]
        pub fn with_field<V: FieldVisitor>(curve: &named::Named, kernels: Kernels, visitor: V) -> Option<V::Output> {
            match curve.name {
                $($feature => Some(fields::visit_best::<primes::$prime, V>(kernels, visitor)),)*
                _ => None,
            }
        }

        #[cfg(test)]
        #[test]
        fn fields_agree_with_big_integers() {
            $(
                #[cfg(any(feature = $feature, feature = "all-fields"))]
                tests::check_fields::<primes::$prime>();
            )*
        }

        /// The tuned path of a prime curve that this build has.
        #[allow(unused_variables, reason = "a build may have no prime curve")]
        pub(super) fn open(index: usize, kernels: Kernels) -> Option<Tuned> {
            $(
                #[cfg(feature = $feature)]
                if index == const { named::$curve.index() } {
                    let params = const { &super::Params::of(&named::$curve) };
                    let tuning = Tuning { window: $window, endomorphism: $endomorphism };
                    return Some(fields::open::<primes::$prime>(params, tuning, kernels));
                }
            )*
            None
        }
    };
}

/// Gueron and Krasnov's window of 7; in WebAssembly, which scans half as much at a time, 6.
#[allow(dead_code, reason = "a build may have no curve that uses it")]
const WIDE: usize = if cfg!(target_pointer_width = "64") { 7 } else { 6 };

prime_curves! {
    // Name => prime(parameters), reduction in 64-bit words, the generator's window, endomorphism.
    "secp160r1" => Secp160r1(SECP160R1), Montgomery<General>, 6, None;
    "p192" => P192(P192), Montgomery<Friendly>, 6, None;
    "p224" => P224(P224), Montgomery<General>, WIDE, None;
    "p256" => P256(P256), Montgomery<P256>, WIDE, None;
    "p384" => P384(P384), Montgomery<P384>, 6, None;
    "p521" => P521(P521), Mersenne, 5, None;
    "secp256k1" => Secp256k1(SECP256K1), Crandall, WIDE, Some(&SECP256K1_ENDOMORPHISM);
    "sm2" => Sm2(SM2), Montgomery<Friendly>, WIDE, None;
    "brainpoolP256r1" => BrainpoolP256r1(BRAINPOOL_P256R1), Montgomery<General>, WIDE, None;
    "brainpoolP384r1" => BrainpoolP384r1(BRAINPOOL_P384R1), Montgomery<General>, 6, None;
    "brainpoolP512r1" => BrainpoolP512r1(BRAINPOOL_P512R1), Montgomery<General>, 5, None;
}

/// The endomorphism of secp256k1.
pub static SECP256K1_ENDOMORPHISM: Endomorphism = Endomorphism {
    beta: Uint::from_hex("7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee"),
    a: [
        Uint::from_hex("3086d221a7d46bcde86c90e49284eb15"),
        Uint::from_hex("114ca50f7a8e2f3f657c1108d9d44cfd8"),
    ],
    b: [
        Uint::from_hex("e4437ed6010e88286f547fa90abfe4c3"),
        Uint::from_hex("3086d221a7d46bcde86c90e49284eb15"),
    ],
    ratios: [
        Uint::from_hex("3086d221a7d46bcde86c90e49284eb153daa8a1471e8ca7fe893209a45dbb031"),
        Uint::from_hex("e4437ed6010e88286f547fa90abfe4c4221208ac9df506c61571b4ae8ac47f71"),
    ],
    bits: 128,
};
