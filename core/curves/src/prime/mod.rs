//! The prime curves of cofactor 1, in Jacobian coordinates.

mod equation;
mod methods;
mod public;

#[cfg(test)]
mod tests;

pub use methods::PrimeMethods;

use super::{Params, engine::Engine, fields::Fields, weierstrass::Weierstrass};
use crate::field::{Lanes, Serial, prime::PrimeField};
use crate::mul::glv::Endomorphism;
use equation::PrimeEquation;
use public::PublicPrime;

/// The tuned path of a curve with cofactor 1 and n > 32. `window` is that of the generator's table.
pub fn curve<F: PrimeField + Serial, L: PrimeField + Lanes>(
    params: &Params,
    window: usize,
    endomorphism: Option<&'static Endomorphism>,
    Fields { serial, lanes, kernels }: Fields<F, L>,
) -> Weierstrass<PrimeMethods<F>, PrimeMethods<L>> {
    let equation = PrimeEquation::new(serial.clone(), params);
    let serial = PrimeMethods::new(serial, params, endomorphism);
    let lanes = lanes.map(|lanes| PrimeMethods::new(lanes, params, endomorphism));
    let engine = Engine::new(params, window, Fields { serial, lanes, kernels });
    Weierstrass::new(engine, equation, PublicPrime::new(params))
}
