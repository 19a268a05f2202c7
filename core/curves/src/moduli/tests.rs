//! The fields of the named curves, on each kernel.

use crate::field::arch::{Extension, Kernels};
use crate::field::binary::BinaryField;
use crate::field::binary::laws::{Model, check};
use crate::field::{Lanes, Serial};
use crate::fields::{FieldUser, Fields};
use crate::{moduli, named};

impl FieldUser for Model {
    type Output = Vec<&'static str>;

    fn prime<F, L>(self, _: Fields<F, L>) -> Self::Output {
        unreachable!()
    }

    fn binary<F: BinaryField + Serial, L: BinaryField + Lanes>(
        self,
        fields: Fields<F, L>,
    ) -> Self::Output {
        check(&fields.serial, self);
        if let Some(lanes) = fields.lanes {
            check(&lanes, self);
        }
        fields.kernels
    }
}

#[test]
fn every_kernel_agrees_with_the_model() {
    for curve in [
        named::K163,
        named::WTLS5,
        named::K233,
        named::SECT239K1,
        named::K283,
        named::K409,
        named::K571,
    ] {
        for kernels in Kernels::each() {
            let model = Model(curve.params.modulus);
            let Some(names) = moduli::with_fields(curve.number, kernels, model) else { continue };
            assert_eq!(names.contains(&"pclmulqdq"), kernels.has(Extension::Pclmul));
            assert_eq!(names.contains(&"pmull"), kernels.has(Extension::Pmull));
        }
    }
}

#[test]
fn kernels_equal_their_twins_at_the_bounds_of_limbs() {
    use crate::field::prime::twin::compare;
    use moduli::*;
    compare::<P224, 8>();
    compare::<Curve25519, 9>();
    compare::<P256, 9>();
    compare::<Secp256k1, 9>();
    compare::<P384, 14>();
    compare::<Curve448, 16>();
    compare::<BrainpoolP512r1, 18>();
    compare::<P521, 19>();
}
