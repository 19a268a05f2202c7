//! Writes key files. DER is as OpenSSL 3.0 writes it, with the public key beside the secret.

use super::asn1::{bits, id, octets, sequence, small, tagged};
use super::fault::{self, Fault, Result};
use super::key_type::{KeyType, SM2};
use super::oid::{self, Oid};
use super::{cose, explicit, jwk, password, pem, ssh};
use crate::protocol::{ErrorCode, FileFormat, KeyToWrite, Structure};
use alloc::{format, vec::Vec};

/// The file of a key.
pub fn file(key: &KeyToWrite) -> Result<Vec<u8>> {
    let key_type = KeyType::named(key.curve).ok_or(fault::BAD_REQUEST)?;
    let secret_key = Some(key.secret_key).filter(|_| key.structure != Structure::Spki);
    match key.format {
        FileFormat::Jwk => return jwk::encode(&key_type, key.crv, secret_key, key.public_key),
        FileFormat::Cose => return cose::encode(&key_type, key.public_key),
        FileFormat::Openssh => return ssh::encode(&key_type, key.public_key),
        FileFormat::Pem | FileFormat::Der => {}
    }
    let plain = der(&key_type, key)?;
    let (label, der) = match (key.password, key.structure) {
        (Some(phrase), _) => ("ENCRYPTED PRIVATE KEY", password::seal(&plain, phrase, key.random)?),
        (_, Structure::Pkcs8) => ("PRIVATE KEY", plain),
        (_, Structure::Sec1) if key_type.name == SM2.name => ("SM2 PRIVATE KEY", plain),
        (_, Structure::Sec1) => ("EC PRIVATE KEY", plain),
        (_, Structure::Spki) => ("PUBLIC KEY", plain),
    };
    Ok(if key.format == FileFormat::Pem { pem::encode(label, &der) } else { der })
}

fn der(key_type: &KeyType, key: &KeyToWrite) -> Result<Vec<u8>> {
    let dotted = key_type.oids.iter().find(|&&oid| key.oid.is_none_or(|asked| asked == oid));
    let oid = dotted.and_then(|dotted| Oid::new(dotted).ok()).ok_or_else(|| {
        let message = format!("oid must be one of {}", key_type.oids.join(", "));
        Fault::new(ErrorCode::InvalidArgument, "other-oid", message)
    })?;
    let (secret, public) = (octets(key.secret_key), bits(key.public_key));
    let sec1 =
        |parameters: &[u8]| sequence(&[&small(1), &secret, parameters, &context(1, &public)]);
    let (algorithm, inner) = match key_type.curve() {
        Some(curve) => {
            let parameters = if key.is_explicit { explicit::encode(curve) } else { id(oid) };
            if key.structure == Structure::Sec1 {
                return Ok(sec1(&context(0, &parameters)));
            }
            // The algorithm names the curve, so the key inside does not.
            (sequence(&[&id(oid::EC_PUBLIC_KEY), &parameters]), sec1(&[]))
        }
        None if key.is_explicit || key.structure == Structure::Sec1 => {
            let message = format!("{} has no sec1 and no explicit parameters", key_type.name);
            return Err(Fault::new(ErrorCode::Unsupported, "other-structure", message));
        }
        // RFC 8410.
        None => (sequence(&[&id(oid)]), secret),
    };
    Ok(match key.structure {
        Structure::Spki => sequence(&[&algorithm, &public]),
        _ => sequence(&[&small(0), &algorithm, &octets(&inner)]),
    })
}

fn context(number: u8, field: &[u8]) -> Vec<u8> {
    tagged(0xa0 | number, &[field])
}
