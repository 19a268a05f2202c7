//! OpenSSH's keys: public ones (RFC 5656 and RFC 8709), and private ones (its `PROTOCOL.key`).

use super::fault::{Fault, Result};
use super::read::{Item, Role};
use super::text::{decode_base64, is_any, starts_with};
use super::write::{Key, Kind};
use super::{Part, PartKind, oid};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};
use base64ct::{Base64, Encoding};

const ECDSA: &[u8] = b"ecdsa-sha2-";
const ED25519: &str = "ssh-ed25519";

/// A key that an editor has wrapped is put together from at most so many words.
const MOST_WORDS: usize = 64;

/// What is left of some fields, each a big-endian length and then its bytes.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn number(&mut self) -> Result<u32> {
        let (number, rest) = self.0.split_first_chunk().ok_or(Fault::CutOff)?;
        self.0 = rest;
        Ok(u32::from_be_bytes(*number))
    }

    fn next(&mut self) -> Result<&'a [u8]> {
        let length = self.number()? as usize;
        let (field, rest) = self.0.split_at_checked(length).ok_or(Fault::CutOff)?;
        self.0 = rest;
        Ok(field)
    }

    /// A public key's type, the name of its curve, and its point. It may be that of a security key or
    /// lie in a certificate, whose other fields are left unread.
    fn public_key(&mut self) -> Result<(&'a [u8], Part, Vec<u8>)> {
        let whole = self.next()?;
        let kind = whole.strip_prefix(b"sk-").unwrap_or(whole);
        let kind = kind.strip_suffix(b"@openssh.com").unwrap_or(kind);
        let kind = match kind.strip_suffix(b"-cert-v01") {
            Some(kind) => self.next().map(|_nonce| kind)?,
            None => kind,
        };
        let name = match (kind, kind.strip_prefix(ECDSA)) {
            (_, Some(curve)) if curve == self.next()? => {
                curve.strip_prefix(b"nist").unwrap_or(curve).to_vec()
            }
            (b"ssh-rsa", _) => return Err(Fault::RSA),
            (b"ssh-dss", _) => return Err(Fault::DSA),
            _ if kind == ED25519.as_bytes() => oid::ED25519.to_string().into(),
            _ => return Err(Fault::Ssh),
        };
        Ok((whole, (PartKind::Curve, name), self.next()?.to_vec()))
    }
}

fn require(condition: bool) -> Result<()> {
    condition.then_some(()).ok_or(Fault::Ssh)
}

/// The public key in `blob`.
pub fn public_item(blob: &[u8]) -> Result<Item> {
    let mut fields = Fields(blob);
    let parts = match fields.public_key() {
        Ok((kind, curve, point)) => {
            require(fields.0.is_empty() || kind.contains(&b'@'))?;
            Ok(vec![curve, (PartKind::Public, point)])
        }
        Err(foreign @ Fault::Algorithm(_)) => Err(foreign),
        Err(fault) => return Err(fault),
    };
    Ok(Item { role: Role::Public, parts })
}

/// Whether `blob` opens with the type of a key.
pub fn is_public_key(blob: &[u8]) -> bool {
    let kinds: [&[u8]; 3] = [b"ecdsa-", b"ssh-", b"sk-"];
    starts_with(blob, &[0; 3])
        && kinds.iter().any(|kind| starts_with(&blob[blob.len().min(4)..], kind))
}

/// The public keys in lines of text, such as those of `authorized_keys` or `known_hosts`.
pub fn public_items(text: &[u8]) -> Result<Vec<Item>> {
    let lines = text
        .split(|&c| is_any(c, b"\n"))
        .filter(|line| !starts_with(line.trim_ascii_start(), b"#"));
    let words = lines.flat_map(|line| line.split(|&c| is_any(c, b" \"'")));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let (mut items, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let start = words[at].get(..16).and_then(decode_base64);
        let mut count = 1;
        if start.is_some_and(|start| is_public_key(&start)) {
            let read = |count: usize| {
                let base64 = words.get(at..at + count).ok_or(Fault::CutOff)?.concat();
                public_item(&decode_base64(&base64).ok_or(Fault::CutOff)?)
            };
            while count < MOST_WORDS && matches!(read(count), Err(Fault::CutOff)) {
                count += 1;
            }
            items.push(read(count)?);
        }
        at += count;
    }
    Ok(items)
}

/// The key in the contents of an `OPENSSH PRIVATE KEY` block.
pub fn secret_item(file: &[u8]) -> Result<Item> {
    let mut file = Fields(file.strip_prefix(b"openssh-key-v1\0").ok_or(Fault::Ssh)?);
    let (cipher, _derivation, _options) = (file.next()?, file.next()?, file.next()?);
    require(file.number()? == 1)?;
    let (kind, curve, point) = match Fields(file.next()?).public_key() {
        Err(foreign @ Fault::Algorithm(_)) => {
            return Ok(Item { role: Role::Secret, parts: Err(foreign) });
        }
        key => key?,
    };
    if kind.starts_with(b"sk-") {
        return Err(Fault::SECURITY_KEY);
    }
    if cipher != b"none" {
        return Err(Fault::OPENSSH_ENCRYPTED);
    }
    let mut key = Fields(file.next()?);
    require(file.0.is_empty() && key.number()? == key.number()?)?;
    let (_, inner_curve, inner_point) = key.public_key()?;
    let (mut secret, _comment) = (key.next()?, key.next()?);
    require(key.0.iter().zip(1..=u8::MAX).all(|(&padding, place)| padding == place))?;

    let mut parts = vec![curve, inner_curve];
    parts.extend([point, inner_point].map(|point| (PartKind::PublicPart, point)));
    if kind == ED25519.as_bytes() {
        let again;
        (secret, again) = secret.split_at_checked(32).ok_or(Fault::Ssh)?;
        parts.push((PartKind::PublicPart, again.to_vec()));
    }
    parts.push((PartKind::Secret, secret.to_vec()));
    Ok(Item { role: Role::Secret, parts: Ok(parts) })
}

/// The public key as a line of `authorized_keys`.
pub fn encode(key: &Key) -> Result<Vec<u8>> {
    let names: Vec<String> = match key.kind {
        Kind::Ed25519 => vec![ED25519.into()],
        Kind::Weierstrass(curve) if matches!(curve.name, "p256" | "p384" | "p521") => {
            vec![format!("ecdsa-sha2-nist{}", curve.name), format!("nist{}", curve.name)]
        }
        _ => return Err(Fault::Unnamed("OpenSSH")),
    };
    let mut blob = Vec::new();
    for field in names.iter().map(String::as_bytes).chain([key.public]) {
        blob.extend((field.len() as u32).to_be_bytes());
        blob.extend(field);
    }
    Ok(format!("{} {}\n", names[0], Base64::encode_string(&blob)).into_bytes())
}
