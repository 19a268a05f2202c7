//! The checks on a custom curve, against brute force.

use super::model::{Model, wide};
use crate::curves::Family::{Binary, Edwards, Prime};
use crate::curves::{Params, Xy, named};
use crate::field::Uint;
use crate::lab::define::Definition;
use crate::lab::draws::Draws;
use crate::lab::flaw::{Flaw, Refusal};

fn check(definition: Definition) -> Result<Params, Refusal> {
    definition.check(&Draws::new(b"")).map(|curve| curve.params)
}

fn given(params: &Params) -> Definition {
    let &Params { family, modulus, a, b, generator, n, h, .. } = params;
    Definition { family, modulus, a, b, generator: Some(generator), n: Some(n), h: Some(h) }
}

#[test]
fn named_curves_pass_with_their_own_cofactor_alone() {
    for curve in [&named::SECP160R1, &named::SECT239K1, &named::WTLS5, &named::CURVE25519] {
        assert_eq!(check(given(&curve.params)).as_ref(), Ok(&curve.params), "{}", curve.name);
        let wrong = Definition { h: Some(Uint::from_word(3)), ..given(&curve.params) };
        assert_eq!(check(wrong), Err(Refusal(Flaw::WrongCofactor, curve.params.h.0[0])));
    }
}

/// y² = x³ + 1 has p + 1 points if p is 2 modulo 3, and (0, 1) has order 3. So Hasse's bound admits
/// many cofactors.
#[test]
fn only_the_true_cofactor_passes() {
    let (p, generator) = (1_048_583, Some(Xy { x: Uint::ZERO, y: Uint::ONE }));
    for h in (p + 1) / 3 - 40..(p + 1) / 3 + 40 {
        let [n, cofactor] = [3, h].map(|number| Some(Uint::from_word(number)));
        let found = check(Definition {
            generator,
            n,
            h: cofactor,
            ..Model::new(Prime, p, 0, 1).equation()
        });
        assert_eq!(found.is_ok(), 3 * h == p + 1, "{h}");
    }
}

/// The last three are too large for their points to be counted one by one.
#[test]
fn what_is_left_out_is_found() {
    let primes = (0..11 * 11).map(|i| Model::new(Prime, 11, i / 11, i % 11));
    let binaries = (8..8 * 8).map(|i| Model::new(Binary, 0b1011, i % 8, i / 8));
    let twisted = (0..13 * 13).map(|i| Model::new(Edwards, 13, i / 13, i % 13));
    let larger = [
        Model::new(Prime, 2053, 0, 1),
        Model::new(Edwards, 2063, 4, 5),
        Model::new(Binary, 0x805, 1, 9),
    ];
    let mut sound = 0;
    for model in primes.chain(binaries).chain(twisted).chain(larger) {
        let found = match check(model.equation()) {
            Err(Refusal(Flaw::Singular | Flaw::SquareD | Flaw::NonSquareA, _)) => continue,
            found => found,
        };
        let count = model.points().len() as u64;
        let is_prime_factor = |&n: &u64| count.is_multiple_of(n) && (2..n).all(|d| n % d != 0);
        let wanted = model.definition((2..=count).rfind(is_prime_factor).unwrap());
        assert_eq!(found, check(wanted.clone()), "{model:?}");
        assert_eq!(found.ok().map(|params| params.h), wanted.h);
        sound += 1;
    }
    assert_eq!(sound, 110 + 56 + 36 + 3);
}

#[test]
fn any_point_of_a_small_curve_generates_and_a_wrong_order_is_put_right() {
    let model = Model::new(Prime, 23, 1, 1);
    for p in model.points().into_iter().skip(1) {
        let (order, generator) = (model.order(p), p.map(wide));
        let with = |n, h| check(Definition { generator, n, h, ..model.equation() });
        assert_eq!(with(None, None).unwrap().n, Uint::from_word(order));
        let three = Some(Uint::from_word(3));
        assert_eq!(with(three, None), Err(Refusal(Flaw::WrongOrder, order)));
        assert_eq!(with(None, three), Err(Refusal(Flaw::WrongCofactor, 28 / order)));
    }
}

#[test]
fn moduli_are_sieved_exactly() {
    for modulus in 4..600u64 {
        let with = |family| {
            let modulus = Uint::from_word(modulus);
            check(Definition { family, modulus, ..given(&named::P256.params) })
                .err()
                .map(|refusal| refusal.0)
        };
        let is_composite = (2..modulus).any(|factor| modulus.is_multiple_of(factor));
        assert_eq!(with(Prime) == Some(Flaw::CompositeModulus), is_composite, "{modulus}");

        let ring = Model::new(Binary, modulus, 0, 0);
        let is_reducible =
            (1..32.min(ring.size())).any(|a| (1..ring.size()).any(|b| ring.product(&[a, b]) == 0));
        assert_eq!(with(Binary) == Some(Flaw::Reducible), is_reducible, "{modulus:b}");
    }
}
