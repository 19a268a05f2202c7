//! The operations on key files. They know syntax alone: the caller, which has the curve, checks the keys.

use crate::declare::protocol;
use crate::{Bytes, Hash, Short, Text};
use alloc::vec::Vec;

protocol! {
    /// The encodings that can be written.
    choice FileFormat { Pem, Der, Jwk, Cose, Openssh }

    /// The structures of DER that hold one key.
    choice Structure { Pkcs8, Sec1, Spki }

    /// Which half of a key pair some bare bytes are.
    choice Half { Public, Secret }

    /// How text spells a bare key.
    choice TextEncoding { Hex, Base64, Base58 }

    /// A key file, and what it takes to read it.
    record FileToRead<'a> {
        contents: Text<'a>,
        password: Option<Text<'a>>,
        /// The bytes that scrypt may take.
        max_memory: u32,
        /// The export names of the curves and schemes that the caller takes.
        curves: Vec<&'a str>,
    }

    /// What a file says of one key. None of its points has been checked.
    record FileKey<'a> {
        /// An export name, or else what the file calls a curve that the package lacks.
        curve: &'a str,
        /// At its full length.
        secret_key: Option<Bytes<'a>>,
        /// The public keys that are stored with the secret.
        public_parts: Vec<Bytes<'a>>,
        /// The public keys that stand alone.
        public_keys: Vec<Bytes<'a>>,
        /// The keys of certificates, of which one must be the secret's.
        certified: Vec<Bytes<'a>>,
        kid: Option<&'a str>,
        hash: Option<Hash>,
        /// What people call the form in which it came.
        format: &'a str,
        /// Its place among all the keys of the file.
        index: usize,
    }

    /// A key, and the file to make of it.
    record KeyToWrite<'a> {
        curve: &'a str,
        /// At its full length, or empty for SPKI.
        secret_key: Short<'a>,
        /// Uncompressed.
        public_key: Short<'a>,
        format: FileFormat,
        structure: Structure,
        /// Whether to spell the curve out.
        is_explicit: bool,
        /// Which of the curve's OIDs to write, dotted.
        oid: Option<&'a str>,
        /// The `crv` for a curve that JWK has no name for.
        crv: Option<&'a str>,
        password: Option<Text<'a>>,
        /// With a password, 32 random bytes.
        random: Bytes<'a>,
    }

    /// Key files, and what `explainSignature` asks.
    operations KeysOperation<'a> of Keys {
        /// The one key of a file.
        Read { file: FileToRead<'a> } -> FileKey,
        /// Each key of a file that is on one of the caller's curves.
        ReadSet { file: FileToRead<'a> } -> Vec<FileKey>,
        /// A key in DER of this structure, and in no other form.
        ReadDer { curve: &'a str, structure: Structure, der: Bytes<'a> } -> FileKey,
        ReadBare {
            curve: &'a str, half: Half, contents: Text<'a>, is_text: bool,
            encoding: Option<TextEncoding>,
        } -> FileKey,
        Write { key: KeyToWrite<'a> } -> Raw,
        /// The digests of a message by each [`Hash`], Keccak-256 and SHA3-256.
        Digests { message: Text<'a> } -> Vec<Bytes>,
        /// The curves that a SEC 1 point may be of. A compressed one is judged by its length alone.
        CurvesOf { point: Short<'a> } -> Vec<&'a str>,
    }
}
