//! The tuned fields of the named curves, as kernels.

use super::kernel::{AnyField, Binary, Prime};
use crate::curves::fields::{FieldUser, Fields, Shared};
use crate::curves::{moduli, named};
use crate::field::prime::reduction::{Friendly, Montgomery, P256, Round};
use crate::field::prime::{Portable, Prime as Fixed, PrimeField, Saturated, Words};
use crate::field::{Lanes, Serial, binary::BinaryField};
use crate::protocol::{FieldKernel, Method, Reduction};
use crate::wire;
use alloc::{boxed::Box, vec::Vec};

/// A kernel, and the names that a backend reports for it.
type Named = (Box<dyn AnyField>, Vec<&'static str>);

/// Makes a kernel of a field.
pub struct Erase;

impl FieldUser for Erase {
    type Output = Named;
    /// The lab asks for one product at a time.
    const PAIRED_BITS: usize = usize::MAX;

    fn prime<F: PrimeField + Serial + Shared, L: Lanes>(self, fields: Fields<F, L>) -> Named {
        (Box::new(Prime(fields.serial)), fields.kernels[..1].to_vec())
    }

    fn binary<F: BinaryField + Serial + Shared, L: Lanes>(self, fields: Fields<F, L>) -> Named {
        let serial = fields.kernels.into_iter().filter(|name| !name.starts_with("avx2"));
        (Box::new(Binary(fields.serial)), serial.collect())
    }
}

/// The field of the curve with this number, on the kernels of the tuned path.
pub fn kernel(number: usize) -> Option<Named> {
    moduli::with_fields(number, wire::kernels(), Erase)
}

/// The general round of Montgomery's reduction, with −1/p hidden from the compiler. That is 1 for
/// P-256, so the tuned path's general round would turn into a friendly one.
#[derive(Clone, Copy)]
struct General;

impl Round<4> for General {
    #[inline(always)]
    fn round<P: Fixed>(w: impl Words, mut t: [u64; 4]) -> [u64; 4] {
        let m = t[0].wrapping_mul(crate::field::arch::opaque(P::NEG_INVERSE));
        let top = w.mul_add(&mut t, const { &P::P.low_words::<4>() }, m);
        [t[1], t[2], t[3], top]
    }
}

/// Gives `user` P-256's field in four words, with the one of Gueron and Krasnov's reductions that `method` asks
/// for. The tuned one multiplies with MULX, ADCX and ADOX where it may.
pub fn p256_variant<U: FieldUser>(index: usize, method: &Method, user: U) -> Option<U::Output> {
    fn on<W: Words, U: FieldUser>(words: W, reduction: Reduction, user: U) -> U::Output {
        type Field<R, W> = Saturated<moduli::P256, Montgomery<R>, W, 4>;
        let names = &[W::NAME];
        match reduction {
            Reduction::General => user.prime(Fields::alone(Field::<General, W>::new(words), names)),
            Reduction::Friendly => {
                user.prime(Fields::alone(Field::<Friendly, W>::new(words), names))
            }
            _ => user.prime(Fields::alone(Field::<P256, W>::new(words), names)),
        }
    }

    if index != named::P256.number {
        return None;
    }
    match method.field {
        #[cfg(target_arch = "x86_64")]
        FieldKernel::Tuned if wire::kernels().has(crate::field::arch::Extension::Adx) => {
            Some(on(crate::field::arch::adx::Adx::new(wire::kernels())?, method.reduction, user))
        }
        FieldKernel::Tuned | FieldKernel::Portable => Some(on(Portable, method.reduction, user)),
        _ => None,
    }
}
