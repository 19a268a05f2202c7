//! Turns the entries of a file into its one key, or into the list of its keys.

use super::clues::may_have_vartime;
use super::entry::{Entry, Key, Role, to_length};
use super::fault::{self, Fault, Result};
use super::key_type::{Form, KeyType, SCHNORR, SM2};
use super::text::are_equal;
use crate::curves::named::SECP256K1;
use crate::protocol::ErrorCode;
use alloc::{collections::BTreeSet, format, vec::Vec};

/// The key that all of `entries` speak of, for a caller who takes the types `wanted`.
pub fn one(entries: &[Entry], wanted: &[KeyType]) -> Result<Key> {
    let mut faults = entries.iter().filter(|entry| entry.role != Role::Bystander);
    if let Some(fault) =
        faults.find_map(|entry| entry.key.as_ref().err().filter(|f| !f.is_foreign()))
    {
        return Err(fault.clone());
    }
    let has_secret = entries.iter().any(|entry| entry.role == Role::Secret);
    let is_own =
        |entry: &&Entry| matches!(entry.role, Role::Parameters | Role::Secret | Role::Public);
    let mut own = Vec::from_iter(entries.iter().filter(is_own));
    if !has_secret {
        own.extend(first_certificate(entries)?);
    }
    let is_usable = |entry: &&Entry| entry.is_key() && entry.key.is_ok();
    let has_key = own.iter().any(is_usable);
    let mut key = Key::default();
    for entry in &own {
        match &entry.key {
            Ok(part) => key.agree_on(part.curve.as_deref())?,
            Err(_) if has_key && entry.is_key() => return Err(fault::TWO_KEYS),
            Err(fault) => return Err(fault.clone()),
        }
    }
    if !has_key {
        return Err(if own.is_empty() { no_key(entries) } else { fault::ONLY_PARAMETERS });
    }
    if has_secret {
        certify(&mut key, entries)?;
    }
    for part in own.iter().filter(|entry| entry.is_key()).filter_map(|entry| entry.key.clone().ok())
    {
        let part = fitted(Key { curve: key.curve.clone(), ..part }, wanted)?;
        if key.secret.iter().zip(&part.secret).any(|(one, other)| !are_equal(one, other)) {
            return Err(fault::TWO_KEYS);
        }
        key.public_parts.extend(part.public_parts);
        key.public_keys.extend(part.public_keys);
        if key.secret.is_none() {
            (key.secret, key.format) = (part.secret, part.format);
        }
        (key.kid, key.hash) = (key.kid.or(part.kid), key.hash.or(part.hash));
    }
    finished(key, wanted)
}

fn no_key(entries: &[Entry]) -> Fault {
    entries.iter().find_map(|entry| entry.key.clone().err()).unwrap_or(fault::NO_KEY)
}

/// Each certificate, with its issuer's name and its own.
fn certificates(entries: &[Entry]) -> impl Iterator<Item = (&Entry, &[u8], &[u8])> + Clone {
    entries.iter().filter_map(|entry| match &entry.role {
        Role::Certificate { issuer, subject } => Some((entry, &issuer[..], &subject[..])),
        _ => None,
    })
}

/// Without a secret the key is the first certificate's, as in OpenSSL, so that none that is appended
/// can replace it. A chain with its root first would give the wrong key, and is refused.
fn first_certificate(entries: &[Entry]) -> Result<Option<&Entry>> {
    let mut chain = certificates(entries);
    let Some((first, _, subject)) = chain.next() else { return Ok(None) };
    let is_issuer = chain.any(|(other, issuer, _)| issuer == subject && other.key != first.key);
    if is_issuer { Err(fault::LEAF_NOT_FIRST) } else { Ok(Some(first)) }
}

/// Lists the keys of the certificates that issued no other. Beside a secret, one must be its own.
fn certify(key: &mut Key, entries: &[Entry]) -> Result<()> {
    let issued = certificates(entries).filter(|(_, issuer, subject)| issuer != subject);
    let issuers = BTreeSet::from_iter(issued.map(|(_, issuer, _)| issuer));
    let leaves = certificates(entries).filter(|(_, _, subject)| !issuers.contains(subject));
    for leaf in leaves.clone().filter_map(|(entry, ..)| entry.key.as_ref().ok()) {
        if key.curve.is_none() || key.curve == leaf.curve {
            key.agree_on(leaf.curve.as_deref())?;
            key.certified.extend_from_slice(&leaf.public_keys);
        }
    }
    if key.certified.is_empty() && leaves.count() > 0 { Err(fault::TWO_KEYS) } else { Ok(()) }
}

