//! Tells the DER structures apart by their shape, and takes the key out of each.

use super::asn1::{Value, Value::*, fields, only, whole_bytes};
use super::entry::{Entry, Key, Role};
use super::fault::{self, Fault, Result};
use super::key_type::{self, Form, KeyType};
use super::{explicit, oid, password::Password, text::starts_with};
use crate::protocol::Structure;
use alloc::{format, string::String, string::ToString};

/// Reads one outermost value.
pub fn entry(value: Value, password: &Password) -> Result<Entry> {
    let parameters = || {
        let key = curve(value).map(|curve| Key::new(curve.as_deref(), None, None));
        Entry { role: Role::Parameters, key }
    };
    let contents = match value {
        Id(_) => return Ok(parameters()),
        Sequence(contents) => contents,
        _ => return Err(fault::MALFORMED),
    };
    let (role, format, key) = match fields(contents)?[..] {
        [Integer([1]), Octets(_), ..] => (Role::Secret, "SEC 1", sec1(contents)),
        [Integer([0 | 1]), Sequence(_), Octets(_), ..] => (Role::Secret, "PKCS#8", pkcs8(contents)),
        [Sequence(_), Bits(_)] => (Role::Public, "SPKI", spki(contents)),
        [Sequence(signed), Sequence(_), Bits(_)] => {
            return Ok(certificate(signed)?.described("X.509 certificate", ""));
        }
        [Integer(_), Sequence(_), Sequence(_), Octets(_), ..] => return Ok(parameters()),
        [Sequence(algorithm), Octets(ciphertext)] => {
            return decrypted(&password.decrypt(
                password.for_key()?.into(),
                algorithm,
                ciphertext,
            )?);
        }

        // The rest is recognised only to be refused by name.
        [Id(_), Context(0, _)] => (Role::Bystander, "", Err(pkcs7("-inform DER "))),
        [Integer([0 | 1]), Integer(_), _, _, _, _, _, _, _, ..] => {
            (Role::Secret, "", Err(fault::algorithm("RSA")))
        }
        [Integer([0]), Integer(_), _, _, _, _] => (Role::Secret, "", Err(fault::algorithm("DSA"))),
        // A modulus and a short exponent, which the two halves of a signature are not.
        [Integer(n), Integer(e)] if n.len() > 8 * e.len() => {
            (Role::Public, "", Err(fault::algorithm("RSA")))
        }
        _ => return Err(fault::MALFORMED),
    };
    Ok(Entry { role, key }.described(format, ""))
}

/// The key in `der`, which is this structure and nothing else.
pub fn exactly(structure: Structure, der: &[u8]) -> Result<Key> {
    let Sequence(contents) = only(der)? else { return Err(fault::MALFORMED) };
    match structure {
        Structure::Pkcs8 => pkcs8(contents),
        Structure::Sec1 => sec1(contents),
        Structure::Spki => spki(contents),
    }
}

/// CBC has no tag, so a wrong password that passes the padding shows only as a key that is no key.
pub fn decrypted(plaintext: &[u8]) -> Result<Entry> {
    let entry = only(plaintext).and_then(|value| entry(value, &Password::default()));
    let entry = entry.ok().filter(|entry| entry.role == Role::Secret);
    Ok(entry.ok_or(fault::WRONG_PASSWORD)?.described("encrypted ", ""))
}

/// The refusal of a PKCS#7 bundle, for which `openssl` needs these flags.
pub fn pkcs7(flags: &str) -> Fault {
    let command = format!("openssl pkcs7 {flags}-in FILE -print_certs -out certificates.pem");
    fault::container("a PKCS#7 bundle", &command)
}

/// The same for a certificate request.
pub fn request(flags: &str) -> Fault {
    let command = format!("openssl req {flags}-in FILE -pubkey -noout");
    fault::container("a certificate request", &command)
}

/// `ECPrivateKey`, RFC 5915.
fn sec1(contents: &[u8]) -> Result<Key> {
    let [Integer([1]), Octets(secret), ref rest @ ..] = fields(contents)?[..] else {
        return Err(fault::MALFORMED);
    };
    let (parameters, public) = optional_fields(rest)?;
    let curve = parameters.map(|parameters| curve(only(parameters)?)).transpose()?.flatten();
    Ok(Key::new(curve.as_deref(), Some(secret), public.map(bit_string).transpose()?))
}

