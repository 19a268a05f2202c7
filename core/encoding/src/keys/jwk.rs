//! JSON Web Keys: RFC 7517, RFC 7518 (6.2), RFC 8037 and RFC 8812, and Azure Key Vault's spellings.

use super::entry::{ALGORITHMS, Key, point_of};
use super::fault::{self, Fault, Result};
use super::key_type::KeyType;
use super::text::decode_base64;
use alloc::{format, string::String, vec::Vec};
use base64ct::{Base64UrlUnpadded, Encoding};
use serde_json::Value;

/// No longer `kty` is quoted, since it could be a key.
const LONGEST_KTY: usize = 12;

/// The key in one JWK. Some writers give `null` for a member that they lack.
pub fn key(jwk: &Value) -> Result<Key> {
    let spelt = jwk["kty"].as_str().filter(|kty| kty.len() <= LONGEST_KTY);
    let spelt = spelt.ok_or_else(|| bad_member("kty", "'EC' or 'OKP'"))?;
    let crv = jwk["crv"].as_str().map(|crv| if crv == "P-256K" { "secp256k1" } else { crv });
    let key_type = crv.and_then(KeyType::named).filter(|row| !row.oids.is_empty());
    let key_type = match (spelt.trim_end_matches("-HSM"), key_type) {
        ("oct", _) => return Err(fault::algorithm("symmetric")),
        ("AKP", _) => return Err(fault::algorithm("post-quantum")),
        ("RSA", _) => return Err(fault::algorithm("RSA")),
        (kty, Some(key_type)) if kty == kty_of(&key_type) => key_type,
        (_, Some(key_type)) => {
            return Err(bad_member("kty", &format!("'{}', but is '{spelt}'", kty_of(&key_type))));
        }
        ("EC" | "OKP", None) => {
            let crv = crv.filter(|&crv| KeyType::named(crv).is_none());
            return Ok(Key::new(
                Some(crv.ok_or_else(|| bad_member("crv", "a curve"))?),
                None,
                None,
            ));
        }
        (_, None) => return Err(fault::algorithm(format_args!("that of the \"kty\" '{spelt}'"))),
    };

    let secret = (!jwk["d"].is_null()).then(|| bytes(jwk, "d")).transpose()?;
    let point = match &secret {
        Some(secret) if jwk["x"].is_null() && jwk["y"].is_null() => {
            // With no public part to check it against, nothing else tells a short number from a cut one.
            (secret.len() >= key_type.secret_length()).then_some(None).ok_or(fault::SHORT_JWK)?
        }
        _ if key_type.curve().is_none() => Some(bytes(jwk, "x")?),
        _ => Some(point_of(&key_type, &bytes(jwk, "x")?, &bytes(jwk, "y")?).ok_or_else(|| {
            fault::malformed(format!("the JWK's \"x\" or \"y\" is too long for {}", key_type.name))
        })?),
    };
    let named = ALGORITHMS.iter().find(|row| row.1.iter().any(|&alg| jwk["alg"] == alg));
    // Bytes that were no text have been replaced, so such a `kid` is not the file's.
    let kid = jwk["kid"].as_str().filter(|kid| !kid.contains(char::REPLACEMENT_CHARACTER));
    Ok(Key {
        kid: kid.map(String::from),
        hash: named.map(|row| row.0),
        ..Key::new(Some(key_type.name), secret.as_deref(), point.as_deref())
    })
}

fn kty_of(key_type: &KeyType) -> &'static str {
    if key_type.curve().is_some() { "EC" } else { "OKP" }
}

fn bad_member(name: &str, wanted: &str) -> Fault {
    fault::malformed(format!("a JWK's \"{name}\" must be {wanted}"))
}

/// A member in base64, or as the bytes that Azure's library has already decoded.
fn bytes(jwk: &Value, name: &str) -> Result<Vec<u8>> {
    let bytes = match &jwk[name] {
        Value::String(text) => decode_base64(text.as_bytes()),
        Value::Array(bytes) => bytes.iter().map(|byte| byte.as_u64()?.try_into().ok()).collect(),
        _ => None,
    };
    bytes
        .ok_or_else(|| bad_member(name, "a string of base64url: it is missing, cut off or damaged"))
}

/// The JWK of an uncompressed public key. `crv` stands in if JWK has no name for its curve.
pub fn encode(
    key_type: &KeyType,
    crv: Option<&str>,
    secret_key: Option<&[u8]>,
    public_key: &[u8],
) -> Result<Vec<u8>> {
    let crv = key_type.jwk.or(crv).ok_or_else(|| fault::unnamed("JWK", key_type.name))?;
    let mut json = format!(r#"{{"kty":"{}","crv":{}"#, kty_of(key_type), Value::from(crv));
    let coordinates = ["x", "y"].into_iter().zip(key_type.coordinates(public_key));
    for (name, bytes) in coordinates.chain(secret_key.map(|secret| ("d", secret))) {
        json += &format!(r#","{name}":"{}""#, Base64UrlUnpadded::encode_string(bytes));
    }
    Ok((json + "}").into_bytes())
}
