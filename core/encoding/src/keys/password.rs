//! Keys under a password: PKCS#8 with PBES2 (RFC 8018) and PBKDF2 or scrypt (RFC 7914), and OpenSSL's
//! traditional PEM (after RFC 1423).

use super::asn1::{Value::*, fields, octets, only, sequence, small};
use super::cipher::{self, AES_256};
use super::fault::{Fault, Result};
use super::oid::{self, Oid};
use super::read::{self, Item, Role};
use super::text::{decode_base64, decode_hex, split_once};
use alloc::vec::Vec;
use core::cell::Cell;
use md5::{Digest, Md5};
use pbkdf2::pbkdf2_hmac;

/// The rounds that are written, as OWASP advises for SHA-256.
const ROUNDS: u32 = 600_000;

/// The most rounds of PBKDF2 that are read.
const MOST_ROUNDS: u32 = 10_000_000;
/// The most N·r·p of scrypt that is read: at most 1 GiB, and eight times OWASP's advice.
const MOST_WORK: u64 = 1 << 23;
/// The most r·p of scrypt, which counts a part of its work that N does not.
const MOST_WIDTH: u64 = 1 << 12;
/// The most encrypted keys in a file, each of which may take that long.
const MOST_KEYS: u8 = 2;

const NULL: [u8; 2] = [5, 0];

type Pbkdf2 = fn(&[u8], &[u8], u32, &mut [u8]);

const HMAC_SHA256: Oid = Oid::new_unwrap("1.2.840.113549.2.9");

/// PBKDF2 with each HMAC, the default first.
const HMACS: [(Oid, Pbkdf2); 6] = [
    (Oid::new_unwrap("1.2.840.113549.2.7"), pbkdf2_hmac::<sha1::Sha1>),
    (Oid::new_unwrap("1.2.840.113549.2.8"), pbkdf2_hmac::<sha2::Sha224>),
    (HMAC_SHA256, pbkdf2_hmac::<sha2::Sha256>),
    (Oid::new_unwrap("1.2.840.113549.2.10"), pbkdf2_hmac::<sha2::Sha384>),
    (Oid::new_unwrap("1.2.840.113549.2.11"), pbkdf2_hmac::<sha2::Sha512>),
    (Oid::new_unwrap("1.2.156.10197.1.401.2"), pbkdf2_hmac::<sm3::Sm3>),
];

/// The password for one file, if one was given.
#[derive(Default)]
pub struct Password<'a> {
    bytes: Option<&'a [u8]>,
    uses: Cell<u8>,
}

impl<'a> Password<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes: Some(bytes), uses: Cell::new(0) }
    }

    fn spend(&self) -> Result<&'a [u8]> {
        let bytes = self.bytes.ok_or(Fault::Encrypted)?;
        (self.uses.replace(self.uses.get() + 1) < MOST_KEYS)
            .then_some(bytes)
            .ok_or(Fault::TooCostly)
    }

    /// The key in an `EncryptedPrivateKeyInfo`, from its two fields.
    pub fn open_pkcs8(&self, algorithm: &[u8], ciphertext: &[u8]) -> Result<Item> {
        let scheme = match fields(algorithm)?[..] {
            [Id(oid::PBES2), Sequence(scheme)] => fields(scheme)?,
            [Id(_), ..] => return Err(Fault::OtherEncryption),
            _ => return Err(Fault::Malformed),
        };
        let [Sequence(derivation), Sequence(encryption)] = scheme[..] else {
            return Err(Fault::Malformed);
        };
        let [Id(id), Octets(vector)] = fields(encryption)?[..] else {
            return Err(Fault::OtherEncryption);
        };
        let cipher =
            cipher::ALL.iter().find(|cipher| cipher.oid == id).ok_or(Fault::OtherEncryption)?;
        let password = self.spend()?;
        secret_item(&cipher.decrypt([vector, ciphertext], |key| derive(derivation, password, key))?)
    }

    /// The key in a squeezed PEM block, from its `DEK-Info` header on.
    pub fn open_traditional(&self, body: &[u8]) -> Result<Item> {
        let (_, header) = split_once(body, b"DEK-Info:").ok_or(Fault::CutOff)?;
        let (name, rest) = split_once(header, b",").ok_or(Fault::CutOff)?;
        let cipher = cipher::ALL.iter().find(|cipher| cipher.name.eq_ignore_ascii_case(name));
        let cipher = cipher.ok_or(Fault::OtherEncryption)?;
        let password = self.spend()?;
        let (vector, base64) =
            rest.split_at_checked(2 * cipher.block_length).ok_or(Fault::CutOff)?;
        let vector = decode_hex(vector).ok_or(Fault::CutOff)?;
        let ciphertext = decode_base64(base64).ok_or(Fault::Base64)?;
        secret_item(&cipher.decrypt([&vector, &ciphertext], |key| {
            // OpenSSL's `EVP_BytesToKey`, with one round and the start of the vector for a salt.
            let mut last = Vec::new();
            for piece in key.chunks_mut(16) {
                last = Md5::digest([&last, password, &vector[..8]].concat()).to_vec();
                piece.copy_from_slice(&last[..piece.len()]);
            }
            Ok(())
        })?)
    }
}

