//! Explicit parameters (SEC 1, C.2), which are public: those of a named curve, recognised and written.
//!
//! Everything is compared. A reader that skips the generator lets a forger pick one for which it
//! knows the secret of someone else's public key.

use super::asn1::{Value::*, bits, fields, id, integer, octets, sequence, small, whole_bytes};
use super::fault::{self, Result};
use super::oid;
use crate::curves::{Family, named, named::Named};
use crate::field::Uint;
use alloc::vec::Vec;

const SEED_LENGTH: usize = 20;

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
        return Err(fault::MALFORMED);
    };
    let h = match (version, rest) {
        ([1], []) => None,
        ([1], [Integer(h)]) => Some(natural(h)?),
        _ => return Err(fault::UNKNOWN_PARAMETERS),
    };
    let (a, b, seed) = match fields(curve)?[..] {
        [Octets(a), Octets(b)] => (a, b, None),
        [Octets(a), Octets(b), Bits(seed)] => (a, b, Some(whole_bytes(seed)?)),
        _ => return Err(fault::MALFORMED),
    };
    let given = (field_of(field)?, unsigned(a)?, unsigned(b)?, natural(n)?);
    let equal = named::ALL.into_iter().find(|curve| {
        let params = &curve.params;
        given == ((params.family, params.modulus), params.a, params.b, params.n)
            && h.is_none_or(|h| h == params.h)
            && seed.is_none_or(|seed| is_seed(seed, curve))
            && is_generator(generator, curve)
    });
    Ok(equal.ok_or(fault::UNKNOWN_PARAMETERS)?.name)
}

/// The family and the modulus that the contents of a `FieldID` give.
fn field_of(field: &[u8]) -> Result<(Family, Uint)> {
    match fields(field)?[..] {
        [Id(oid::PRIME_FIELD), Integer(p)] => Ok((Family::Prime, natural(p)?)),
        [Id(oid::BINARY_FIELD), Sequence(basis)] => Ok((Family::Binary, polynomial_of(basis)?)),
        _ => Err(fault::UNKNOWN_PARAMETERS),
    }
}

fn polynomial_of(basis: &[u8]) -> Result<Uint> {
    match fields(basis)?[..] {
        [Integer(m), Id(oid::TRINOMIAL_BASIS), Integer(k)] => polynomial(&[k, m]),
        [Integer(m), Id(oid::PENTANOMIAL_BASIS), Sequence(ks)] => match fields(ks)?[..] {
            [Integer(k1), Integer(k2), Integer(k3)] => polynomial(&[k1, k2, k3, m]),
            _ => Err(fault::MALFORMED),
        },
        _ => Err(fault::UNKNOWN_PARAMETERS),
    }
}

/// 1, plus z to each of the `exponents`, which must rise.
fn polynomial(exponents: &[&[u8]]) -> Result<Uint> {
    let mut sum = Uint::ONE;
    for exponent in exponents {
        let exponent = natural(exponent)?;
        let position = exponent.0[0] as usize;
        if exponent.bits_vartime() > 16 || !(sum.bits_vartime()..Uint::BITS).contains(&position) {
            return Err(fault::UNKNOWN_PARAMETERS);
        }
        sum.insert(position, 1);
    }
    Ok(sum)
}

fn is_seed(seed: &[u8], curve: &Named) -> bool {
    let equals = |hex| Uint::from_hex(hex) == Uint::from_be_bytes(seed);
    seed.len() == SEED_LENGTH && curve.seed.is_some_and(equals)
}

/// Whether `point` is the curve's generator: compressed, uncompressed or hybrid.
fn is_generator(point: &[u8], curve: &Named) -> bool {
    let (params, length) = (&curve.params, curve.params.field_bytes());
    let equals = |bytes: &[u8], value| bytes.len() == length && Uint::from_be_bytes(bytes) == value;
    let Some(([prefix, x @ ..], y)) = point.split_at_checked(1 + length) else {
        return false;
    };
    equals(x, params.generator.x)
        && match y {
            [] => *prefix == curve.compressed_prefix,
            _ => [4, 4 + curve.compressed_prefix].contains(prefix) && equals(y, params.generator.y),
        }
}

/// The value of an INTEGER that is not negative.
fn natural(contents: &[u8]) -> Result<Uint> {
    match contents {
        [0..0x80, ..] => unsigned(contents),
        _ => Err(fault::UNKNOWN_PARAMETERS),
    }
}

/// A big-endian number. Writers differ on whether a coefficient keeps its leading zeros.
fn unsigned(bytes: &[u8]) -> Result<Uint> {
    if bytes.len() > Uint::BITS / 8 {
        return Err(fault::UNKNOWN_PARAMETERS);
    }
    Ok(Uint::from_be_bytes(bytes))
}

/// The `SpecifiedECDomain` of a curve, as OpenSSL writes it.
pub fn encode(Named { params, seed, .. }: &Named) -> Vec<u8> {
    let bytes = |value: &Uint, length| {
        let mut bytes = Vec::new();
        value.push_be_bytes(length, &mut bytes);
        bytes
    };
    let field = if params.family == Family::Prime {
        sequence(&[&id(oid::PRIME_FIELD), &integer(&params.modulus)])
    } else {
        let terms = (1..params.field_bits()).filter(|&i| params.modulus.bit(i).declassify());
        let (basis, terms) = match &terms.map(small).collect::<Vec<_>>()[..] {
            [k] => (oid::TRINOMIAL_BASIS, k.clone()),
            ks => (oid::PENTANOMIAL_BASIS, sequence(&[&ks.concat()])),
        };
        let basis = sequence(&[&small(params.field_bits()), &id(basis), &terms]);
        sequence(&[&id(oid::BINARY_FIELD), &basis])
    };
    let [a, b, x, y] = [params.a, params.b, params.generator.x, params.generator.y]
        .map(|value| bytes(&value, params.field_bytes()));
    let seed = match seed {
        Some(hex) => bits(&bytes(&Uint::from_hex(hex), SEED_LENGTH)),
        None => Vec::new(),
    };
    let curve = sequence(&[&octets(&a), &octets(&b), &seed]);
    let generator = octets(&[&[4], &x[..], &y].concat());
    sequence(&[&small(1), &field, &curve, &generator, &integer(&params.n), &integer(&params.h)])
}
