//! The checks on a custom curve, against brute force.

use super::model::Model;
use crate::curves::Family::{Binary, Edwards, Prime};
use crate::curves::{Params, named};
use crate::field::Uint;
use crate::lab::define::{Flaw, define};
use crate::lab::draws::Draws;

fn flaw(params: Params) -> Option<Flaw> {
    define(params, &Draws::new(b"")).err()
}

#[test]
fn named_curves_pass() {
    for curve in [&named::SECP160R1, &named::P224, &named::SECT239K1, &named::WTLS5] {
        assert_eq!(flaw(curve.params.clone()), None, "{}", curve.name);
    }
}

/// Their n is far below √q, so Hasse's bound admits many cofactors, and their fields are too large
/// for the points to be counted.
#[test]
fn only_the_true_cofactor_passes() {
    for model in [
        Model::new(Prime, 2053, 0, 1),
        Model::new(Edwards, 2063, 0, 5),
        Model::new(Binary, 0x805, 1, 9),
    ] {
        let params = model.params(model.least_order().unwrap());
        assert!(params.n.0[0] < 40, "{params:?}");
        for h in params.h.0[0].saturating_sub(70)..params.h.0[0] + 70 {
            let wanted = (h != params.h.0[0]).then_some(Flaw::WrongCofactor);
            assert_eq!(
                flaw(Params { h: Uint::from_word(h), ..params.clone() }),
                wanted,
                "{model:?}"
            );
        }
    }
}

#[test]
fn moduli_are_sieved_exactly() {
    for modulus in 4..600u64 {
        let with = |family| {
            let params = Params { family, modulus: Uint::from_word(modulus), ..named::P256.params };
            flaw(params)
        };
        let is_composite = (2..modulus).any(|factor| modulus.is_multiple_of(factor));
        assert_eq!(with(Prime) == Some(Flaw::CompositeModulus), is_composite, "{modulus}");

        let ring = Model::new(Binary, modulus, 0, 0);
        let is_reducible =
            (1..32.min(ring.size())).any(|a| (1..ring.size()).any(|b| ring.product(&[a, b]) == 0));
        assert_eq!(with(Binary) == Some(Flaw::Reducible), is_reducible, "{modulus:b}");
    }
}
