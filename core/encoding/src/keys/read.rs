//! Tells the DER structures apart by their shape, and takes the key out of each.

use super::asn1::{Value, Value::*, fields, only, whole_bytes};
use super::fault::{Fault, Result};
use super::{Part, PartKind, explicit, oid, password::Password, write::curve_of};
use alloc::{string::ToString, vec::Vec};

/// What a structure is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Parameters,
    Secret,
    Public,
    /// A certificate, with its two distinguished names in DER.
    Certificate {
        issuer: Vec<u8>,
        subject: Vec<u8>,
    },
    /// Something that a file may hold beside its key, and that is refused when alone.
    Bystander,
}

/// One structure of a file. A key that cannot be used spoils only `parts`, since the file may not
/// need it: the certificate of an RSA authority can follow an elliptic-curve key.
pub struct Item {
    pub role: Role,
    pub parts: Result<Vec<Part>>,
}

impl Item {
    pub fn bystander(fault: Fault) -> Self {
        Self { role: Role::Bystander, parts: Err(fault) }
    }
}

/// Reads one outermost value.
pub fn item(value: Value, password: &Password) -> Result<Item> {
    let parameters = || Item { role: Role::Parameters, parts: curve(value).map(Vec::from_iter) };
    let contents = match value {
        Id(_) => return Ok(parameters()),
        Sequence(contents) => contents,
        _ => return Err(Fault::Malformed),
    };
    let (role, parts) = match fields(contents)?[..] {
        [Integer([1]), Octets(_), ..] => (Role::Secret, sec1(contents)),
        [Integer([0 | 1]), Sequence(algorithm), Octets(key), ref rest @ ..] => {
            (Role::Secret, pkcs8(algorithm, key, rest))
        }
        [Sequence(_), Bits(_)] => (Role::Public, spki(contents)),
        [Sequence(signed), Sequence(_), Bits(_)] => return certificate(signed),
        [Integer(_), Sequence(_), Sequence(_), Octets(_), ..] => return Ok(parameters()),
        [Sequence(algorithm), Octets(key)] => return password.open_pkcs8(algorithm, key),

        // The rest is recognised only to be refused by name.
        [Integer([3]), Sequence(_), ..] => return Err(Fault::PKCS12),
        [Id(_), Context(0, _)] => (Role::Bystander, Err(Fault::PKCS7_DER)),
        [Integer([0 | 1]), Integer(_), _, _, _, _, _, _, _, ..] => (Role::Secret, Err(Fault::RSA)),
        [Integer([0]), Integer(_), _, _, _, _] => (Role::Secret, Err(Fault::DSA)),
        // A modulus and a short exponent, which the two halves of a signature are not.
        [Integer(n), Integer(e)] if n.len() > 8 * e.len() => (Role::Public, Err(Fault::RSA)),
        _ => return Err(Fault::Malformed),
    };
    Ok(Item { role, parts })
}

/// `ECPrivateKey`, RFC 5915.
fn sec1(contents: &[u8]) -> Result<Vec<Part>> {
    let key = fields(contents)?;
    let [Integer([1]), Octets(secret), ref rest @ ..] = key[..] else {
        return Err(Fault::Malformed);
    };
    let (parameters, public) = optional_fields(rest)?;
    let mut parts = Vec::from([(PartKind::Secret, secret.to_vec())]);
    if let Some(parameters) = parameters {
        parts.extend(curve(only(parameters)?)?);
    }
    match public.map(only).transpose()? {
        Some(Bits(point)) => parts.push((PartKind::PublicPart, whole_bytes(point)?.to_vec())),
        Some(_) => return Err(Fault::Malformed),
        None => {}
    }
    Ok(parts)
}

