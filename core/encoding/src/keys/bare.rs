//! Bare keys: bytes that do not say what they are, as tokens, phones and other languages give them.

use super::asn1::{Value::Octets, only};
use super::clues::may_have_vartime;
use super::entry::{Key, to_length};
use super::fault::{self, Fault, Result};
use super::key_type::{Form, KeyType, X25519};
use super::text::{self, decode_base64, hex_digits, is_any, starts_with, without};
use crate::protocol::{ErrorCode, Half, TextEncoding};
use alloc::{format, string::String, vec::Vec};

/// No key has more characters, and base58 takes time by their square.
const LONGEST_TEXT: usize = 2048;

/// What a message calls one way to read some bytes, and the key that it gives.
type Reading = (&'static str, Key);

/// The key in `file`, which is read as text if `is_text`.
pub fn read(
    key_type: &KeyType,
    half: Half,
    (file, is_text): (&[u8], bool),
    encoding: Option<TextEncoding>,
) -> Result<Key> {
    let (bytes, doubt) = match is_text || encoding.is_some() {
        true => decode(file, encoding).ok_or(fault::BARE_TEXT)?,
        false => (file.to_vec(), None),
    };
    let key = reading(key_type, half, &bytes).map(|(_, key)| key);
    let is_point = half == Half::Public && key_type.curve().is_some() && is_point(key_type, &bytes);
    match (key, doubt) {
        (_, Some(doubt)) if doubt == fault::AMBIGUOUS_TEXT && !is_point => Err(doubt),
        (Some(key), Some(doubt)) if half == Half::Secret && key.public_parts.is_empty() => {
            Err(doubt)
        }
        (Some(key), _) => Ok(key),
        (None, _) => Err(misfit(key_type, half, &bytes)),
    }
}

/// The bytes of text, and the reason to doubt them if there is one.
fn decode(file: &[u8], encoding: Option<TextEncoding>) -> Option<(Vec<u8>, Option<Fault>)> {
    let text = text::unescape(&text::decode(file));
    let (hex, digits) = (hex_digits(text.as_bytes()), without(text.as_bytes(), b" \t\r\n\"'"));
    let from_hex = || {
        // A number that was printed as such may lack its first zero.
        let bytes = text::decode_hex(&[&b"0"[..hex.len() % 2], &hex].concat())?;
        Some((bytes, (hex.len() % 2 == 1).then_some(fault::ODD_DIGITS)))
    };
    match encoding {
        Some(TextEncoding::Hex) => from_hex(),
        Some(TextEncoding::Base64) => Some((decode_base64(&digits)?, None)),
        Some(TextEncoding::Base58) => Some((decode_base58(&digits)?, None)),
        None => from_hex().or_else(|| match digits.len() {
            43 | 44 if !is_any(digits[digits.len() - 1], b"=") => {
                Some((decode_base64(&digits).unwrap_or_default(), Some(fault::AMBIGUOUS_TEXT)))
            }
            _ => Some((decode_base64(&digits)?, None)),
        }),
    }
}

pub fn decode_base58(digits: &[u8]) -> Option<Vec<u8>> {
    (digits.len() <= LONGEST_TEXT).then(|| bs58::decode(digits).into_vec().ok())?
}

fn is_point(key_type: &KeyType, bytes: &[u8]) -> bool {
    match (key_type.form, bytes) {
        (Form::Octets(length), _) => bytes.len() == length,
        (_, [2 | 3, x @ ..]) => x.len() == key_type.coordinate_length(),
        (_, [4 | 6 | 7, xy @ ..]) => xy.len() == 2 * key_type.coordinate_length(),
        _ => false,
    }
}

/// The one way to read `bytes` as this half of a key. No two forms have the same length.
pub fn reading(key_type: &KeyType, half: Half, bytes: &[u8]) -> Option<Reading> {
    let key = |secret, point: Option<&[u8]>| Key::new(Some(key_type.name), secret, point);
    let public = |form, point: &[u8]| Some((form, key(None, Some(point))));
    let (length, full) = (key_type.coordinate_length(), key_type.secret_length());
    // Java's sign byte, and the zero that pads a scalar to a longer field, are no secret.
    let is_scalar = |bytes: &[u8]| {
        (full..=full.max(length) + 1).contains(&bytes.len()) && to_length(bytes, full).is_some()
    };
    match (half, key_type.form) {
        (Half::Public, _) if is_point(key_type, bytes) => public("a point", bytes),
        (Half::Public, Form::Sec1(_)) if bytes.len() == 2 * length => {
            public("x and y with no prefix", &[&[4], bytes].concat())
        }
        (Half::Public, _) => match (only(bytes), bytes) {
            (Ok(Octets(point)), _) if is_point(key_type, point) => {
                public("PKCS#11's CKA_EC_POINT", point)
            }
            (_, [5, key @ ..]) if key_type.name == X25519.name && key.len() == length => {
                public("Signal's public key", key)
            }
            _ => cng_blob(key_type, half, bytes),
        },
        (Half::Secret, Form::Octets(_)) => match bytes.split_at_checked(full)? {
            (secret, []) => Some(("a secret key", key(Some(secret), None))),
            (secret, point) if point.len() == length => {
                Some(("a secret key and its public key", key(Some(secret), Some(point))))
            }
            _ => None,
        },
        (Half::Secret, _) if is_scalar(bytes) => Some(("a scalar", key(Some(bytes), None))),
        (Half::Secret, _) => match bytes.split_at_checked(1 + 2 * length)? {
            // The point confirms a scalar that has lost its leading zeros.
            (point @ [4, ..], secret) if (full - 2..=full + 1).contains(&secret.len()) => {
                Some(("an X9.63 private key", key(Some(secret), Some(point))))
            }
            _ => cng_blob(key_type, half, bytes),
        },
    }
}

/// Windows's `BCRYPT_ECCKEY_BLOB`: a magic word, the length of a number, x, y and perhaps the secret.
fn cng_blob(key_type: &KeyType, half: Half, bytes: &[u8]) -> Option<Reading> {
    let (head, numbers) = bytes.split_first_chunk::<8>().filter(|_| starts_with(bytes, b"EC"))?;
    let [_, _, usage, kind, length, 0, 0, 0] = *head else { return None };
    let (curve, is_secret) = match (usage, kind) {
        (b'K' | b'S', b'1'..=b'6') => {
            (["p256", "p384", "p521"][usize::from(kind - b'1') / 2], kind % 2 == 0)
        }
        (b'K' | b'D', b'P' | b'V') => (key_type.curve()?.name, kind == b'V'),
        _ => return None,
    };
    let (xy, secret) = numbers.split_at_checked(2 * usize::from(length))?;
    let key = Key::new(Some(curve), is_secret.then_some(secret), Some(&[&[4], xy].concat()));
    let is_whole = secret.len() == if is_secret { length.into() } else { 0 };
    (is_whole && is_secret == (half == Half::Secret)).then_some(("a Windows CNG blob", key))
}

fn word(half: Half) -> &'static str {
    if half == Half::Public { "public" } else { "secret" }
}

