//! Key stretching: the functions that turn a password into a key, and the limits on their work.

use super::asn1::{Value, Value::*, fields};
use super::fault::{self, Fault, Result};
use super::oid::{self, Oid};
use crate::protocol::ErrorCode;
use alloc::{format, vec::Vec};
use core::cell::Cell;
use hmac::digest::{Digest, FixedOutputReset, block_api::BlockSizeUser};
use hmac::{EagerHash, Hmac, KeyInit, Mac};
use pkcs12::kdf::{self, Pkcs12KeyType};

/// The most rounds of PBKDF2, or of PKCS#12's function.
const MOST_ROUNDS: u64 = 10_000_000;
const MOST_BCRYPT_ROUNDS: u64 = 1 << 10;
/// The most N·r·p of scrypt: eight times OWASP's advice.
const MOST_WORK: u64 = 1 << 23;
/// The most r·p of scrypt, which counts a part of its work that N does not.
const MOST_WIDTH: u64 = 1 << 12;
/// PBKDF2 hashes the salt again for each block that it gives, and scrypt asks it for thousands.
const MOST_SALT: usize = 1024;

/// Work is counted in shares, of which a derivation at its limit takes this many.
const SHARES: u64 = 1000;

type Pkcs12Kdf = fn(&[u8], &[u8], Pkcs12KeyType, i32, usize) -> der::Result<Vec<u8>>;

/// A hash that files may name, and what is built on it.
pub struct Prf {
    pub hash: Oid,
    /// The OIDs of its HMAC.
    pub hmac: &'static [Oid],
    pub length: usize,
    pub pbkdf2: fn(&[u8], &[u8], u32, &mut [u8]),
    pkcs12: Pkcs12Kdf,
    /// Whether a key and a message have this HMAC.
    pub verify: fn([&[u8]; 3]) -> bool,
}

const fn prf<H>(length: usize, hash: &str, hmac: &'static [Oid]) -> Prf
where
    H: Digest + EagerHash + FixedOutputReset + BlockSizeUser,
{
    Prf {
        hash: Oid::new_unwrap(hash),
        hmac,
        length,
        pbkdf2: pbkdf2::pbkdf2_hmac::<H>,
        pkcs12: kdf::derive_key::<H>,
        verify: |[key, message, tag]| {
            let hmac = Hmac::<H>::new_from_slice(key);
            hmac.is_ok_and(|hmac| hmac.chain_update(message).verify_slice(tag).is_ok())
        },
    }
}

macro_rules! prfs {
    ($($hash:ty, $length:literal, $oid:literal, $($hmac:literal),+;)+) => {
        [$(prf::<$hash>($length, $oid, const { &[$(Oid::new_unwrap($hmac)),+] })),+]
    };
}

static PRFS: [Prf; 8] = prfs! {
    sha1::Sha1, 20, "1.3.14.3.2.26", "1.2.840.113549.2.7";
    sha2::Sha256, 32, "2.16.840.1.101.3.4.2.1", "1.2.840.113549.2.9";
    sha2::Sha224, 28, "2.16.840.1.101.3.4.2.4", "1.2.840.113549.2.8";
    sha2::Sha384, 48, "2.16.840.1.101.3.4.2.2", "1.2.840.113549.2.10";
    sha2::Sha512, 64, "2.16.840.1.101.3.4.2.3", "1.2.840.113549.2.11";
    sha2::Sha512_224, 28, "2.16.840.1.101.3.4.2.5", "1.2.840.113549.2.12";
    sha2::Sha512_256, 32, "2.16.840.1.101.3.4.2.6", "1.2.840.113549.2.13";
    sm3::Sm3, 32, "1.2.156.10197.1.401", "1.2.156.10197.1.401.2", "1.2.156.10197.1.401.3.1";
};

pub static SHA1: &Prf = &PRFS[0];
pub static SHA256: &Prf = &PRFS[1];

impl Prf {
    /// The one whose hash or HMAC the contents of an `AlgorithmIdentifier` name.
    pub fn named(algorithm: &[u8]) -> Result<&'static Self> {
        let [Id(id), ..] = fields(algorithm)?[..] else { return Err(fault::MALFORMED) };
        let found = PRFS.iter().find(|prf| prf.hash == id || prf.hmac.contains(&id));
        found.ok_or(fault::OTHER_ENCRYPTION)
    }
}

/// The stretching that one file may still ask for.
#[derive(Default)]
pub struct Budget {
    shares: Cell<u64>,
    max_memory: u64,
}

impl Budget {
    /// Without a password only PKCS#12 is opened, by the empty one. Anyone can send such a file, so
    /// it gets what its usual writers need and no more.
    pub fn new(has_password: bool, max_memory: u32) -> Self {
        let shares = if has_password { 2 * SHARES } else { SHARES / 100 };
        Self { shares: shares.into(), max_memory: max_memory.into() }
    }

