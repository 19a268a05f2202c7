//! OpenSSH's keys: public ones (RFC 5656 and RFC 8709), and private ones (its `PROTOCOL.key`).

use super::entry::{Entry, Key, Role};
use super::fault::{self, Result};
use super::key_type::KeyType;
use super::password::Password;
use super::text::{decode_base64, starts_with};
use alloc::{format, string::String, vec, vec::Vec};
use base64ct::{Base64, Encoding};
use ssh_cipher::Cipher;

const ECDSA: &str = "ecdsa-sha2-";

/// A key that an editor has wrapped is put together from at most so many lines, and from no more
/// characters than a certificate needs to reach the end of its key.
const MOST_LINES: usize = 16;
const MOST_DIGITS: usize = 400;

/// What is left of some fields, each a big-endian length and then its bytes.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn number(&mut self) -> Result<u32> {
        let (number, rest) = self.0.split_first_chunk().ok_or(fault::CUT_OFF)?;
        self.0 = rest;
        Ok(u32::from_be_bytes(*number))
    }

    fn next(&mut self) -> Result<&'a [u8]> {
        let length = self.number()? as usize;
        self.0.split_off(..length).ok_or(fault::CUT_OFF)
    }

    fn name(&mut self) -> Result<&'a str> {
        str::from_utf8(self.next()?).or(Err(fault::SSH))
    }

    /// The name of a public key's type, that of its curve, and its point. It may be that of a security
    /// key or lie in a certificate, whose other fields are left unread.
    fn public_key(&mut self) -> Result<(&'a str, &'a str, &'a [u8])> {
        let whole = self.name()?;
        let kind = whole.strip_prefix("sk-").unwrap_or(whole);
        let kind = kind.strip_suffix("@openssh.com").unwrap_or(kind);
        let kind = match kind.strip_suffix("-cert-v01") {
            Some(kind) => self.next().map(|_nonce| kind)?,
            None => kind,
        };
        let known = KeyType::find(|row| row.ssh == Some(kind)).map(|row| row.name);
        let curve = match (kind, kind.strip_prefix(ECDSA), known) {
            // Other programs than OpenSSH name further curves by their OIDs.
            (_, Some(curve), _) if curve == self.name()? => known.unwrap_or(curve),
            (_, None, Some(name)) => name,
            ("ssh-rsa", ..) => return Err(fault::algorithm("RSA")),
            ("ssh-dss", ..) => return Err(fault::algorithm("DSA")),
            _ => return Err(fault::SSH),
        };
        Ok((whole, curve, self.next()?))
    }
}

fn require(condition: bool) -> Result<()> {
    condition.then_some(()).ok_or(fault::SSH)
}

/// The public key in `blob`.
pub fn public_key(blob: &[u8]) -> Result<Key> {
    let mut fields = Fields(blob);
    let (kind, curve, point) = fields.public_key()?;
    require(fields.0.is_empty() || kind.contains('@'))?;
    Ok(Key::new(Some(curve), None, Some(point)))
}

/// Whether `name` opens as the name of a key's type does.
fn is_type(name: &[u8]) -> bool {
    ["ecdsa-", "ssh-", "sk-"].iter().any(|start| starts_with(name, start.as_bytes()))
}

/// Whether `blob` opens with the type of a key.
pub fn is_public_key(blob: &[u8]) -> bool {
    starts_with(blob, &[0; 3]) && is_type(&blob[blob.len().min(4)..])
}

fn is_base64_of_key(word: &str) -> bool {
    word.as_bytes().get(..16).and_then(decode_base64).is_some_and(|start| is_public_key(&start))
}

/// The words of a line. Those in quotation marks are an option's, unless the key is among them.
fn words(line: &str) -> Vec<&str> {
    let mut last = ' ';
    let is_quote = move |c| core::mem::replace(&mut last, c) != '\\' && c == '"';
    let split = |step| {
        let pieces = line.split(is_quote).step_by(step);
        Vec::from_iter(pieces.flat_map(|piece| piece.split([' ', '\t', '\'', '\u{feff}'])))
    };
    let mut words = split(2);
    if !words.iter().any(|word| is_base64_of_key(word)) {
        words = split(1);
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Adds the public keys in lines of text, such as those of `authorized_keys` or `known_hosts`.
pub fn read_lines(text: &str, found: &mut Vec<Entry>) {
    let is_ignored = |line: &str| line.starts_with('#') || line.starts_with("@revoked");
    let lines = text.split(['\r', '\n']).map(str::trim);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty() && !is_ignored(line)));
    let lines = Vec::from_iter(lines.iter().map(|line| (line.contains('"'), words(line))));
    let decode =
        |base64: &str| public_key(&decode_base64(base64.as_bytes()).ok_or(fault::CUT_OFF)?);
    for (at, (has_quotes, line)) in lines.iter().enumerate() {
        let next = lines[at + 1..].iter().map_while(|(_, line)| line.first()).take(MOST_LINES);
        let mut keys = Vec::new();
        for (place, word) in line.iter().enumerate().filter(|(_, word)| is_base64_of_key(word)) {
            let (mut base64, mut key) = (String::from(*word), decode(word));
            let mut pieces = next
                .clone()
                .take_while(|piece| !is_type(piece.as_bytes()) && !is_base64_of_key(piece));
            while place + 1 == line.len()
                && base64.len() < MOST_DIGITS
                && key == Err(fault::CUT_OFF)
                && let Some(piece) = pieces.next()
            {
                base64 += piece;
                key = decode(&base64);
            }
            keys.push(key);
        }
        keys.dedup();
        let names_type = |word: &&str| KeyType::find(|row| row.ssh == Some(word)).is_some();
        match keys.len() {
            0 if next.clone().take(1).any(|word| is_base64_of_key(word)) => {}
            0 if line.iter().any(names_type) => keys.push(Err(fault::CUT_OFF)),
            // To OpenSSH the second is a comment. A line of JSON may well list several.
            2.. if !has_quotes => keys = vec![Err(fault::TWO_ON_A_LINE)],
            _ => {}
        }
        found.extend(keys.into_iter().map(|key| Entry::of("OpenSSH", key)));
    }
}