/// Each key of the types `wanted`, after its index among all the keys of the file.
pub fn all(entries: &[Entry], wanted: &[KeyType]) -> Result<Vec<(usize, Key)>> {
    let (mut keys, mut index, mut parameters) = (Vec::new(), 0, None);
    for entry in entries {
        match &entry.key {
            _ if entry.role == Role::Bystander => {}
            Err(fault) if !fault.is_foreign() => return Err(fault.clone().at(index)),
            Err(_) => parameters = None,
            Ok(key) if entry.role == Role::Parameters => parameters = key.curve.clone(),
            Ok(key) => {
                let key = Key { curve: key.curve.clone().or(parameters.take()), ..key.clone() };
                if key.curve.as_deref().is_none_or(|curve| is_wanted(curve, wanted)) {
                    keys.push((index, finished(key, wanted).map_err(|fault| fault.at(index))?));
                }
            }
        }
        index += usize::from(entry.is_key());
    }
    match no_key(entries) {
        fault if index > 0 || fault == fault::EMPTY_SET || entries.is_empty() => Ok(keys),
        fault if fault == fault::NO_KEY => Err(fault::ONLY_PARAMETERS),
        fault => Err(fault),
    }
}

/// The key with its curve, which is the only one wanted if it names none, and with its secret at full length.
fn fitted(mut key: Key, wanted: &[KeyType]) -> Result<Key> {
    if key.curve.is_none() {
        let [only] = wanted else { return Err(fault::NO_CURVE) };
        key.curve = Some(only.name.into());
    }
    // The caller refuses any other key for its curve.
    let key_type = key.key_type().filter(|key_type| is_wanted(key_type.name, wanted));
    let (Some(key_type), Some(secret)) = (key_type, &key.secret) else { return Ok(key) };
    let (name, count, length) = (key_type.name, secret.len(), key_type.secret_length());
    key.secret = match key_type.form {
        Form::Sec1(_) => to_length(secret, length),
        // Such a key is no number, and so keeps every byte.
        Form::Octets(_) => (count == length).then(|| secret.clone()),
    };
    let message =
        format!("the file's secret key has {count} bytes, and one of {name} has {length}");
    key.secret.as_ref().ok_or(Fault::new(ErrorCode::InvalidSecretKey, "wrong-length", message))?;
    Ok(key)
}

fn is_wanted(curve: &str, wanted: &[KeyType]) -> bool {
    wanted.iter().any(|row| row.name == curve) || is_for_schnorr(curve, wanted)
}

fn is_for_schnorr(curve: &str, wanted: &[KeyType]) -> bool {
    let wants = |name| wanted.iter().any(|row| row.name == name);
    curve == SECP256K1.name && wants(SCHNORR.name) && !wants(curve)
}

/// The key as the caller gets it: fitted, and with each point once.
pub fn finished(key: Key, wanted: &[KeyType]) -> Result<Key> {
    let mut key = fitted(key, wanted)?;
    let is_x_only = key.curve.as_deref().is_some_and(|curve| is_for_schnorr(curve, wanted));
    if is_x_only {
        key.curve = Some(SCHNORR.name.into());
    }
    for points in [&mut key.public_parts, &mut key.public_keys, &mut key.certified] {
        *points = Vec::from_iter(BTreeSet::from_iter(points.drain(..)));
        for point in points.iter_mut().filter(|_| is_x_only) {
            // One that is not on the curve keeps its length, for which the scheme refuses it.
            if may_have_vartime(&SECP256K1, point) {
                *point = point[1..=SCHNORR.coordinate_length()].to_vec();
            }
        }
    }
    // An `alg` of ECDSA says nothing about a key of another scheme.
    let is_ecdsa = key.key_type().is_some_and(|row| row.curve().is_some() && row.name != SM2.name);
    key.hash = key.hash.filter(|_| is_ecdsa);
    Ok(key)
}
