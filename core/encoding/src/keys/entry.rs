//! What the reader of each format gives: one entry for each structure in a file.

use super::fault::{self, Result};
use super::key_type::KeyType;
use crate::field::Choice;
use crate::protocol::Hash;
use alloc::{string::String, vec, vec::Vec};

/// What a structure is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Parameters,
    Secret,
    Public,
    /// A certificate, with its two distinguished names in DER.
    Certificate {
        issuer: Vec<u8>,
        subject: Vec<u8>,
    },
    /// Something that a file may hold beside its keys, and that is refused when alone.
    Bystander,
}

/// One structure. A key that cannot be used spoils only `key`, since the file may not need it: the
/// certificate of an RSA authority can follow an elliptic-curve key.
pub struct Entry {
    pub role: Role,
    pub key: Result<Key>,
}

impl Entry {
    /// For a format in which only the key itself tells whether it is secret.
    pub fn of(format: &str, key: Result<Key>) -> Self {
        let is_secret = key.as_ref().is_ok_and(|key| key.secret.is_some());
        Self { role: if is_secret { Role::Secret } else { Role::Public }, key }
            .described(format, "")
    }

    pub fn bystander(fault: fault::Fault) -> Self {
        Self { role: Role::Bystander, key: Err(fault) }
    }

    /// The same, with these words around the name of its format.
    pub fn described(mut self, before: &str, after: &str) -> Self {
        self.key.iter_mut().for_each(|key| key.format = [before, &key.format, after].concat());
        self
    }

    /// Whether it has a place in a set of keys, be it one that the package can use or not.
    pub fn is_key(&self) -> bool {
        !matches!(self.role, Role::Parameters | Role::Bystander)
    }
}

/// What a file says of a key. No point in it has been checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Key {
    /// The name of its [`KeyType`], or else the file's name for a curve that is none.
    pub curve: Option<String>,
    pub secret: Option<Vec<u8>>,
    /// The public keys that are stored with the secret.
    pub public_parts: Vec<Vec<u8>>,
    /// The public keys that stand alone.
    pub public_keys: Vec<Vec<u8>>,
    /// The keys of certificates, of which one must be the secret's.
    pub certified: Vec<Vec<u8>>,
    pub kid: Option<String>,
    pub hash: Option<Hash>,
    /// What people call the form in which it came, such as `SPKI in PEM`.
    pub format: String,
}

impl Key {
    pub fn new(curve: Option<&str>, secret: Option<&[u8]>, point: Option<&[u8]>) -> Self {
        let curve = curve.map(|name| KeyType::named(name).map_or(name, |known| known.name).into());
        let mut key = Self { curve, secret: secret.map(<[u8]>::to_vec), ..Self::default() };
        let points = if secret.is_some() { &mut key.public_parts } else { &mut key.public_keys };
        points.extend(point.map(<[u8]>::to_vec));
        key
    }

    pub fn key_type(&self) -> Option<KeyType> {
        KeyType::named(self.curve.as_ref()?)
    }

    /// Takes note of another mention of its curve. One that the package lacks prevails.
    pub fn agree_on(&mut self, curve: Option<&str>) -> Result<()> {
        let Some(curve) = curve else { return Ok(()) };
        match (self.key_type(), KeyType::named(curve)) {
            (Some(one), Some(other)) if one.name != other.name => {
                return Err(fault::two_curves(one.name, other.name));
            }
            (None, _) if self.curve.is_some() => {}
            (_, other) => self.curve = Some(other.map_or(curve, |other| other.name).into()),
        }
        Ok(())
    }
}

/// A big-endian number in exactly `length` bytes, unless it is too large. It may be a secret.
pub fn to_length(number: &[u8], length: usize) -> Option<Vec<u8>> {
    let (excess, digits) = number.split_at(number.len().saturating_sub(length));
    let fits = Choice::is_zero(excess.iter().fold(0, |any, &byte| any | u64::from(byte)));
    fits.declassify().then(|| [&vec![0; length - digits.len()], digits].concat())
}

/// The uncompressed point with these coordinates, which some writers give as signed or shortened numbers.
pub fn point_of(key_type: &KeyType, x: &[u8], y: &[u8]) -> Option<Vec<u8>> {
    let [x, y] = [x, y].map(|number| to_length(number, key_type.coordinate_length()));
    Some([vec![4], x?, y?].concat())
}

/// The hash of ECDSA under each `alg` of JOSE, and under its numbers in COSE.
pub const ALGORITHMS: [(Hash, &[&str], &[i64]); 3] = [
    (Hash::Sha256, &["ES256", "ES256K"], &[-7, -9, -47, -265]),
    (Hash::Sha384, &["ES384"], &[-35, -51, -266, -267]),
    (Hash::Sha512, &["ES512"], &[-36, -52, -268]),
];