    /// Pays for a derivation that asks for `work`, where it may ask for `most`.
    pub fn spend(&self, salt: &[u8], work: u64, most: u64) -> Result<()> {
        if work > most || salt.len() > MOST_SALT {
            return Err(fault::TOO_COSTLY);
        }
        let left = self.shares.get().checked_sub((work * SHARES).div_ceil(most));
        left.map(|left| self.shares.set(left)).ok_or(fault::TOO_COSTLY)
    }

    /// Fills `key` as the contents of a `keyDerivationFunc` say: RFC 8018 and RFC 7914.
    pub fn derive(&self, derivation: &[u8], password: &[u8], key: &mut [u8]) -> Result<()> {
        let [Id(id), Sequence(parameters)] = fields(derivation)?[..] else {
            return Err(fault::OTHER_ENCRYPTION);
        };
        let mut parameters = fields(parameters)?;
        // The optional `keyLength` can only repeat the one that is needed.
        let at = if id == oid::SCRYPT { 4 } else { 2 };
        if parameters.get(at).is_some_and(|&length| count(length) == Ok(key.len() as u64)) {
            parameters.remove(at);
        }
        let (prf, salt, rounds) = match (id, &parameters[..]) {
            (oid::PBKDF2, &[Octets(salt), rounds]) => (SHA1, salt, count(rounds)?),
            (oid::PBKDF2, &[Octets(salt), rounds, Sequence(prf)]) => {
                (Prf::named(prf)?, salt, count(rounds)?)
            }
            (oid::SCRYPT, &[Octets(salt), n, r, p]) => {
                return self.scrypt(password, salt, [count(n)?, count(r)?, count(p)?], key);
            }
            (oid::PBKDF2 | oid::SCRYPT, _) => return Err(fault::MALFORMED),
            _ => return Err(fault::OTHER_ENCRYPTION),
        };
        self.spend(salt, rounds, MOST_ROUNDS)?;
        (prf.pbkdf2)(password, salt, rounds as u32, key);
        Ok(())
    }

    fn scrypt(&self, password: &[u8], salt: &[u8], cost: [u64; 3], key: &mut [u8]) -> Result<()> {
        let [n, r, p] = cost;
        let width = r.saturating_mul(p);
        // A wide derivation costs as much as one with a larger N.
        self.spend(salt, width.saturating_mul(n.max(MOST_WORK / MOST_WIDTH)), MOST_WORK)?;
        let memory = 128 * n * r;
        if memory > self.max_memory {
            let message = format!(
                "the file's key stretching needs {memory} bytes of memory, and the limit is {}: \
                 raise the option maxMemory if you trust the file",
                self.max_memory,
            );
            return Err(Fault::new(ErrorCode::LimitExceeded, "max-memory", message));
        }
        let parameters = scrypt::Params::new(n.ilog2() as u8, r as u32, p as u32).ok();
        let parameters = parameters.filter(|_| n > 1 && n.is_power_of_two());
        // The crate would end the process for want of memory.
        Vec::<u8>::new().try_reserve_exact(memory as usize).or(Err(fault::NO_MEMORY))?;
        scrypt::scrypt(password, salt, &parameters.ok_or(fault::MALFORMED)?, key)
            .or(Err(fault::MALFORMED))
    }

    /// PKCS#12's function (RFC 7292, appendix B), for a key of this purpose and length.
    pub fn pkcs12(
        &self,
        prf: &Prf,
        [password, salt]: [&[u8]; 2],
        rounds: Value,
        (purpose, length): (Pkcs12KeyType, usize),
    ) -> Result<Vec<u8>> {
        self.spend(salt, count(rounds)?, MOST_ROUNDS)?;
        Ok((prf.pkcs12)(password, salt, purpose, count(rounds)? as i32, length)?)
    }

    /// Fills `key` by OpenSSH's function.
    pub fn bcrypt(&self, password: &[u8], salt: &[u8], rounds: u32, key: &mut [u8]) -> Result<()> {
        if salt.is_empty() || rounds == 0 {
            return Err(fault::SSH);
        }
        self.spend(salt, rounds.into(), MOST_BCRYPT_ROUNDS)?;
        // All that is left for it to refuse is an empty password.
        bcrypt_pbkdf::bcrypt_pbkdf(password, salt, rounds, key).or(Err(fault::WRONG_PASSWORD))
    }
}

/// The value of a positive INTEGER, or the largest number if it is larger.
pub fn count(value: Value) -> Result<u64> {
    let Integer(digits @ [0..0x80, ..]) = value else { return Err(fault::MALFORMED) };
    let next = |sum: u64, &digit: &u8| sum.saturating_mul(256).saturating_add(digit.into());
    Some(digits.iter().fold(0, next)).filter(|&count| count > 0).ok_or(fault::MALFORMED)
}