/// The key in the contents of an `OPENSSH PRIVATE KEY` block.
pub fn secret_entry(file: &[u8], password: &Password) -> Entry {
    Entry { role: Role::Secret, key: secret_key(file, password) }.described("OpenSSH", "")
}

fn secret_key(file: &[u8], password: &Password) -> Result<Key> {
    let mut file = Fields(file.strip_prefix(b"openssh-key-v1\0").ok_or(fault::SSH)?);
    let (cipher, derivation, mut options) = (file.name()?, file.name()?, Fields(file.next()?));
    require(file.number()? == 1)?;
    let (kind, curve, point) = Fields(file.next()?).public_key()?;
    if kind.starts_with("sk-") {
        return Err(fault::container("a security key's handle", "ssh-keygen -y -f FILE"));
    }
    let rare = || {
        let command = "ssh-keygen -p -Z aes256-ctr -f COPY_OF_FILE";
        fault::container("an OpenSSH key with a rare kind of encryption", command)
    };
    let cipher = Cipher::new(cipher).map_err(|_| rare())?;
    let mut secrets = file.next()?.to_vec();
    let tag = cipher.has_tag().then(|| file.0.try_into().or(Err(fault::CUT_OFF))).transpose()?;
    require(tag.is_some() || file.0.is_empty())?;
    if let Some((key_length, vector_length)) = cipher.key_and_iv_size() {
        let phrase = if derivation == "bcrypt" { password.for_key()? } else { return Err(rare()) };
        // ChaCha20's second key would encrypt the lengths of packets, and its nonce counts them.
        let is_chacha = cipher == Cipher::ChaCha20Poly1305;
        let mut derived = vec![0; if is_chacha { 64 } else { key_length + vector_length }];
        password.budget.bcrypt(phrase, options.next()?, options.number()?, &mut derived)?;
        let (key, vector) = derived.split_at(key_length);
        let vector = if is_chacha { &[0; 8] } else { vector };
        cipher.decrypt(key, vector, &mut secrets, tag).or(Err(fault::WRONG_PASSWORD))?;
    }

    let mut secrets = Fields(&secrets);
    if secrets.number()? != secrets.number()? {
        return Err(if cipher.is_none() { fault::SSH } else { fault::WRONG_PASSWORD });
    }
    let (inner_kind, _, inner_point) = secrets.public_key()?;
    let (secret, _comment) = (secrets.next()?, secrets.next()?);
    require(inner_kind == kind && secrets.0.iter().zip(1..=u8::MAX).all(|(&a, b)| a == b))?;
    // Ed25519's secret has the public key after it once more.
    let (secret, again) = match kind.starts_with(ECDSA) {
        true => (secret, point),
        false => secret.split_at_checked(point.len()).ok_or(fault::SSH)?,
    };
    let public_parts = [point, inner_point, again].map(<[u8]>::to_vec).into();
    Ok(Key { public_parts, ..Key::new(Some(curve), Some(secret), None) })
}

/// The public key as a line of `authorized_keys`.
pub fn encode(key_type: &KeyType, public_key: &[u8]) -> Result<Vec<u8>> {
    let kind = key_type.ssh.ok_or_else(|| fault::unnamed("OpenSSH", key_type.name))?;
    let names = [kind].into_iter().chain(kind.strip_prefix(ECDSA));
    let mut blob = Vec::new();
    for field in names.map(str::as_bytes).chain([public_key]) {
        blob.extend((field.len() as u32).to_be_bytes());
        blob.extend(field);
    }
    Ok(format!("{kind} {}\n", Base64::encode_string(&blob)).into_bytes())
}
