//! Recognises a named curve in explicit parameters (SEC 1, C.2), which are public.
//!
//! Everything is compared. A reader that skips the generator lets a forger pick one for which it
//! knows the secret of someone else's public key.

use super::asn1::{Value::*, fields, whole_bytes};
use super::fault::{Fault, Result};
use super::oid;
use crate::curves::{Family, Params, named};
use crate::field::Uint;

/// The seeds of the curves whose standards give one.
const SEEDS: [(&str, &str); 12] = [
    ("secp160r1", "1053cde42c14d696e67687561517533bf3f83345"),
    ("p192", "3045ae6fc8422f64ed579528d38120eae12196d5"),
    ("p224", "bd71344799d5c7fcdc45b59fa3b9ab8f6a948bc5"),
    ("p256", "c49d360886e704936a6678e1139d26b7819f7e90"),
    ("p384", "a335926aa319a27a1d00896a6773a4827acdac73"),
    ("p521", "d09e8800291cb85396cc6717393284aaa0da64ba"),
    ("b163", "85e25bfe5c86226cdb12016f7553f9d0e693a268"),
    ("b233", "74d59ff07f6b413d0ea14b344b20a2db049b50c3"),
    ("b283", "77e2b07370eb0f832a6dd5b62dfc88cd06bb84be"),
    ("b409", "4099b5a457f9d69f79213d094c4bcd4d4262210b"),
    ("b571", "2aa058f73a0e33ab486b0f610410c53a7f132310"),
    ("wtls5", "d2c0fb15760860def1eef4d696e6768756151754"),
];
const SEED_LENGTH: usize = 20;

/// The binary curves whose compressed generator starts with 2, as SEC 2 prints it; the others'
/// start with 3. The bit is the lowest of y/x, and this service has no field to divide in.
const EVEN_BINARY_GENERATORS: [&str; 3] = ["k233", "k283", "k571"];

/// The export name of the curve that the contents of a `SpecifiedECDomain` describe.
pub fn identify(domain: &[u8]) -> Result<&'static str> {
    let domain = fields(domain)?;
    let [
        Integer(version),
        Sequence(field),
        Sequence(curve),
        Octets(generator),
        Integer(n),
        ref rest @ ..,
    ] = domain[..]
    else {
        return Err(Fault::Malformed);
    };
    let h = match (version, rest) {
        ([1], []) => None,
        ([1], [Integer(h)]) => Some(natural(h)?),
        _ => return Err(Fault::UnknownParameters),
    };
    let (a, b, seed) = match fields(curve)?[..] {
        [Octets(a), Octets(b)] => (a, b, None),
        [Octets(a), Octets(b), Bits(seed)] => (a, b, Some(whole_bytes(seed)?)),
        _ => return Err(Fault::Malformed),
    };
    let given = (field_of(field)?, unsigned(a)?, unsigned(b)?, natural(n)?);
    let equal = named::ALL.into_iter().find(|curve| {
        let params = Params::of(curve);
        given == ((params.family, params.modulus), params.a, params.b, params.n)
            && h.is_none_or(|h| h == params.h)
            && seed.is_none_or(|seed| is_seed(seed, curve.name))
            && is_generator(generator, &params, curve.name)
    });
    Ok(equal.ok_or(Fault::UnknownParameters)?.name)
}

/// The family and the modulus that the contents of a `FieldID` give.
fn field_of(field: &[u8]) -> Result<(Family, Uint)> {
    match fields(field)?[..] {
        [Id(oid::PRIME_FIELD), Integer(p)] => Ok((Family::Prime, natural(p)?)),
        [Id(oid::BINARY_FIELD), Sequence(basis)] => Ok((Family::Binary, polynomial_of(basis)?)),
        _ => Err(Fault::UnknownParameters),
    }
}

fn polynomial_of(basis: &[u8]) -> Result<Uint> {
    match fields(basis)?[..] {
        [Integer(m), Id(oid::TRINOMIAL_BASIS), Integer(k)] => polynomial(&[k, m]),
        [Integer(m), Id(oid::PENTANOMIAL_BASIS), Sequence(ks)] => match fields(ks)?[..] {
            [Integer(k1), Integer(k2), Integer(k3)] => polynomial(&[k1, k2, k3, m]),
            _ => Err(Fault::Malformed),
        },
        _ => Err(Fault::UnknownParameters),
    }
}

/// 1, plus z to each of the `exponents`, which must rise.
fn polynomial(exponents: &[&[u8]]) -> Result<Uint> {
    let mut sum = Uint::ONE;
    for exponent in exponents {
        let exponent = natural(exponent)?;
        let position = exponent.0[0] as usize;
        if exponent.bits_vartime() > 16 || !(sum.bits_vartime()..Uint::BITS).contains(&position) {
            return Err(Fault::UnknownParameters);
        }
        sum.insert(position, 1);
    }
    Ok(sum)
}

fn is_seed(seed: &[u8], name: &str) -> bool {
    let equals = |hex| Uint::from_hex(hex) == Uint::from_be_bytes(seed);
    seed.len() == SEED_LENGTH && SEEDS.iter().any(|&(of, hex)| of == name && equals(hex))
}

/// Whether `point` is the curve's generator: compressed, uncompressed or hybrid.
fn is_generator(point: &[u8], params: &Params, name: &str) -> bool {
    let length = params.field_bits().div_ceil(8);
    let equals = |bytes: &[u8], value| bytes.len() == length && Uint::from_be_bytes(bytes) == value;
    let odd = match params.family {
        Family::Binary => u8::from(!EVEN_BINARY_GENERATORS.contains(&name)),
        _ => params.generator.y.window(0, 1) as u8,
    };
    let Some(([prefix, x @ ..], y)) = point.split_at_checked(1 + length) else {
        return false;
    };
    equals(x, params.generator.x)
        && match y {
            [] => *prefix == 2 + odd,
            _ => [4, 6 + odd].contains(prefix) && equals(y, params.generator.y),
        }
}

/// The value of an INTEGER that is not negative.
fn natural(contents: &[u8]) -> Result<Uint> {
    match contents {
        [0..0x80, ..] => unsigned(contents),
        _ => Err(Fault::UnknownParameters),
    }
}

/// A big-endian number. Writers differ on whether a coefficient keeps its leading zeros.
fn unsigned(bytes: &[u8]) -> Result<Uint> {
    if bytes.len() > Uint::BITS / 8 {
        return Err(Fault::UnknownParameters);
    }
    Ok(Uint::from_be_bytes(bytes))
}
