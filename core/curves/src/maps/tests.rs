//! The inputs at which a map divides by zero, which no message is known to hash to.

use super::Mapping;
use crate::curves::named::*;
use crate::field::{Uint, arch::Kernels};
use crate::testing::{big, uint};

/// A field element, and the first bytes of the compressed point that @noble/curves maps it to.
#[rustfmt::skip]
const EXCEPTIONAL: &[(&Named, &str, &str)] = &[
    (&P256, "0", "02a528bd8696bdaf996c65b982d94959"),
    (&P256, "6a2ad82cb63723a45240b38f44a655548d3eb001452a9dd42eb847959c613926", "02a528bd8696bdaf996c65b982d94959"),
    (&P384, "0", "02533324e11b9e311baee780268d718f"),
    (&P384, "43910f0ddc8eadb7b4295c0135a783fd1ff7684afc8b9c4b42a09950f7bba0102fabd2d478abf52cc1bd93b3bf232de4", "02533324e11b9e311baee780268d718f"),
    (&P521, "0", "0200b1771a8f72cbd7b782a18cd822b9"),
    (&P521, "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff", "0300b1771a8f72cbd7b782a18cd822b9"),
    (&SECP256K1, "0", "03bf6ce2abc92f03c7abfb18752134ac"),
    (&SECP256K1, "331716177ec001cf0b2a4b9bf5c63274440235ba3dc0af713237ec866179d785", "02bf6ce2abc92f03c7abfb18752134ac"),
    (&CURVE25519, "0", "01000000000000000000000000000000"),
    (&CURVE448, "0", "01000000000000000000000000000000"),
    (&CURVE448, "1", "01000000000000000000000000000000"),
    (&RISTRETTO255, "0", "00000000000000000000000000000000"),
    (&RISTRETTO255, "5b35558f47beb977534549973eb6e15cdbca92d0eea6daa75302acb4a5c1ba8", "00000000000000000000000000000000"),
    (&RISTRETTO255, "7f3b45b75f5372a69a3ca4fe26b5549dbcf306dfae9283fa09c5381b3a95daad", "00000000000000000000000000000000"),
];

#[test]
fn exceptional_inputs_give_the_standard_points() {
    for (named, element, expected) in EXCEPTIONAL {
        // A build may lack the curve.
        let Some(group) = crate::open(named.number, Kernels::detect(), None) else { continue };
        let (suite, element) = (group.suite().unwrap(), Uint::from_hex(element));
        // The same element once more, unreduced.
        for value in [element, uint(&(big(&element) + big(&named.params.modulus)))] {
            let mut uniform = value.to_le_bytes().to_vec();
            uniform.resize(suite.length, 0);
            match suite.mapping {
                Mapping::Ristretto if value.bits_vartime() > 255 => continue,
                Mapping::Ristretto => {}
                _ => uniform.reverse(),
            }
            let (point, mut bytes) = (group.map(&uniform), Vec::new());
            group.encode(&point, true, &mut bytes);
            let hex: String = bytes[..16].iter().map(|byte| format!("{byte:02x}")).collect();
            assert_eq!(hex, *expected, "{}", named.name);
            assert!(group.decode(&bytes).is_ok());
        }
    }
}

/// The two points of a hash are added by the complete formula.
#[test]
fn the_two_points_may_be_equal_or_opposite() {
    for named in [&P256, &P384, &P521, &SECP256K1] {
        let Some(group) = crate::open(named.number, Kernels::detect(), None) else { continue };
        let [u, opposite] =
            [Uint::from_word(5), named.params.negate(&Uint::from_word(5))].map(|u| {
                let mut bytes = u.to_le_bytes().to_vec();
                bytes.resize(group.suite().unwrap().length, 0);
                Vec::from_iter(bytes.into_iter().rev())
            });
        let twice = group.add(&[group.map(&u); 2]);
        assert_eq!(group.map(&u.repeat(2)).declassify(), twice.declassify());
        assert!(group.map(&[u, opposite].concat()).is_identity().declassify());
    }
}
