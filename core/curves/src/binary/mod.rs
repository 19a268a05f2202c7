//! The binary curves, in λ coordinates.

mod blinding;
mod equation;
mod methods;
mod public;
mod sums;

#[cfg(test)]
mod tests;

pub use methods::BinaryMethods;

use super::{Params, engine::Engine, fields::Fields, weierstrass::Weierstrass};
use crate::field::{Lanes, Serial, binary::BinaryField};
use crate::mul::{booth_table::Shape, tau::Tau};
use crate::point::Affine;
use equation::BinaryEquation;
use methods::Method;
use public::PublicBinary;

/// The tuned path of a curve over a field of odd degree, with n > 32 (128 if it is a Koblitz curve)
/// and cofactor 2, or 4 if a = 0. `seed` comes from the platform's CSPRNG.
pub fn curve<F: BinaryField + Serial, L: BinaryField + Lanes>(
    params: &Params,
    Fields { serial: f, lanes, kernels }: Fields<F, L>,
    seed: &[u8; 32],
) -> Weierstrass<BinaryMethods<F>, BinaryMethods<L>> {
    let bits = params.n.bits_vartime();
    let ladder = || Method::Ladder(f.integer(&f.sqrt(&f.element(&params.b))));
    let method = if params.a.bits_vartime() <= 1 && params.b.bits_vartime() == 1 {
        // By the count of products, sixteen multiples repay their cost from 400 digits on.
        Method::Frobenius(Tau::new(f.degree(), params.a.0[0]), if bits > 400 { 5 } else { 4 })
    } else {
        ladder()
    };
    // On K-163 the lanes multiply so fast that recoding four scalars outweighs what it saves.
    let lane_method = || if f.degree() == 163 { ladder() } else { method.clone() };
    let lanes = lanes.map(|lanes| BinaryMethods::new(lanes, params, lane_method(), seed));
    let equation = BinaryEquation::new(f.clone(), params);
    let serial = BinaryMethods::new(f, params, method, seed);
    let window = generator_window::<F::Element>(bits);
    let engine = Engine::new(params, window, Fields { serial, lanes, kernels });
    Weierstrass::new(engine, equation, PublicBinary::new())
}

/// The window of the generator's table. 6 is the fastest natively, and 7 in WebAssembly, where an
/// addition is dearer beside a scan. The largest curves take less, so that all their tables, the
/// lanes' copy of this one included, stay within a megabyte and build quickly.
fn generator_window<E>(bits: usize) -> usize {
    let mut shape = Shape { bits, window: if cfg!(target_arch = "wasm32") { 7 } else { 6 } };
    while shape.bytes::<Affine<E>>() > 300_000 {
        shape.window -= 1;
    }
    shape.window
}
