//! The prime curves of cofactor 1, in Jacobian coordinates.

mod methods;
mod public;

#[cfg(test)]
mod tests;

pub use methods::PrimeMethods;

use super::{Params, engine::Engine, fields::Fields, weierstrass::Weierstrass};
use crate::field::{Lanes, Serial, prime::PrimeField};
use crate::mul::glv::Endomorphism;
use public::PublicPrime;

/// The tuned path of a curve with cofactor 1 and n > 32. `window` is that of the generator's table.
pub fn curve<F: PrimeField + Serial, L: PrimeField + Lanes>(
    params: &Params,
    window: usize,
    endomorphism: Option<&'static Endomorphism>,
    Fields { serial, lanes, kernels }: Fields<F, L>,
) -> Weierstrass<PrimeMethods<F>, PrimeMethods<L>> {
    let public = PublicPrime::new(&serial, params);
    let serial = PrimeMethods::new(serial, params, endomorphism);
    let lanes = lanes.map(|lanes| PrimeMethods::new(lanes, params, endomorphism));
    Weierstrass::new(Engine::new(params, window, Fields { serial, lanes, kernels }), public)
}
