//! Which of a modulus's fields runs on this CPU. This is the one place where kernels are chosen.

#![allow(
    clippy::collapsible_if,
    reason = "only a constant that stands alone spares compiling its block"
)]

use crate::field::arch::{self, Kernels};
use crate::field::binary::kernel::SerialKernel;
use crate::field::binary::{Binary, BinaryField, Polynomial};
use crate::field::prime::{Portable, Prime, PrimeField, Unsaturated, Words};
use crate::field::{Field, Lanes, Serial};
use alloc::vec::Vec;

/// Valgrind cannot run AVX-512, and macOS hides it from a thread that has not yet used it, so their
/// builds leave it out.
#[cfg(target_arch = "x86_64")]
const AVX512: bool = arch::avx512::IS_TWIN || !cfg!(any(feature = "valgrind", target_os = "macos"));

/// A field that threads may share, as every tuned one is.
pub trait Shared: Field<Element: Send + Sync> + Copy + Send + Sync + 'static {}
impl<F: Field<Element: Send + Sync> + Copy + Send + Sync + 'static> Shared for F {}

/// One field, as the CPU runs it for a single operation and for a batch.
pub struct Fields<F, L> {
    /// For one element at a time.
    pub serial: F,
    /// For several side by side, if the CPU can.
    pub lanes: Option<L>,
    /// The names of their kernels.
    pub kernels: Vec<&'static str>,
}

impl<F> Fields<F, F> {
    /// A field with no lanes.
    pub fn alone(serial: F, kernels: &[&'static str]) -> Self {
        Self { serial, lanes: None, kernels: kernels.to_vec() }
    }

    /// The same with these lanes, if there are any, and the name of their kernel.
    pub fn with<L>(mut self, (lanes, name): (Option<L>, &'static str)) -> Fields<F, L> {
        self.kernels.extend(lanes.as_ref().map(|_| name));
        Fields { serial: self.serial, lanes, kernels: self.kernels }
    }
}

/// Code that is generic over a curve's fields.
pub trait FieldUser: Sized {
    /// What it makes.
    type Output;
    /// Whether it wants a prime field in 29-bit limbs, and not in 64-bit words.
    const NARROW: bool = !cfg!(target_pointer_width = "64");
    /// From this length on, a formula's products are quicker side by side in IFMA than in turn in MULX.
    const PAIRED_BITS: usize = 384;

    /// Runs it on a prime field.
    fn prime<F, L>(self, fields: Fields<F, L>) -> Self::Output
    where
        F: PrimeField + Serial + Shared,
        L: PrimeField + Lanes + Shared;

    /// Runs it on a binary field.
    fn binary<F, L>(self, fields: Fields<F, L>) -> Self::Output
    where
        F: BinaryField + Serial + Shared,
        L: BinaryField + Lanes + Shared;
}

/// A prime, with the reduction that suits its shape.
pub trait InWords: Prime {
    /// Whether its shape makes that field as quick as IFMA's pairs, in spite of its length.
    const RIVALS_PAIRS: bool;

    /// Its field in 64-bit words.
    fn in_words(words: impl Words) -> impl PrimeField + Serial + Shared;
}

/// Whether single operations modulo `P` run in IFMA's pairs, where the CPU has them.
#[cfg(target_arch = "x86_64")]
const fn is_paired<P: InWords, U: FieldUser>() -> bool {
    AVX512 && P::BITS >= U::PAIRED_BITS && !P::RIVALS_PAIRS
}

/// Gives `user` the fields of the prime `P`, which has `N` limbs of 29 bits, `H` pairs of those, and
/// `W` limbs of 52 bits.
pub fn prime<P: InWords, const N: usize, const H: usize, const W: usize, U: FieldUser>(
    kernels: Kernels,
    user: U,
) -> U::Output {
    if const { U::NARROW } {
        let name = if P::PAIRS.is_some() { "simd128" } else { Portable::NAME };
        user.prime(Fields::alone(Unsaturated::<P, N>::FIELD, &[name]))
    } else {
        #[cfg(target_arch = "x86_64")]
        if let Some(adx) = arch::adx::Adx::new(kernels) {
            use arch::{avx2::Fourfold, ifma::Eightfold, ifma::Paired};
            let alone = Fields::alone(P::in_words(adx), &[arch::adx::Adx::NAME]);
            let eight = || (Eightfold::<P, W>::new(kernels), "avx512-ifma");
            // The last choice takes a CPU with no lanes too, which so needs no code of its own.
            if const { is_paired::<P, U>() } {
                if let Some(paired) = Paired::<P, W>::new(kernels) {
                    return user.prime(Fields::alone(paired, &["avx512-ifma-pairs"]).with(eight()));
                }
            } else if const { AVX512 } {
                if const { !Fourfold::<P, N, H>::PAYS } || eight().0.is_some() {
                    return user.prime(alone.with(eight()));
                }
            }
            if const { Fourfold::<P, N, H>::PAYS } {
                return user.prime(alone.with((Fourfold::<P, N, H>::new(kernels), "avx2")));
            } else if const { !AVX512 || is_paired::<P, U>() } {
                return user.prime(alone);
            }
        }
        let _ = kernels;
        user.prime(Fields::alone(P::in_words(Portable), &[Portable::NAME]))
    }
}

/// Gives `user` the fields of the polynomial `P`, which takes `H` vectors of 128 bits.
/// WebAssembly has no choice to make: it takes the SIMD128 kernels if the build has them.
pub fn binary<P: Polynomial, const H: usize, U: FieldUser>(kernels: Kernels, user: U) -> U::Output {
    #[cfg(target_arch = "x86_64")]
    {
        if const { AVX512 } {
            if let Some(paired) = arch::clmul::Paired::new(kernels) {
                return user.binary(Fields {
                    serial: Binary::<P, _, H>::new(paired),
                    lanes: Some(Binary::<P, _, H>::new(paired.quad())),
                    kernels: arch::clmul::Paired::NAMES.to_vec(),
                });
            }
        }
        if let Some(pclmul) = arch::clmul::Pclmul::new(kernels) {
            let alone = Fields::alone(Binary::<P, _, H>::new(pclmul), arch::clmul::Pclmul::NAMES);
            // Hardly any Mac has VPCLMULQDQ.
            return if const { cfg!(target_os = "macos") } {
                user.binary(alone)
            } else {
                let lanes = arch::clmul::Twofold::new(kernels).map(Binary::<P, _, H>::new);
                user.binary(alone.with((lanes, "avx2-vpclmulqdq")))
            };
        }
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(pmull) = arch::pmull::Pmull::new(kernels) {
        return on_kernel::<P, H, _, U>(pmull, user);
    }
    #[cfg(simd128_kernels)]
    let (fallback, _) = (arch::swizzle::Swizzle, kernels);
    #[cfg(not(simd128_kernels))]
    let (fallback, _): (_, arch::Kernels) = (crate::field::binary::Portable, kernels);
    on_kernel::<P, H, _, U>(fallback, user)
}

fn on_kernel<P: Polynomial, const H: usize, K: SerialKernel, U: FieldUser>(
    kernel: K,
    user: U,
) -> U::Output {
    user.binary(Fields::alone(Binary::<P, K, H>::new(kernel), K::NAMES))
}
