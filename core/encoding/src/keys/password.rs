//! Encryption under a password: PBES2 (RFC 8018), the schemes of PKCS#12 (RFC 7292), and OpenSSL's
//! traditional PEM (after RFC 1423).

use super::asn1::{Value::*, fields, id, octets, sequence, small};
use super::cipher::{self, AES_256};
use super::fault::{self, Result};
use super::oid::{self, Oid};
use super::stretch::{Budget, SHA1, SHA256};
use super::text::{decode_base64, decode_hex, split_once};
use alloc::{string::String, vec::Vec};
use core::cell::Cell;
use md5::{Digest, Md5};
use pkcs12::kdf::Pkcs12KeyType;

/// The rounds that are written, as OWASP advises for SHA-256.
const ROUNDS: u32 = 600_000;

const NULL: [u8; 2] = [5, 0];

/// A password as each kind of scheme takes it.
#[derive(Clone, Default)]
pub struct Phrase<'a> {
    pub bytes: &'a [u8],
    /// For PKCS#12's own function: big-endian UTF-16, with a zero at its end.
    pub wide: Vec<u8>,
}

impl<'a> From<&'a [u8]> for Phrase<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        Self { bytes, wide: text.encode_utf16().chain([0]).flat_map(u16::to_be_bytes).collect() }
    }
}

/// The password for one file, if one was given, and what may be spent on opening that file.
#[derive(Default)]
pub struct Password<'a> {
    pub given: Option<&'a [u8]>,
    pub budget: Budget,
    keys_left: Cell<usize>,
}

impl<'a> Password<'a> {
    pub fn new(given: Option<&'a [u8]>, max_memory: u32, most_keys: usize) -> Self {
        Self {
            given,
            budget: Budget::new(given.is_some(), max_memory),
            keys_left: most_keys.into(),
        }
    }

    /// Counts one more encrypted key.
    pub fn count_key(&self) -> Result<()> {
        let left = self.keys_left.get().checked_sub(1).ok_or(fault::TOO_MANY_KEYS)?;
        self.keys_left.set(left);
        Ok(())
    }

    /// The password, for one more encrypted key.
    pub fn for_key(&self) -> Result<&'a [u8]> {
        let given = self.given.ok_or(fault::PASSWORD_REQUIRED)?;
        self.count_key().map(|()| given)
    }

    /// The plaintext under the scheme that the contents of an `AlgorithmIdentifier` name.
    pub fn decrypt(&self, phrase: Phrase, algorithm: &[u8], ciphertext: &[u8]) -> Result<Vec<u8>> {
        let find = |ciphers: &'static [cipher::Cipher], id| {
            ciphers.iter().find(|cipher| cipher.oid == id).ok_or(fault::OTHER_ENCRYPTION)
        };
        let [Id(scheme), Sequence(parameters)] = fields(algorithm)?[..] else {
            return Err(fault::MALFORMED);
        };
        match (scheme, &fields(parameters)?[..]) {
            (oid::PBES2, &[Sequence(derivation), Sequence(encryption)]) => {
                let [Id(id), Octets(vector)] = fields(encryption)?[..] else {
                    return Err(fault::OTHER_ENCRYPTION);
                };
                let derive = |key: &mut [u8]| self.budget.derive(derivation, phrase.bytes, key);
                find(&cipher::ALL, id)?.decrypt([vector, ciphertext], derive)
            }
            (oid::PBES2, _) => Err(fault::MALFORMED),
            (_, &[Octets(salt), rounds]) => {
                let cipher = find(&cipher::OF_PKCS12, scheme)?;
                let derive = |what| self.budget.pkcs12(SHA1, [&phrase.wide, salt], rounds, what);
                let vector = derive((Pkcs12KeyType::Iv, cipher.block_length))?;
                cipher.decrypt([&vector, ciphertext], |key| {
                    key.copy_from_slice(&derive((Pkcs12KeyType::EncryptionKey, key.len()))?);
                    Ok(())
                })
            }
            _ => Err(fault::OTHER_ENCRYPTION),
        }
    }

    /// The plaintext of a squeezed PEM block, from its `DEK-Info` header on.
    pub fn decrypt_traditional(&self, body: &[u8]) -> Result<Vec<u8>> {
        let (_, header) = split_once(body, b"DEK-Info:").ok_or(fault::CUT_OFF)?;
        let (name, rest) = split_once(header, b",").ok_or(fault::CUT_OFF)?;
        let cipher = cipher::ALL.iter().find(|cipher| cipher.name.eq_ignore_ascii_case(name));
        let cipher = cipher.ok_or(fault::OTHER_ENCRYPTION)?;
        let password = self.for_key()?;
        let (vector, base64) =
            rest.split_at_checked(2 * cipher.block_length).ok_or(fault::CUT_OFF)?;
        let vector = decode_hex(vector).ok_or(fault::CUT_OFF)?;
        let ciphertext = decode_base64(base64).ok_or(fault::BASE64)?;
        cipher.decrypt([&vector, &ciphertext], |key| {
            // OpenSSL's `EVP_BytesToKey`, with one round and the start of the vector for a salt.
            let mut last = Vec::new();
            for piece in key.chunks_mut(16) {
                last = Md5::digest([&last, password, &vector[..8]].concat()).to_vec();
                piece.copy_from_slice(&last[..piece.len()]);
            }
            Ok(())
        })
    }
}

/// The `EncryptedPrivateKeyInfo` of a PKCS#8 key. The 32 random bytes are the salt and the vector.
pub fn seal(pkcs8: &[u8], password: &[u8], random: &[u8]) -> Result<Vec<u8>> {
    let ([salt, vector], []) = random.as_chunks() else { return Err(fault::BAD_REQUEST) };
    let mut key = [0; 32];
    (SHA256.pbkdf2)(password, salt, ROUNDS, &mut key);
    let named = |oid: Oid, parameters: Vec<u8>| sequence(&[&id(oid), &parameters]);
    let hmac = named(SHA256.hmac[0], NULL.into());
    let parameters = sequence(&[&octets(salt), &small(ROUNDS as usize), &hmac]);
    let encryption = named(AES_256.oid, octets(vector));
    let scheme = sequence(&[&named(oid::PBKDF2, parameters), &encryption]);
    let ciphertext = octets(&cipher::encrypt(&key, vector, pkcs8));
    Ok(sequence(&[&named(oid::PBES2, scheme), &ciphertext]))
}
