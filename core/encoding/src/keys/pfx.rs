//! PKCS#12 (RFC 7292): keys and certificates in bags, under one password.

use super::asn1::{Value, Value::*, fields, only};
use super::entry::Entry;
use super::fault::{self, Fault, Result};
use super::oid::{self, Oid};
use super::password::{Password, Phrase};
use super::read;
use super::stretch::{Prf, count};
use alloc::{vec, vec::Vec};
use pkcs12::kdf::Pkcs12KeyType;

const DATA: Oid = Oid::new_unwrap("1.2.840.113549.1.7.1");
const ENCRYPTED_DATA: Oid = Oid::new_unwrap("1.2.840.113549.1.7.6");
const KEY_BAG: Oid = Oid::new_unwrap("1.2.840.113549.1.12.10.1.1");
const SHROUDED_KEY_BAG: Oid = Oid::new_unwrap("1.2.840.113549.1.12.10.1.2");
const CERTIFICATE_BAG: Oid = Oid::new_unwrap("1.2.840.113549.1.12.10.1.3");
const X509_CERTIFICATE: Oid = Oid::new_unwrap("1.2.840.113549.1.9.22.1");

/// The fields of `value` after its version, if it is a `PFX`.
pub fn fields_of(value: Value) -> Option<Vec<Value>> {
    match &sequence(value).ok()?[..] {
        [Integer([3]), rest @ ..] => Some(rest.to_vec()),
        _ => None,
    }
}

/// The refusal of a bundle in a form that is not read.
pub fn unread() -> Fault {
    let command = "openssl pkcs12 -legacy -in FILE -noenc -out key.pem";
    fault::container("a PKCS#12 bundle in BER or with a rare kind of encryption", command)
}

/// Adds the keys and certificates of a `PFX`. Without a password it tries the empty one.
pub fn read(pfx: &[Value], password: &Password, found: &mut Vec<Entry>) -> Result<()> {
    open(pfx, password, found).map_err(|fault| {
        let needs_password = [fault::WRONG_PASSWORD, fault::TOO_COSTLY].contains(&fault);
        match fault {
            _ if needs_password && password.given.is_none() => fault::PASSWORD_REQUIRED,
            _ if fault == fault::OTHER_ENCRYPTION => unread(),
            _ => fault,
        }
    })
}

fn open(pfx: &[Value], password: &Password, found: &mut Vec<Entry>) -> Result<()> {
    let [safe, ref mac @ ..] = *pfx else { return Err(fault::MALFORMED) };
    let (DATA, Octets(safe)) = labelled(safe)? else { return Err(fault::OTHER_ENCRYPTION) };
    let mut phrase = Phrase::from(password.given.unwrap_or_default());
    match *mac {
        [] => {}
        [mac] if has_mac(mac, safe, &phrase, password)? => {}
        // Windows gives an empty password no zero at its end.
        [mac] if phrase.bytes.is_empty() && has_mac(mac, safe, &Phrase::default(), password)? => {
            phrase = Phrase::default();
        }
        [_] => return Err(fault::WRONG_PASSWORD),
        _ => return Err(fault::MALFORMED),
    }
    for contents in sequence(only(safe)?)? {
        let plaintext;
        let bags = match labelled(contents)? {
            (DATA, Octets(bags)) => sequence(only(bags)?)?,
            (ENCRYPTED_DATA, encrypted) => {
                let [Integer(_), info, ..] = sequence(encrypted)?[..] else {
                    return Err(fault::MALFORMED);
                };
                let [Id(DATA), Sequence(algorithm), Context(0, ciphertext)] = sequence(info)?[..]
                else {
                    return Err(fault::MALFORMED);
                };
                plaintext = password.decrypt(phrase.clone(), algorithm, ciphertext)?;
                only(&plaintext).and_then(sequence).or(Err(fault::WRONG_PASSWORD))?
            }
            _ => return Err(fault::OTHER_ENCRYPTION),
        };
        for bag in bags {
            found.extend(entry(bag, &phrase, password)?.map(|it| it.described("", " in PKCS#12")));
        }
    }
    Ok(())
}

/// What a `SafeBag` holds, unless that is a revocation list, a symmetric key or the like.
fn entry(bag: Value, phrase: &Phrase, password: &Password) -> Result<Option<Entry>> {
    match labelled(bag)? {
        (KEY_BAG, key) => read::entry(key, password).map(Some),
        (SHROUDED_KEY_BAG, key) => {
            let [Sequence(algorithm), Octets(ciphertext)] = sequence(key)?[..] else {
                return Err(fault::MALFORMED);
            };
            password.count_key()?;
            read::decrypted(&password.decrypt(phrase.clone(), algorithm, ciphertext)?).map(Some)
        }
        (CERTIFICATE_BAG, certificate) => match labelled(certificate)? {
            (X509_CERTIFICATE, Octets(der)) => read::entry(only(der)?, password).map(Some),
            _ => Ok(None),
        },
        _ => Ok(None),
    }
}

/// Whether a `MacData` is that of `message` under this phrase.
fn has_mac(mac: Value, message: &[u8], phrase: &Phrase, password: &Password) -> Result<bool> {
    let (digest, salt, rounds) = match sequence(mac)?[..] {
        [digest, Octets(salt)] => (digest, salt, Integer(&[1])),
        [digest, Octets(salt), rounds] => (digest, salt, rounds),
        _ => return Err(fault::MALFORMED),
    };
    let [Sequence(algorithm), Octets(tag)] = sequence(digest)?[..] else {
        return Err(fault::MALFORMED);
    };
    let (prf, key) = match fields(algorithm)?[..] {
        [Id(oid::PBMAC1), parameters] => pbmac1(parameters, phrase, password)?,
        _ => {
            let prf = Prf::named(algorithm)?;
            let what = (Pkcs12KeyType::Mac, prf.length);
            (prf, password.budget.pkcs12(prf, [&phrase.wide, salt], rounds, what)?)
        }
    };
    Ok((prf.verify)([&key, message, tag]))
}

/// The HMAC and its key by RFC 9579, where PBKDF2's parameters give the key's length.
fn pbmac1(of: Value, phrase: &Phrase, password: &Password) -> Result<(&'static Prf, Vec<u8>)> {
    let [Sequence(derivation), Sequence(hmac)] = sequence(of)?[..] else {
        return Err(fault::MALFORMED);
    };
    let [Id(oid::PBKDF2), parameters] = fields(derivation)?[..] else {
        return Err(fault::OTHER_ENCRYPTION);
    };
    let Some(Ok(length @ 20..=64)) = sequence(parameters)?.get(2).copied().map(count) else {
        return Err(fault::MALFORMED);
    };
    let mut key = vec![0; length as usize];
    password.budget.derive(derivation, phrase.bytes, &mut key)?;
    Ok((Prf::named(hmac)?, key))
}

fn sequence(value: Value) -> Result<Vec<Value>> {
    if let Sequence(contents) = value { fields(contents) } else { Err(fault::MALFORMED) }
}

/// A SEQUENCE that opens with an OID and a value of the type that it names.
fn labelled(value: Value) -> Result<(Oid, Value)> {
    let [Id(id), Context(0, inner), ..] = sequence(value)?[..] else {
        return Err(fault::MALFORMED);
    };
    Ok((id, only(inner)?))
}
