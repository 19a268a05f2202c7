//! The block ciphers that key files are encrypted with, each in CBC mode.

use super::fault::{self, Result};
use super::oid::Oid;
use alloc::vec::Vec;
use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockCipherDecrypt, BlockModeDecrypt, BlockModeEncrypt, KeyInit, KeyIvInit};

/// The plaintext for a key, an initial vector and a ciphertext, if its padding is right.
type Decrypt = fn([&[u8]; 3]) -> Option<Vec<u8>>;

/// One cipher.
pub struct Cipher {
    /// Its name in a PEM header, if it has one.
    pub name: &'static [u8],
    pub oid: Oid,
    pub key_length: usize,
    pub block_length: usize,
    decrypt: Decrypt,
}

const fn cipher<C: BlockCipherDecrypt + KeyInit>(
    name: &'static str,
    oid: &str,
    lengths: [usize; 2],
) -> Cipher {
    Cipher {
        name: name.as_bytes(),
        oid: Oid::new_unwrap(oid),
        key_length: lengths[0],
        block_length: lengths[1],
        decrypt: |[key, vector, ciphertext]| {
            let decryptor = cbc::Decryptor::<C>::new_from_slices(key, vector).ok()?;
            decryptor.decrypt_padded_vec::<Pkcs7>(ciphertext).ok()
        },
    }
}

/// The one that is written.
pub const AES_256: Cipher =
    cipher::<aes::Aes256>("AES-256-CBC", "2.16.840.1.101.3.4.1.42", [32, 16]);

/// PKCS#12's own schemes (RFC 7292, appendix C), each of which derives its key with SHA-1.
pub static OF_PKCS12: [Cipher; 4] = [
    cipher::<des::TdesEde3>("", "1.2.840.113549.1.12.1.3", [24, 8]),
    cipher::<des::TdesEde2>("", "1.2.840.113549.1.12.1.4", [16, 8]),
    cipher::<rc2::Rc2>("", "1.2.840.113549.1.12.1.5", [16, 8]),
    cipher::<rc2::Rc2>("", "1.2.840.113549.1.12.1.6", [5, 8]),
];

/// Those of PBES2 and of traditional PEM.
pub static ALL: [Cipher; 5] = [
    AES_256,
    cipher::<aes::Aes192>("AES-192-CBC", "2.16.840.1.101.3.4.1.22", [24, 16]),
    cipher::<aes::Aes128>("AES-128-CBC", "2.16.840.1.101.3.4.1.2", [16, 16]),
    cipher::<des::TdesEde3>("DES-EDE3-CBC", "1.2.840.113549.3.7", [24, 8]),
    cipher::<sm4::Sm4>("SM4-CBC", "1.2.156.10197.1.104.2", [16, 16]),
];

impl Cipher {
    /// The plaintext. `derive` fills in the key, once the rest has the right lengths.
    pub fn decrypt(
        &self,
        [vector, ciphertext]: [&[u8]; 2],
        derive: impl FnOnce(&mut [u8]) -> Result<()>,
    ) -> Result<Vec<u8>> {
        if vector.len() != self.block_length {
            return Err(fault::MALFORMED);
        }
        if ciphertext.is_empty() || !ciphertext.len().is_multiple_of(self.block_length) {
            return Err(fault::CUT_OFF);
        }
        let key = &mut [0; 32][..self.key_length];
        derive(key)?;
        (self.decrypt)([key, vector, ciphertext]).ok_or(fault::WRONG_PASSWORD)
    }
}

/// The ciphertext by [`AES_256`].
pub fn encrypt(key: &[u8; 32], vector: &[u8; 16], plaintext: &[u8]) -> Vec<u8> {
    cbc::Encryptor::<aes::Aes256>::new(key.into(), vector.into())
        .encrypt_padded_vec::<Pkcs7>(plaintext)
}
