//! The tuned fields of the named curves, as kernels.

use super::kernel::{Binary, Kernel, Prime};
use crate::curves::prime::{TunedField, primes};
use crate::curves::{Family, binary, named, prime};
use crate::field::Serial;
use crate::field::prime::reduction::{Friendly, Montgomery, P256, Round};
use crate::field::prime::{Portable, Prime as Fixed, Saturated, Words};
use crate::lab::method::{FieldKernel, Method, Reduction};
use crate::wire;
use alloc::{boxed::Box, vec, vec::Vec};

/// A kernel, and the names that a backend reports for it.
type Named = (Box<dyn Kernel>, Vec<&'static str>);

struct Erase;

impl prime::FieldVisitor for Erase {
    type Output = Named;

    fn visit<F: TunedField + Serial>(self, field: F, kernel: &'static str) -> Named {
        (Box::new(Prime(field)), vec![kernel])
    }
}

impl binary::FieldVisitor for Erase {
    type Output = Named;

    fn visit<F: binary::TunedField + Serial>(
        self,
        field: F,
        kernels: &'static [&'static str],
    ) -> Named {
        (Box::new(Binary(field)), kernels.to_vec())
    }
}

/// The field of the curve at `index` in [`named::ALL`], on the kernels of the tuned path.
pub fn kernel(index: usize) -> Option<Named> {
    match named::ALL[index].family {
        Family::Binary => binary::with_field(named::ALL[index], Some(wire::kernels()), Erase),
        _ => prime::with_field(named::ALL[index], wire::kernels(), Erase),
    }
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

/// P-256's field in four words, with the one of Gueron and Krasnov's reductions that `method` asks
/// for. The tuned one multiplies with MULX, ADCX and ADOX where it may.
pub fn p256_variant(index: usize, method: &Method) -> Option<Named> {
    fn on<W: Words>(words: W, reduction: Reduction) -> Named {
        type Field<R, W> = Saturated<primes::P256, Montgomery<R>, W, 4>;
        let kernel: Box<dyn Kernel> = match reduction {
            Reduction::General => Box::new(Prime(Field::<General, W>::new(words))),
            Reduction::Friendly => Box::new(Prime(Field::<Friendly, W>::new(words))),
            _ => Box::new(Prime(Field::<P256, W>::new(words))),
        };
        (kernel, vec![W::NAME])
    }

    if index != const { named::P256.index() } {
        return None;
    }
    match method.field {
        #[cfg(target_arch = "x86_64")]
        FieldKernel::Tuned if wire::kernels().has(crate::field::arch::Kernel::Adx) => {
            Some(on(crate::field::arch::adx::Adx::new(wire::kernels())?, method.reduction))
        }
        FieldKernel::Tuned | FieldKernel::Portable => Some(on(Portable, method.reduction)),
        _ => None,
    }
}
