//! The table of key types: what each format calls a key of each curve or scheme.

use crate::curves::named::{self, Named};

/// How a type's keys are laid out.
#[derive(Clone, Copy)]
pub enum Form {
    /// A big-endian scalar, and a point as SEC 1 has it.
    Sec1(&'static Named),
    /// Two strings of this many bytes, as RFC 8410 has them.
    Octets(usize),
}

/// One row.
#[derive(Clone, Copy)]
pub struct KeyType {
    /// The name that the package exports it under.
    pub name: &'static str,
    pub form: Form,
    /// Dotted. The first is written by default.
    pub oids: &'static [&'static str],
    /// A JWK's `crv`.
    pub jwk: Option<&'static str>,
    /// COSE's `crv`, and the usual `alg` of a key that signs.
    pub cose: Option<(i64, Option<i64>)>,
    /// OpenSSH's name.
    pub ssh: Option<&'static str>,
    /// The multicodec numbers of a public key and of a secret one.
    pub multicodec: Option<[u16; 2]>,
}

/// BIP 340 has no files of its own. Its keys are those of secp256k1, with x alone for a point.
pub const SCHNORR: KeyType = octets("schnorr", 32, &[]);
pub const SM2: KeyType = sec1(&named::SM2).multicodec(0x1206, 0x1310);
pub const X25519: KeyType =
    octets("x25519", 32, &["1.3.101.110"]).jwk("X25519").cose(4, None).multicodec(0xec, 0x1302);

/// The types that have more names than their OIDs. Every other named curve is a type as well.
#[rustfmt::skip]
static ROWS: &[KeyType] = &[
    sec1(&named::P256).jwk("P-256").cose(1, Some(-7)).ssh("ecdsa-sha2-nistp256").multicodec(0x1200, 0x1306),
    sec1(&named::P384).jwk("P-384").cose(2, Some(-35)).ssh("ecdsa-sha2-nistp384").multicodec(0x1201, 0x1307),
    sec1(&named::P521).jwk("P-521").cose(3, Some(-36)).ssh("ecdsa-sha2-nistp521").multicodec(0x1202, 0x1308),
    sec1(&named::SECP256K1).jwk("secp256k1").cose(8, Some(-47)).multicodec(0xe7, 0x1301),
    sec1(&named::BRAINPOOLP256R1).cose(256, Some(-265)),
    sec1(&named::BRAINPOOLP320R1).cose(257, Some(-266)),
    sec1(&named::BRAINPOOLP384R1).cose(258, Some(-267)),
    sec1(&named::BRAINPOOLP512R1).cose(259, Some(-268)),
    SM2,
    octets("ed25519", 32, &["1.3.101.112"]).jwk("Ed25519").cose(6, Some(-8)).ssh("ssh-ed25519").multicodec(0xed, 0x1300),
    octets("ed448", 57, &["1.3.101.113"]).jwk("Ed448").cose(7, Some(-8)).multicodec(0x1203, 0x1311),
    X25519,
    octets("x448", 56, &["1.3.101.111"]).jwk("X448").cose(5, None).multicodec(0x1204, 0x1312),
    SCHNORR,
];

const fn sec1(curve: &'static Named) -> KeyType {
    KeyType { form: Form::Sec1(curve), ..octets(curve.name, 0, curve.oids) }
}

const fn octets(name: &'static str, length: usize, oids: &'static [&str]) -> KeyType {
    let form = Form::Octets(length);
    KeyType { name, form, oids, jwk: None, cose: None, ssh: None, multicodec: None }
}

impl KeyType {
    const fn jwk(self, crv: &'static str) -> Self {
        Self { jwk: Some(crv), ..self }
    }

    const fn cose(self, crv: i64, alg: Option<i64>) -> Self {
        Self { cose: Some((crv, alg)), ..self }
    }

    const fn ssh(self, name: &'static str) -> Self {
        Self { ssh: Some(name), ..self }
    }

    const fn multicodec(self, public: u16, secret: u16) -> Self {
        Self { multicodec: Some([public, secret]), ..self }
    }

    /// The first type for which `is_it` holds.
    pub fn find(is_it: impl Fn(&Self) -> bool) -> Option<Self> {
        ROWS.iter().copied().chain(named::ALL.into_iter().map(sec1)).find(is_it)
    }

    /// The type with this export name or dotted OID, or with any of its curve's names.
    pub fn named(name: &str) -> Option<Self> {
        Self::find(|row| {
            let aliases = row.curve().map_or(&[][..], |curve| curve.aliases);
            let mut names = row.oids.iter().chain(aliases).chain([&row.name]);
            names.any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    /// Its curve, if its keys are SEC 1's.
    pub fn curve(&self) -> Option<&'static Named> {
        if let Form::Sec1(curve) = self.form { Some(curve) } else { None }
    }

    /// The bytes of a secret key.
    pub fn secret_length(&self) -> usize {
        match self.form {
            Form::Sec1(curve) => curve.params.n.bits_vartime().div_ceil(8),
            Form::Octets(length) => length,
        }
    }

    /// The bytes of a public key's x.
    pub fn coordinate_length(&self) -> usize {
        match self.form {
            Form::Sec1(curve) => curve.params.field_bytes(),
            Form::Octets(length) => length,
        }
    }

    /// The x and y of an uncompressed point, or else the key's one string.
    pub fn coordinates<'a>(&self, public_key: &'a [u8]) -> core::slice::Chunks<'a, u8> {
        let start = usize::from(self.curve().is_some()).min(public_key.len());
        public_key[start..].chunks(self.coordinate_length())
    }
}
