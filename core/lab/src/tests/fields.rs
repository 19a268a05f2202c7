//! The kernels at full size: against each other, and under the debug checks of their limb bounds.

use super::{method, on_context, systems};
use crate::curves::named;
use crate::field::Uint;
use crate::lab::curve::Curve;
use crate::lab::field::{Ground, Ring};
use crate::lab::mul::Walk;
use crate::protocol::{Coordinates, FieldKernel, Method, Multiplier, Squaring};
use crate::testing::{Seeded, big, uint};

/// a·b modulo a polynomial, a bit at a time.
fn shift_and_add(a: &Uint, b: &Uint, modulus: &Uint) -> Uint {
    let (a, b, modulus) = (big(a), big(b), big(modulus));
    uint(&(0..b.bits()).rev().fold(0u8.into(), |sum: num_bigint::BigUint, bit| {
        let shifted = sum << 1u8;
        let reduced = (&shifted ^ &modulus).min(shifted);
        if b.bit(bit) { reduced ^ &a } else { reduced }
    }))
}

#[test]
fn polynomials_of_any_degree_and_weight() {
    let mut seeded = Seeded(5);
    let mut moduli = Vec::from([named::K163.params.modulus, named::WTLS5.params.modulus]);
    for degree in [2, 8, 63, 64, 65, 128, 163, 185, 186, 192, 313, 314, 442, 571, 576] {
        for weight in [7.min(degree), degree / 2, degree] {
            let mut modulus = seeded.runs(weight);
            modulus.insert(0, 1);
            modulus.insert(degree, 1);
            moduli.push(modulus);
        }
    }
    for modulus in moduli {
        let ground = Ground::Binary(Ring::new(&modulus));
        let values = seeded.below(&ground.size(), 4);
        for (field, squaring, width) in [
            (FieldKernel::Portable, Squaring::Dedicated, 4),
            (FieldKernel::LookupTable, Squaring::EvenOdd, 4),
            (FieldKernel::Pipelined, Squaring::Dedicated, 6),
            (FieldKernel::Pipelined, Squaring::EvenOdd, 8),
        ] {
            let chosen = Method { field, squaring, ..method(Coordinates::Affine, Multiplier::Naf) };
            let (kernel, _) = ground.kernel(None, &chosen).unwrap();
            kernel.keep_table(&kernel.element(&values[3]), width);
            for (a, b) in values.iter().zip(values.iter().cycle().skip(4)) {
                let (x, y) = (kernel.element(a), kernel.element(b));
                assert_eq!(kernel.mul(&x, &y).0, shift_and_add(a, b, &modulus));
                assert_eq!(kernel.square(&x).0, shift_and_add(a, a, &modulus));
                let inverse = kernel.invert(&x);
                assert!(kernel.is_zero(&inverse) || kernel.mul(&inverse, &x).0 == Uint::ONE);
            }
        }
    }
}

#[test]
fn every_system_agrees_on_every_tuned_field() {
    let mut seeded = Seeded(6);
    for (index, named) in
        named::ALL.into_iter().chain([&named::CURVE25519, &named::CURVE448]).enumerate()
    {
        let (curve, k) = (Curve::new(named.params.clone(), Some(index)), seeded.uniform(40));
        let mut products = Vec::new();
        let portable = Method { field: FieldKernel::Portable, ..systems(Multiplier::Naf)[0] };
        let multipliers =
            [Multiplier::Wnaf, Multiplier::Ternary, Multiplier::Ladder, Multiplier::Glv];
        for method in multipliers.into_iter().flat_map(systems).chain([portable]) {
            on_context(&curve, method, |context| {
                let generator = context.law.read(&curve.params.generator);
                products.push(context.law.write(&Walk::new(context).sum(&[(generator, k)])));
            });
        }
        assert!(products.len() >= 12 && products[0].is_some());
        assert!(products.iter().all(|product| *product == products[0]), "{}", named.name);
    }
}
