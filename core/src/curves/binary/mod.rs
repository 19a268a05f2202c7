//! The binary curves. They share all their code: a field and its curves are a line in the table below.

mod blinding;
mod keys;
mod multiplier;
mod sums;
mod tuned;

#[cfg(test)]
mod tests;

pub use tuned::BinaryCurve;

use super::{Params, Tuned, named};
use crate::field::arch::{self, Kernels};
use crate::field::binary::kernel::SerialKernel;
use crate::field::binary::{Binary, BinaryField, Maps, Polynomial, Portable};
use crate::field::{Lanes, Serial, Uint};
use alloc::boxed::Box;

/// What a tuned field is, whichever kernel it runs on.
pub trait TunedField: BinaryField<Element: Send + Sync> + Copy + Send + Sync + 'static {}
impl<F: BinaryField<Element: Send + Sync> + Copy + Send + Sync + 'static> TunedField for F {}

/// Code that is generic over a curve's tuned field.
pub trait FieldVisitor: Sized {
    /// What it makes.
    type Output;

    /// Runs it on `field`, whose kernel has these names.
    fn visit<F: TunedField + Serial>(
        self,
        field: F,
        kernels: &'static [&'static str],
    ) -> Self::Output;

    /// The same, where the CPU also has the field in `lanes`.
    fn visit_with_lanes<F: TunedField + Serial, L: TunedField + Lanes>(
        self,
        field: F,
        kernels: &'static [&'static str],
        _lanes: L,
    ) -> Self::Output {
        self.visit(field, kernels)
    }
}

fn visit_kernel<P: Polynomial, const H: usize, K: SerialKernel, V: FieldVisitor>(
    kernel: K,
    visitor: V,
) -> V::Output {
    visitor.visit(Binary::<P, K, H>::new(kernel), K::NAMES)
}

/// Visits the field of the polynomial `P`, which takes `H` vectors, on the best of `kernels`.
/// WebAssembly has no choice to make: it takes the SIMD128 kernels if the build has them.
pub fn best_field<P: Polynomial, const H: usize, V: FieldVisitor>(
    kernels: Kernels,
    visitor: V,
) -> V::Output {
    // Valgrind cannot run AVX-512, so its build saves the time of compiling it.
    #[cfg(all(target_arch = "x86_64", not(feature = "valgrind")))]
    if let Some(paired) = arch::clmul::Paired::new(kernels) {
        let (field, lanes) =
            (Binary::<P, _, H>::new(paired), Binary::<P, _, H>::new(paired.quad()));
        return visitor.visit_with_lanes(field, arch::clmul::Paired::NAMES, lanes);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(pclmul) = arch::clmul::Pclmul::new(kernels) {
        return visit_kernel::<P, H, _, V>(pclmul, visitor);
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(pmull) = arch::pmull::Pmull::new(kernels) {
        return visit_kernel::<P, H, _, V>(pmull, visitor);
    }
    #[cfg(simd128_kernels)]
    let (fallback, _) = (arch::swizzle::Swizzle, kernels);
    #[cfg(not(simd128_kernels))]
    let (fallback, _) = (Portable, kernels);
    visit_kernel::<P, H, _, V>(fallback, visitor)
}

/// Makes the tuned path on the field that it visits.
struct Open<'a> {
    params: Params,
    seed: &'a [u8; 32],
}

impl FieldVisitor for Open<'_> {
    type Output = Tuned;

    fn visit<F: TunedField + Serial>(self, field: F, kernels: &'static [&'static str]) -> Tuned {
        Box::new(BinaryCurve::<F, F>::new(&self.params, field, None, kernels, self.seed))
    }

    fn visit_with_lanes<F: TunedField + Serial, L: TunedField + Lanes>(
        self,
        field: F,
        kernels: &'static [&'static str],
        lanes: L,
    ) -> Tuned {
        Box::new(BinaryCurve::new(&self.params, field, Some(lanes), kernels, self.seed))
    }
}

/// Declares a type for each field's polynomial, and the functions that find it by a curve's name.
macro_rules! binary_fields {
    ($($polynomial:ident: $($feature:literal => $curve:ident),+;)*) => {
        $(
            #[doc = concat!("The polynomial of", $(" `", $feature, "`"),+, ".")]
            #[derive(Clone, Copy)]
            pub struct $polynomial;

            impl Polynomial for $polynomial {
                const MODULUS: Uint = Uint::from_hex([$(named::$curve.modulus),+][0]);

                #[inline]
                fn maps() -> &'static Maps {
                    static MAPS: Maps = Maps::new();
                    &MAPS
                }
            }
        )*

        /// Visits the field of a binary curve on the best of `kernels`, or, given none, on the
        /// portable twin even in WebAssembly.
        pub fn with_field<V: FieldVisitor>(curve: &named::Named, kernels: Option<Kernels>, visitor: V) -> Option<V::Output> {
            match curve.name {
                $($($feature)|+ => {
                    const H: usize = $polynomial::WORDS.div_ceil(2);
                    Some(match kernels {
                        Some(kernels) => best_field::<$polynomial, H, V>(kernels, visitor),
                        None => visit_kernel::<$polynomial, H, _, V>(Portable, visitor),
                    })
                })*
                _ => None,
            }
        }

        /// The tuned path of a binary curve that this build has.
        pub(super) fn open(index: usize, kernels: Kernels, seed: &[u8; 32]) -> Option<Tuned> {
            $($(
                if const { cfg!(feature = $feature) } && index == const { named::$curve.index() } {
                    let open = Open { params: const { Params::of(&named::$curve) }, seed };
                    return Some(best_field::<$polynomial, { $polynomial::WORDS.div_ceil(2) }, _>(kernels, open));
                }
            )+)*
            None
        }
    };
}

binary_fields! {
    Gf163: "k163" => K163, "b163" => B163;
    Wtls5: "wtls5" => WTLS5;
    Gf233: "k233" => K233, "b233" => B233;
    Gf239: "sect239k1" => SECT239K1;
    Gf283: "k283" => K283, "b283" => B283;
    Gf409: "k409" => K409, "b409" => B409;
    Gf571: "k571" => K571, "b571" => B571;
}
