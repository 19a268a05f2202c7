//! Writes keys as OpenSSL 3.0 does: the curve by its OID, and the public key beside the secret.

use super::oid::{self, Oid};
use crate::numbered::numbered;
use alloc::vec::Vec;
use der::asn1::{AnyRef, BitStringRef};
use der::{Encode, Result, Tag, TagNumber};

numbered! {
    /// The structures that can be written.
    Structure {
        Pkcs8,
        Sec1,
        Spki,
    }
}

impl Structure {
    /// Its PEM label.
    pub fn label(self, curve: &Oid) -> &'static str {
        match self {
            Self::Pkcs8 => "PRIVATE KEY",
            Self::Sec1 if *curve == oid::SM2 => "SM2 PRIVATE KEY",
            Self::Sec1 => "EC PRIVATE KEY",
            Self::Spki => "PUBLIC KEY",
        }
    }

    /// Its DER.
    pub fn encode(self, curve: &Oid, secret: &[u8], public: &[u8]) -> Result<Vec<u8>> {
        let curve = curve.to_der()?;
        let algorithm = sequence(&[&oid::EC_PUBLIC_KEY.to_der()?, &curve])?;
        let public = BitStringRef::from_bytes(public)?.to_der()?;
        let sec1 = |parameters: &[u8]| {
            let secret = tagged(Tag::OctetString, secret)?;
            sequence(&[&1u8.to_der()?, &secret, parameters, &explicit(1, &public)?])
        };
        match self {
            Self::Pkcs8 => {
                // The algorithm names the curve, so the key inside does not.
                let key = tagged(Tag::OctetString, &sec1(&[])?)?;
                sequence(&[&0u8.to_der()?, &algorithm, &key])
            }
            Self::Sec1 => sec1(&explicit(0, &curve)?),
            Self::Spki => sequence(&[&algorithm, &public]),
        }
    }
}

fn tagged(tag: Tag, contents: &[u8]) -> Result<Vec<u8>> {
    AnyRef::new(tag, contents)?.to_der()
}

fn sequence(fields: &[&[u8]]) -> Result<Vec<u8>> {
    tagged(Tag::Sequence, &fields.concat())
}

fn explicit(number: u32, field: &[u8]) -> Result<Vec<u8>> {
    tagged(TagNumber(number).context_specific(true), field)
}
