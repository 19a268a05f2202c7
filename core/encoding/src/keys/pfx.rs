//! PKCS#12 (RFC 7292): keys and certificates in bags, under one password.

use super::asn1::{Value, Value::*, fields, from_ber, joined, only};
use super::entry::Entry;
use super::fault::{self, Result};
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

/// No bundle nests its values deeper. Bouncy Castle and NSS write them in BER.
const DEEPEST: usize = 16;

/// Whether `file` opens with a SEQUENCE, and that with the version of PKCS#12.
pub fn is_pfx(file: &[u8]) -> bool {
    let [0x30, length, rest @ ..] = file else { return false };
    rest.get(length.saturating_sub(0x80).into()..).is_some_and(|rest| rest.starts_with(&[2, 1, 3]))
}

/// Adds the keys and certificates of a `PFX`. Without a password it tries the empty one.
pub fn read(file: &[u8], password: &Password, found: &mut Vec<Entry>) -> Result<()> {
    open(file, password, found).map_err(|fault| {
        let needs_password = [fault::WRONG_PASSWORD, fault::TOO_COSTLY].contains(&fault);
        match fault {
            _ if needs_password && password.given.is_none() => fault::PASSWORD_REQUIRED,
            _ if fault == fault::OTHER_ENCRYPTION => fault::container(
                "a PKCS#12 bundle with a rare kind of encryption",
                "openssl pkcs12 -legacy -in FILE -noenc -out key.pem",
            ),
            _ => fault,
        }
    })
}

fn open(file: &[u8], password: &Password, found: &mut Vec<Entry>) -> Result<()> {
    let pfx = from_ber(file, DEEPEST)?;
    let [_version, safe, ref mac @ ..] = sequence(only(&pfx)?)?[..] else {
        return Err(fault::MALFORMED);
    };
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
    for contents in sequence(only(&from_ber(safe, DEEPEST)?)?)? {
        let (bags, damaged) = match labelled(contents)? {
            (DATA, Octets(bags)) => (bags.to_vec(), fault::MALFORMED),
            (ENCRYPTED_DATA, data) => (decrypt(data, &phrase, password)?, fault::WRONG_PASSWORD),
            _ => return Err(fault::OTHER_ENCRYPTION),
        };
        let bags = from_ber(&bags, DEEPEST).unwrap_or_default();
        for bag in only(&bags).and_then(sequence).or(Err(damaged))? {
            let entry = entry(bag, &phrase, password)?;
            found.extend(entry.map(|entry| entry.described("", " in PKCS#12")));
        }
    }
    Ok(())
}

/// The plaintext of an `EncryptedData`.
fn decrypt(data: Value, phrase: &Phrase, password: &Password) -> Result<Vec<u8>> {
    let [Integer(_), info, ..] = sequence(data)?[..] else { return Err(fault::MALFORMED) };
    let (algorithm, ciphertext) = match sequence(info)?[..] {
        [Id(DATA), Sequence(algorithm), Implicit(whole)] => (algorithm, whole.to_vec()),
        [Id(DATA), Sequence(algorithm), Context(0, pieces)] => (algorithm, joined(pieces)?),
        _ => return Err(fault::MALFORMED),
    };
    password.decrypt(phrase.clone(), algorithm, &ciphertext)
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
