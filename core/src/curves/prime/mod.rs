//! The prime curves. They share all their code: a curve is a line in the table below.

mod multiplier;
mod tuned;

#[cfg(test)]
mod tests;

pub use tuned::{PrimeCurve, Tuning};

use super::{Params, Tuned, named};
use crate::field::arch::Kernels;
use crate::field::prime::reduction::Reduction;
use crate::field::prime::{Portable, Prime, PrimeField, Saturated, Unsaturated, Words};
use crate::field::{Lanes, Serial, Uint};
use crate::mul::glv::Endomorphism;
use alloc::boxed::Box;

/// What a tuned field is, whichever kernel it runs on.
pub trait TunedField: PrimeField<Element: Send + Sync> + Send + Sync + 'static {}
impl<F: PrimeField<Element: Send + Sync> + Send + Sync + 'static> TunedField for F {}

/// Code that is generic over a curve's tuned field.
pub trait FieldVisitor {
    /// What it makes.
    type Output;
    /// Runs it on `field`, whose kernel is called `kernel`.
    fn visit<F: TunedField + Serial>(self, field: F, kernel: &'static str) -> Self::Output;
}

/// Visits the best field of the prime `P`, which takes `WORDS` words or `LIMBS` limbs of 29 bits.
fn best_field<
    P: Prime,
    R: Reduction<WORDS>,
    const WORDS: usize,
    const LIMBS: usize,
    V: FieldVisitor,
>(
    kernels: Kernels,
    visitor: V,
) -> V::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = crate::field::arch::adx::Adx::new(kernels) {
        return visitor.visit(
            Saturated::<P, R, _, WORDS>::new(adx),
            crate::field::arch::adx::Adx::NAME,
        );
    }
    let _ = kernels;
    if const { cfg!(target_pointer_width = "64") } {
        visitor.visit(Saturated::<P, R, _, WORDS>::new(Portable), Portable::NAME)
    } else {
        visitor.visit(
            Unsaturated::<P, LIMBS>::FIELD,
            Unsaturated::<P, LIMBS>::NAME,
        )
    }
}

/// Makes the tuned path on the field that it visits, with lanes of `VECTORS` limbs if it may.
struct Open<P, const VECTORS: usize> {
    params: Params,
    tuning: Tuning,
    kernels: Kernels,
    prime: core::marker::PhantomData<P>,
}

impl<P: Prime, const VECTORS: usize> Open<P, VECTORS> {
    fn with<F: TunedField + Serial>(
        self,
        serial: (F, &'static str),
        lanes: Option<(impl TunedField + Lanes, &'static str)>,
    ) -> Tuned {
        Box::new(PrimeCurve::new(&self.params, self.tuning, serial, lanes))
    }
}

impl<P: Prime, const VECTORS: usize> FieldVisitor for Open<P, VECTORS> {
    type Output = Tuned;

    fn visit<F: TunedField + Serial>(self, field: F, kernel: &'static str) -> Tuned {
        // Valgrind cannot run AVX-512, so its build saves the time of compiling it.
        #[cfg(all(target_arch = "x86_64", not(feature = "valgrind")))]
        let lanes = crate::field::arch::ifma::Ifma::<P, VECTORS>::new(self.kernels)
            .map(|lanes| (lanes, "avx512-ifma"));
        #[cfg(not(all(target_arch = "x86_64", not(feature = "valgrind"))))]
        let (lanes, _) = (None::<(F, _)>, self.kernels);
        self.with((field, kernel), lanes)
    }
}

/// Declares, for each curve, a type for its prime, and the two functions that find it by name.
macro_rules! prime_curves {
    ($($feature:literal => $prime:ident($curve:ident), $reduction:ty, $window:expr, $endomorphism:expr;)*) => {
        /// Types that stand for the curves' primes.
        pub mod primes {
            $(
                #[doc = concat!("The prime of `", $feature, "`.")]
                #[cfg(any(feature = $feature, feature = "lab", test))]
                #[derive(Clone, Copy)]
                pub struct $prime;

                #[cfg(any(feature = $feature, feature = "lab", test))]
                impl super::Prime for $prime {
                    const HEX: &'static str = super::named::$curve.modulus;
                    const PAIRS: Option<crate::field::arch::pairs::Pairs> =
                        crate::field::arch::pairs::pairs_of!($feature, super::limbs::<Self>(29));
                }
            )*
        }

        /// Visits the tuned field of a prime curve, on the best of `kernels`.
        #[cfg(any(feature = "lab", test))]
        pub fn with_field<V: FieldVisitor>(curve: &named::Named, kernels: Kernels, visitor: V) -> Option<V::Output> {
            match curve.name {
                $($feature => Some(prime_curves!(@visit primes::$prime, $reduction, kernels, visitor)),)*
                _ => None,
            }
        }

        /// The tuned path of a prime curve that this build has.
        #[allow(unused_variables, reason = "a build may have no prime curve")]
        pub(super) fn open(index: usize, kernels: Kernels) -> Option<Tuned> {
            $(
                #[cfg(feature = $feature)]
                if index == const { named::$curve.index() } {
                    let open = Open::<primes::$prime, { limbs::<primes::$prime>(52) }> {
                        params: const { Params::of(&named::$curve) },
                        tuning: Tuning { window: $window, endomorphism: $endomorphism },
                        kernels,
                        prime: core::marker::PhantomData,
                    };
                    return Some(prime_curves!(@visit primes::$prime, $reduction, kernels, open));
                }
            )*
            None
        }
    };
    (@visit $prime:ty, $reduction:ty, $kernels:ident, $visitor:ident) => {{
        use crate::field::prime::reduction::*;
        best_field::<$prime, $reduction, { <$prime>::BITS.div_ceil(64) }, { limbs::<$prime>(29) }, _>($kernels, $visitor)
    }};
}

/// How many limbs of `width` bits the prime `P` takes.
pub const fn limbs<P: Prime>(width: usize) -> usize {
    crate::field::prime::digits::limbs_for(P::BITS, width)
}

/// Gueron and Krasnov's window of 7; in WebAssembly, which scans half as much at a time, 6.
const WIDE: usize = if cfg!(target_pointer_width = "64") {
    7
} else {
    6
};

prime_curves! {
    // Name => prime(parameters), reduction in 64-bit words, the generator's window, endomorphism.
    "secp160r1" => Secp160r1(SECP160R1), Montgomery<General>, 6, None;
    "p192" => P192(P192), Montgomery<Friendly>, 6, None;
    "p224" => P224(P224), Montgomery<General>, WIDE, None;
    "p256" => P256(P256), Montgomery<P256>, WIDE, None;
    "p384" => P384(P384), Montgomery<P384>, WIDE, None;
    "p521" => P521(P521), Mersenne, 6, None;
    "secp256k1" => Secp256k1(SECP256K1), Crandall, WIDE, Some(&SECP256K1_ENDOMORPHISM);
    "sm2" => Sm2(SM2), Montgomery<Friendly>, WIDE, None;
    "brainpoolP256r1" => BrainpoolP256r1(BRAINPOOL_P256R1), Montgomery<General>, WIDE, None;
    "brainpoolP384r1" => BrainpoolP384r1(BRAINPOOL_P384R1), Montgomery<General>, WIDE, None;
    "brainpoolP512r1" => BrainpoolP512r1(BRAINPOOL_P512R1), Montgomery<General>, 6, None;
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