/// CBC has no tag, so a wrong password that passes the padding shows only as a key that is no key.
fn secret_item(plaintext: &[u8]) -> Result<Item> {
    let item = only(plaintext).and_then(|value| read::item(value, &Password::default()));
    item.ok().filter(|item| item.role == Role::Secret).ok_or(Fault::WrongPassword)
}

/// Fills `key` as the contents of a `keyDerivationFunc` say.
fn derive(derivation: &[u8], password: &[u8], key: &mut [u8]) -> Result<()> {
    let [Id(id), Sequence(parameters)] = fields(derivation)?[..] else {
        return Err(Fault::OtherEncryption);
    };
    let mut parameters = fields(parameters)?;
    // The optional `keyLength` can only repeat the cipher's.
    let at = if id == oid::SCRYPT { 4 } else { 2 };
    if matches!(parameters.get(at), Some(Integer(length)) if *length == [key.len() as u8]) {
        parameters.remove(at);
    }
    match (id, &parameters[..]) {
        (oid::PBKDF2, [Octets(salt), Integer(rounds), hmac @ ..]) => {
            let found = match hmac {
                [] => HMACS.first(),
                [Sequence(hmac)] => {
                    let id = fields(hmac)?.first().copied();
                    HMACS.iter().find(|(known, _)| matches!(id, Some(Id(id)) if id == *known))
                }
                _ => return Err(Fault::Malformed),
            };
            let (_, pbkdf2) = found.ok_or(Fault::OtherEncryption)?;
            pbkdf2(password, salt, cost(rounds, MOST_ROUNDS.into())? as u32, key);
            Ok(())
        }
        (oid::SCRYPT, [Octets(salt), Integer(n), Integer(r), Integer(p)]) => {
            let (n, r) = (cost(n, MOST_WORK)?, cost(r, MOST_WIDTH)?);
            let p = cost(p, (MOST_WORK / n).min(MOST_WIDTH) / r)?;
            let parameters = scrypt::Params::new(n.ilog2() as u8, r as u32, p as u32);
            let parameters = parameters.ok().filter(|_| n > 1 && n.is_power_of_two());
            // The crate would end the process for want of memory.
            Vec::<[u8; 128]>::new().try_reserve_exact((n * r) as usize).or(Err(Fault::NoMemory))?;
            scrypt::scrypt(password, salt, &parameters.ok_or(Fault::Malformed)?, key)
                .or(Err(Fault::Malformed))
        }
        (oid::PBKDF2 | oid::SCRYPT, _) => Err(Fault::Malformed),
        _ => Err(Fault::OtherEncryption),
    }
}

/// The value of a positive INTEGER that is at most `most`.
fn cost(contents: &[u8], most: u64) -> Result<u64> {
    let value = contents
        .iter()
        .fold(0u64, |sum, &byte| sum.saturating_mul(256).saturating_add(byte.into()));
    match contents {
        [0..0x80, ..] if value > most => Err(Fault::TooCostly),
        [0..0x80, ..] if value > 0 => Ok(value),
        _ => Err(Fault::Malformed),
    }
}

/// The `EncryptedPrivateKeyInfo` of a PKCS#8 key. The random bytes are the salt and the vector.
pub fn seal(pkcs8: &[u8], password: &[u8], [salt, vector]: &[[u8; 16]; 2]) -> Vec<u8> {
    let mut key = [0; 32];
    pbkdf2_hmac::<sha2::Sha256>(password, salt, ROUNDS, &mut key);
    let named = |id: Oid, parameters: Vec<u8>| sequence(&[&id.to_der(), &parameters]);
    let hmac = named(HMAC_SHA256, NULL.into());
    let parameters = sequence(&[&octets(salt), &small(ROUNDS as usize), &hmac]);
    let encryption = named(AES_256.oid, octets(vector));
    let scheme = sequence(&[&named(oid::PBKDF2, parameters), &encryption]);
    let ciphertext = octets(&cipher::encrypt(&key, vector, pkcs8));
    sequence(&[&named(oid::PBES2, scheme), &ciphertext])
}
