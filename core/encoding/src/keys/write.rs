//! Writes keys in DER as OpenSSL 3.0 does, with the public key beside the secret.

use super::asn1::{bits, octets, sequence, small, tagged};
use super::explicit;
use super::oid::{self, Oid};
use crate::curves::named::{self, Named};
use crate::numbered::numbered;
use alloc::vec::Vec;

numbered! {
    /// The structures that can be written.
    Structure { Pkcs8, Sec1, Spki }
}

/// What a key is for.
#[derive(Clone, Copy)]
pub enum Kind {
    Weierstrass(&'static Named),
    Ed25519,
    X25519,
}

/// A key to write.
pub struct Key<'a> {
    pub kind: Kind,
    oid: Oid,
    pub secret: &'a [u8],
    /// Uncompressed.
    pub public: &'a [u8],
}

impl<'a> Key<'a> {
    /// The key of the curve or algorithm with this OID, which is the one that it is written with.
    pub fn new(oid: Oid, secret: &'a [u8], public: &'a [u8]) -> Option<Self> {
        let kind = match oid {
            oid::ED25519 => Kind::Ed25519,
            oid::X25519 => Kind::X25519,
            _ => Kind::Weierstrass(curve_of(&oid)?),
        };
        Some(Self { kind, oid, secret, public })
    }

    /// Its PEM label.
    pub fn label(&self, structure: Structure) -> &'static str {
        match structure {
            Structure::Pkcs8 => "PRIVATE KEY",
            Structure::Sec1 if self.oid == oid::SM2 => "SM2 PRIVATE KEY",
            Structure::Sec1 => "EC PRIVATE KEY",
            Structure::Spki => "PUBLIC KEY",
        }
    }

    /// Its DER, with the curve by its OID unless `is_explicit`.
    pub fn encode(&self, structure: Structure, is_explicit: bool) -> Vec<u8> {
        let public = bits(self.public);
        let (id, secret) = (self.oid.to_der(), octets(self.secret));
        let sec1 =
            |parameters: &[u8]| sequence(&[&small(1), &secret, parameters, &context(1, &public)]);
        let (algorithm, key) = match self.kind {
            Kind::Weierstrass(curve) => {
                let parameters = if is_explicit { explicit::encode(curve) } else { id };
                if structure == Structure::Sec1 {
                    return sec1(&context(0, &parameters));
                }
                // The algorithm names the curve, so the key inside does not.
                (sequence(&[&oid::EC_PUBLIC_KEY.to_der(), &parameters]), sec1(&[]))
            }
            // RFC 8410.
            Kind::Ed25519 | Kind::X25519 => (sequence(&[&id]), secret),
        };
        match structure {
            Structure::Spki => sequence(&[&algorithm, &public]),
            _ => sequence(&[&small(0), &algorithm, &octets(&key)]),
        }
    }
}

/// The curve that has this among its OIDs.
pub fn curve_of(oid: &Oid) -> Option<&'static Named> {
    let is_it = |dotted: &&str| Oid::parse(dotted) == Some(*oid);
    named::ALL.into_iter().find(|curve| curve.oids.iter().any(is_it))
}

fn context(number: u8, field: &[u8]) -> Vec<u8> {
    tagged(0xa0 | number, &[field])
}
