//! Multikey and `did:key`: a z, and then base58 of a multicodec number and a key.

use super::bare;
use super::entry::{Entry, Key};
use super::fault::{self, Result};
use super::key_type::KeyType;
use crate::protocol::Half;
use alloc::vec::Vec;
use serde_json::Value;

const DID: &str = "did:key:";

/// No Multikey is shorter.
const SHORTEST: usize = 46;

const RSA: [u16; 2] = [0x1205, 0x1305];
const BLS: [u16; 4] = [0xea, 0xeb, 0x1309, 0x130a];

/// Adds the keys of a text whose words are Multikeys, each perhaps after a variable's name.
pub fn read_words(text: &str, found: &mut Vec<Entry>) {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let is_gap = |c: char| c.is_whitespace() || "\"'[],".contains(c);
    let words = lines.flat_map(|line| line.rsplit('=').next().unwrap_or(line).split(is_gap));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let is_key =
        |word: &&str| word.starts_with(DID) || word.starts_with('z') && word.len() >= SHORTEST;
    if words.peek().is_some_and(is_key) {
        found.extend(words.map(|word| Entry::of("Multikey", key(word))));
    }
}

/// The key of a verification method of the type Multikey, if `object` is one.
pub fn document(object: &Value) -> Option<Result<Key>> {
    let member = |name| object.get(name).and_then(Value::as_str).map(key);
    let secret = member("secretKeyMultibase").or_else(|| member("privateKeyMultibase"));
    let (secret, public) = match (secret, member("publicKeyMultibase")) {
        (Some(Ok(secret)), Some(Ok(public))) => (secret, public),
        (Some(Ok(_)), Some(Err(fault))) => return Some(Err(fault)),
        (secret, public) => return secret.or(public),
    };
    if secret.secret.is_none() || public.secret.is_some() || secret.curve != public.curve {
        return Some(Err(fault::MULTIKEY));
    }
    Some(Ok(Key { public_parts: [secret.public_parts, public.public_keys].concat(), ..secret }))
}

fn key(word: &str) -> Result<Key> {
    // The fragment of a `did:key` names the key again, or the X25519 key that follows from it.
    let word = match word.strip_prefix(DID).map(|did| did.split_once('#').unwrap_or((did, did))) {
        Some((key, fragment)) if fragment.starts_with('z') && fragment != key => {
            return Err(fault::TWO_KEYS);
        }
        did => did.map_or(word, |(key, _)| key),
    };
    let bytes = word.strip_prefix('z').and_then(|digits| bare::decode_base58(digits.as_bytes()));
    // Each key's number is a varint of two bytes.
    let Some([low @ 0x80..=0xff, high @ 0..0x80, key @ ..]) = bytes.as_deref() else {
        return Err(fault::MULTIKEY);
    };
    let number = u16::from(*high) << 7 | u16::from(low & 0x7f);
    match KeyType::find(|row| row.multicodec.is_some_and(|both| both.contains(&number))) {
        Some(row @ KeyType { multicodec: Some([public, _]), .. }) => {
            let half = if number == public { Half::Public } else { Half::Secret };
            bare::reading(&row, half, key).map(|(_, key)| key).ok_or(fault::MULTIKEY)
        }
        _ if RSA.contains(&number) && key.len() > 128 => Err(fault::algorithm("RSA")),
        _ if BLS.contains(&number) => Err(fault::algorithm("BLS")),
        _ => Err(fault::MULTIKEY),
    }
}
