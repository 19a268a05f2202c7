//! The fields that each prime has, and which of them runs on this CPU.

use super::{PrimeCurve, Tuning};
use crate::curves::{Params, Tuned};
use crate::field::Serial;
use crate::field::arch::Kernels;
#[cfg(target_arch = "x86_64")]
use crate::field::arch::adx::Adx;
use crate::field::prime::{Portable, Prime, PrimeField, Words};
use alloc::boxed::Box;
use core::marker::PhantomData;

/// What a tuned field is, whichever kernel it runs on.
pub trait TunedField: PrimeField<Element: Send + Sync> + Send + Sync + 'static {}
impl<F: PrimeField<Element: Send + Sync> + Send + Sync + 'static> TunedField for F {}

/// A prime, with its field in each representation.
pub trait Fields: Prime {
    /// In 64-bit words.
    fn saturated(words: impl Words) -> impl TunedField + Serial;
    /// In 29-bit limbs.
    fn unsaturated() -> impl TunedField + Serial;
    /// In 52-bit limbs, two products at a time, if `kernels` allow it.
    #[cfg(target_arch = "x86_64")]
    fn paired(kernels: Kernels) -> Option<impl TunedField + Serial>;
    /// In 52-bit limbs and eight lanes, if `kernels` allow it.
    #[cfg(target_arch = "x86_64")]
    fn eightfold(kernels: Kernels) -> Option<impl TunedField + crate::field::Lanes>;
}

/// Makes the type `$prime` stand for the prime of `$curve`, and works out the sizes of its fields.
#[allow(unused_macros, reason = "a build may have no prime curve")]
macro_rules! declare {
    ($name:literal, $prime:ident, $curve:expr, $reduction:ty) => {
        const _: () = {
            use $crate::curves::prime::{Fields, TunedField};
            use $crate::field::prime::digits::{LIMB_BITS, limbs_for};
            use $crate::field::prime::{Prime, Saturated, Unsaturated, Words};
            use $crate::field::{Serial, arch};

            const BITS: usize = <$prime>::BITS;

            impl Prime for $prime {
                const HEX: &'static str = $curve.modulus;
                const PAIRS: Option<arch::pairs::Pairs> =
                    arch::pairs::pairs_of!($name, limbs_for(BITS, LIMB_BITS));
            }

            impl Fields for $prime {
                fn saturated(words: impl Words) -> impl TunedField + Serial {
                    use $crate::field::prime::reduction::*;
                    Saturated::<Self, $reduction, _, { BITS.div_ceil(64) }>::new(words)
                }

                fn unsaturated() -> impl TunedField + Serial {
                    Unsaturated::<Self, { limbs_for(BITS, LIMB_BITS) }>::FIELD
                }

                #[cfg(target_arch = "x86_64")]
                fn paired(kernels: arch::Kernels) -> Option<impl TunedField + Serial> {
                    arch::ifma::Paired::<Self, { limbs_for(BITS, arch::ifma::LIMB_BITS) }>::new(
                        kernels,
                    )
                }

                #[cfg(target_arch = "x86_64")]
                fn eightfold(
                    kernels: arch::Kernels,
                ) -> Option<impl TunedField + $crate::field::Lanes> {
                    arch::ifma::Eightfold::<Self, { limbs_for(BITS, arch::ifma::LIMB_BITS) }>::new(
                        kernels,
                    )
                }
            }
        };
    };
}
#[allow(unused_imports, reason = "a build may have no prime curve")]
pub(super) use declare;

/// Code that is generic over a curve's tuned field.
pub trait FieldVisitor {
    /// What it makes.
    type Output;
    /// Runs it on `field`, whose kernel is called `kernel`.
    fn visit<F: TunedField + Serial>(self, field: F, kernel: &'static str) -> Self::Output;
}

/// Visits the field of `P` that is quickest for one product at a time.
pub fn visit_best<P: Fields, V: FieldVisitor>(kernels: Kernels, visitor: V) -> V::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = Adx::new(kernels) {
        return visitor.visit(P::saturated(adx), Adx::NAME);
    }
    let _ = kernels;
    if const { cfg!(target_pointer_width = "64") } {
        visitor.visit(P::saturated(Portable), Portable::NAME)
    } else {
        visitor.visit(P::unsaturated(), if P::PAIRS.is_some() { "simd128" } else { Portable::NAME })
    }
}

/// The tuned path of the curve `params` over the prime `P`.
#[allow(dead_code, reason = "a build may have no prime curve")]
pub fn open<P: Fields>(params: &Params, tuning: Tuning, kernels: Kernels) -> Tuned {
    let open = Open { params, tuning, kernels, prime: PhantomData::<P> };
    #[cfg(all(target_arch = "x86_64", not(feature = "valgrind")))]
    if const { P::BITS >= PAIRED_BITS }
        && let Some(paired) = P::paired(kernels)
    {
        return open.visit(paired, "avx512-ifma-pairs");
    }
    visit_best::<P, _>(kernels, open)
}

/// From this length on, a formula's products are quicker side by side in IFMA than in turn in MULX.
#[cfg(all(target_arch = "x86_64", not(feature = "valgrind")))]
const PAIRED_BITS: usize = 384;

/// Makes the tuned path on the field that it visits, with lanes for batches where there are any.
struct Open<'a, P> {
    params: &'a Params,
    tuning: Tuning,
    kernels: Kernels,
    prime: PhantomData<P>,
}

impl<P: Fields> FieldVisitor for Open<'_, P> {
    type Output = Tuned;

    fn visit<F: TunedField + Serial>(self, field: F, kernel: &'static str) -> Tuned {
        // Valgrind cannot run AVX-512, so its build saves the time of compiling it.
        #[cfg(all(target_arch = "x86_64", not(feature = "valgrind")))]
        let lanes = P::eightfold(self.kernels).map(|lanes| (lanes, "avx512-ifma"));
        #[cfg(not(all(target_arch = "x86_64", not(feature = "valgrind"))))]
        let (lanes, _) = (None::<(F, _)>, self.kernels);
        Box::new(PrimeCurve::new(self.params, self.tuning, (field, kernel), lanes))
    }
}