/// `OneAsymmetricKey`, RFC 5958, which is PKCS#8 with room for a public key.
fn pkcs8(contents: &[u8]) -> Result<Key> {
    let [Integer([0 | 1]), Sequence(algorithm), Octets(inner), ref rest @ ..] =
        fields(contents)?[..]
    else {
        return Err(fault::MALFORMED);
    };
    let (curve, algorithm) = (curve_of_algorithm(algorithm)?, fields(algorithm)?);
    let curve = curve.as_deref();
    let octets = match curve.and_then(KeyType::named) {
        Some(KeyType { form: Form::Octets(length), .. }) => Some(length),
        _ => None,
    };
    // Java 11 leaves out the OCTET STRING inside, and may give NULL for parameters.
    let is_unwrapped = octets == Some(inner.len())
        && (matches!(algorithm[..], [_, Null]) || !starts_with(inner, &[4, inner.len() as u8 - 2]));
    let mut key = match if is_unwrapped { Octets(inner) } else { only(inner)? } {
        Sequence(inner) if octets.is_none() => sec1(inner)?,
        // RFC 8410's form, which Hedera has for secp256k1 too.
        Octets(secret) if !matches!(algorithm[0], Id(oid::EC_PUBLIC_KEY)) => {
            Key::new(None, Some(secret), None)
        }
        _ => return Err(fault::MALFORMED),
    };
    let inner_curve = key.curve.take();
    key.agree_on(curve)?;
    key.agree_on(inner_curve.as_deref())?;
    key.public_parts.extend(match optional_fields(rest)? {
        // ring before 0.17 gives the tag as well as the BIT STRING, and not in its place.
        (_attributes, Some(tagged @ [3, ..])) => Some(bit_string(tagged)?.to_vec()),
        (_attributes, point) => point.map(whole_bytes).transpose()?.map(<[u8]>::to_vec),
    });
    Ok(key)
}

fn bit_string(der: &[u8]) -> Result<&[u8]> {
    if let Bits(bits) = only(der)? { whole_bytes(bits) } else { Err(fault::MALFORMED) }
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
        _ => Err(fault::MALFORMED),
    }
}

/// `SubjectPublicKeyInfo`, RFC 5480.
fn spki(contents: &[u8]) -> Result<Key> {
    let [Sequence(algorithm), Bits(point)] = fields(contents)?[..] else {
        return Err(fault::MALFORMED);
    };
    Ok(Key::new(curve_of_algorithm(algorithm)?.as_deref(), None, Some(whole_bytes(point)?)))
}

/// `TBSCertificate`, RFC 5280. Nothing in it is verified.
fn certificate(signed: &[u8]) -> Result<Entry> {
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
        ] => Ok(Entry {
            role: Role::Certificate { issuer: issuer.to_vec(), subject: subject.to_vec() },
            key: spki(key),
        }),
        // RFC 2986's `CertificationRequestInfo` is signed in the same way.
        [Integer([0]), Sequence(_), Sequence(_), ..] => {
            Ok(Entry::bystander(request("-inform DER ")))
        }
        _ => Err(fault::MALFORMED),
    }
}

/// `AlgorithmIdentifier`, RFC 5480.
fn curve_of_algorithm(contents: &[u8]) -> Result<Option<String>> {
    let [Id(id), ref parameters @ ..] = fields(contents)?[..] else {
        return Err(fault::MALFORMED);
    };
    let dotted = id.to_string();
    let is_general = matches!(id, oid::EC_PUBLIC_KEY | oid::EC_DH);
    match *parameters {
        [] if is_general => Ok(None),
        // RFC 8410 and Hedera give the curve for the algorithm.
        [] | [Null] if KeyType::named(&dotted).is_some() => Ok(Some(dotted)),
        // Some writers give SM2's curve for the algorithm as well as for its parameters.
        [parameters] if is_general || key_type::SM2.oids == [&dotted] => curve(parameters),
        _ if is_general || KeyType::named(&dotted).is_some() => Err(fault::MALFORMED),
        _ => Err(match oid::OTHER_ALGORITHMS.iter().find(|(other, _)| *other == id) {
            Some((_, name)) => fault::algorithm(name),
            None => fault::algorithm(format_args!("that of the OID {id}")),
        }),
    }
}

/// `ECParameters`, RFC 5480. `None` leaves the curve to the rest of the file, or to the caller.
fn curve(parameters: Value) -> Result<Option<String>> {
    match parameters {
        Id(oid) => Ok(Some(oid.to_string())),
        Sequence(domain) => Ok(Some(explicit::identify(domain)?.into())),
        Null => Ok(None),
        _ => Err(fault::MALFORMED),
    }
}