/// `OneAsymmetricKey`, RFC 5958, which is PKCS#8 with room for a public key.
fn pkcs8(algorithm: &[u8], key: &[u8], rest: &[Value]) -> Result<Vec<Part>> {
    let mut parts = Vec::from_iter(curve_of_algorithm(algorithm)?);
    match (only(key)?, fields(algorithm)?.first()) {
        (Sequence(_), Some(Id(oid::ED25519 | oid::X25519)))
        | (Octets(_), Some(Id(oid::EC_PUBLIC_KEY))) => {
            return Err(Fault::Malformed);
        }
        (Sequence(key), _) => parts.extend(sec1(key)?),
        // RFC 8410's form, which Hedera has for secp256k1 too.
        (Octets(secret), _) => parts.push((PartKind::Secret, secret.to_vec())),
        _ => return Err(Fault::Malformed),
    }
    let (_attributes, public) = optional_fields(rest)?;
    if let Some(point) = public {
        parts.push((PartKind::PublicPart, whole_bytes(point)?.to_vec()));
    }
    Ok(parts)
}

/// The contents of a field that may be absent.
type Optional<'a> = Option<&'a [u8]>;

/// The fields `[0]` and `[1]`, with which both kinds of private key end.
fn optional_fields<'a>(rest: &[Value<'a>]) -> Result<(Optional<'a>, Optional<'a>)> {
    match *rest {
        [] => Ok((None, None)),
        [Context(0, first)] => Ok((Some(first), None)),
        [Context(1, second)] => Ok((None, Some(second))),
        [Context(0, first), Context(1, second)] => Ok((Some(first), Some(second))),
        _ => Err(Fault::Malformed),
    }
}

/// `SubjectPublicKeyInfo`, RFC 5480.
fn spki(contents: &[u8]) -> Result<Vec<Part>> {
    let [Sequence(algorithm), Bits(point)] = fields(contents)?[..] else {
        return Err(Fault::Malformed);
    };
    let mut parts = Vec::from_iter(curve_of_algorithm(algorithm)?);
    parts.push((PartKind::Public, whole_bytes(point)?.to_vec()));
    Ok(parts)
}

/// `TBSCertificate`, RFC 5280. Nothing in it is verified.
fn certificate(signed: &[u8]) -> Result<Item> {
    let signed = fields(signed)?;
    let unversioned = match &signed[..] {
        [Context(0, _), rest @ ..] => rest,
        all => all,
    };
    match *unversioned {
        [
            Integer(_serial),
            Sequence(_algorithm),
            Sequence(issuer),
            Sequence(_validity),
            Sequence(subject),
            Sequence(key),
            ..,
        ] => Ok(Item {
            role: Role::Certificate { issuer: issuer.to_vec(), subject: subject.to_vec() },
            parts: spki(key),
        }),
        // RFC 2986's `CertificationRequestInfo` is signed in the same way.
        [Integer([0]), Sequence(_), Sequence(_), ..] => Ok(Item::bystander(Fault::REQUEST_DER)),
        _ => Err(Fault::Malformed),
    }
}

/// `AlgorithmIdentifier`, RFC 5480.
fn curve_of_algorithm(contents: &[u8]) -> Result<Option<Part>> {
    match fields(contents)?[..] {
        [Id(oid::EC_PUBLIC_KEY | oid::EC_DH | oid::SM2), ref parameters @ ..] => match parameters {
            [] => Ok(None),
            [parameters] => curve(*parameters),
            _ => Err(Fault::Malformed),
        },
        // RFC 8410 and Hedera give the curve for the algorithm.
        [Id(id)] | [Id(id), Null]
            if matches!(id, oid::ED25519 | oid::X25519) || curve_of(&id).is_some() =>
        {
            curve(Id(id))
        }
        [Id(other), ..] => {
            let known = oid::OTHER_ALGORITHMS.iter().find(|(id, _)| *id == other);
            Err(known.map_or(Fault::UnknownAlgorithm(other), |(_, name)| Fault::Algorithm(name)))
        }
        _ => Err(Fault::Malformed),
    }
}

/// `ECParameters`, RFC 5480. `None` leaves the curve to the rest of the file, or to the caller.
fn curve(parameters: Value) -> Result<Option<Part>> {
    let name = match parameters {
        Id(oid) => oid.to_string(),
        Sequence(domain) => explicit::identify(domain)?.into(),
        Null => return Ok(None),
        _ => return Err(Fault::Malformed),
    };
    Ok(Some((PartKind::Curve, name.into_bytes())))
}