/// Why bytes that fit no form are refused.
fn misfit(key_type: &KeyType, half: Half, bytes: &[u8]) -> Fault {
    let other = if half == Half::Public { Half::Secret } else { Half::Public };
    let (count, length) = (bytes.len(), key_type.coordinate_length());
    let twice = "they could be read in two ways";
    let cause = match (half, key_type.form, reading(key_type, other, bytes)) {
        (Half::Public, Form::Sec1(_), _) if count == length => format!(
            "{twice}, as an x has two points: put 2 or 3 before it. A scalar needs raw: 'secret'"
        ),
        (Half::Public, Form::Sec1(_), _) if count == 2 * length - 1 => {
            format!("{twice}, as x or y may lack a zero: pad each")
        }
        (_, _, Some((form, _))) => {
            format!("they look like {form}, which needs raw: '{}'", word(other))
        }
        (Half::Secret, Form::Sec1(_), _) if count < key_type.secret_length() => format!(
            "it has {}, so this one is cut off, or needs zeros on the left",
            key_type.secret_length(),
        ),
        (Half::Secret, ..) => format!("the usual form has {}", key_type.secret_length()),
        (_, Form::Sec1(_), _) => format!("the usual form has {}", 1 + 2 * length),
        _ => format!("the usual form has {length}"),
    };
    let (half, name) = (word(half), key_type.name);
    let message = format!("these {count} bytes are no bare {half} key of {name}: {cause}");
    Fault::new(ErrorCode::InvalidKeyFile, "wrong-length", message)
}

/// What a file looks like as a bare key of one of `key_types`, and how to read that, if it does.
pub fn likeness(key_types: &[KeyType], file: &[u8]) -> Option<String> {
    let decoded = (file.len() <= LONGEST_TEXT).then(|| decode(file, None))?;
    let decoded = decoded.filter(|(bytes, _)| !bytes.is_empty());
    let bytes = decoded.as_ref().map_or(file, |(bytes, _)| bytes);
    let mut readings = Vec::new();
    for key_type in key_types {
        for half in [Half::Public, Half::Secret] {
            let Some((form, key)) = reading(key_type, half, bytes) else { continue };
            // The rank puts a point that is on its curve before a mere length that fits.
            let rank =
                match (key_type.curve(), key.public_keys.iter().chain(&key.public_parts).next()) {
                    (Some(curve), Some(point)) if !may_have_vartime(curve, point) => continue,
                    (Some(_), Some(_)) => 0,
                    (None, _) if bytes.len() == key_type.secret_length() => {
                        readings.push((1, "a string of bytes", "'public' or 'secret'".into()));
                        continue;
                    }
                    _ => 2,
                };
            readings.push((rank, form, format!("'{}'", word(half))));
        }
    }
    let (_, form, halves) = readings.into_iter().min_by_key(|(rank, ..)| *rank)?;
    Some(format!(
        "it looks like a bare key ({form}): read that with importKeyFor and {{ raw: {halves} }}"
    ))
}
