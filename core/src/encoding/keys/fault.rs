//! Why a file is refused, and what to do about it. No message quotes the file, but for an OID.

use super::oid::Oid;
use core::fmt;

pub type Result<T> = core::result::Result<T, Fault>;

/// A reason to refuse a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    BadRequest,
    TooLong,
    Empty,
    NoKey,
    OnlyParameters,
    CutOff,
    Base64,
    /// The DER breaks the rules, or has the shape of no known structure.
    Malformed,
    /// A PEM block's two labels differ, or promise another thing than it holds.
    Mislabelled,
    /// An elliptic-curve key, and one of another algorithm.
    MixedKeys,
    Encrypted,
    /// A key of this other algorithm.
    Algorithm(&'static str),
    UnknownAlgorithm(Oid),
    /// A container that is not read, and the command that converts it.
    Container(&'static str, &'static str),
    /// A PEM block of something else, such as an OpenPGP key or Diffie-Hellman parameters.
    OtherLabel,
    /// Explicit parameters that equal no named curve's.
    UnknownParameters,
}

impl Fault {
    pub const RSA: Self = Self::Algorithm("RSA");
    pub const DSA: Self = Self::Algorithm("DSA");
    pub const OPENSSH_SECRET: Self =
        Self::Container("an OpenSSH private key", "ssh-keygen -p -N \"\" -m PKCS8 -f COPY_OF_FILE");
    pub const OPENSSH_PUBLIC: Self =
        Self::Container("an OpenSSH public key", "ssh-keygen -e -m PKCS8 -f FILE");
    pub const SSH2_PUBLIC: Self = Self::Container(
        "an SSH2 public key",
        "ssh-keygen -i -f FILE > key.pub && ssh-keygen -e -m PKCS8 -f key.pub",
    );
    pub const PUTTY: Self =
        Self::Container("a PuTTY key", "puttygen FILE -O private-openssh -o key.pem");
    pub const PKCS12: Self =
        Self::Container("a PKCS#12 bundle", "openssl pkcs12 -in FILE -noenc -out key.pem");
    pub const PKCS7: Self = Self::Container(
        "a PKCS#7 bundle",
        "openssl pkcs7 -in FILE -print_certs -out certificates.pem",
    );
    pub const PKCS7_DER: Self = Self::Container(
        "a PKCS#7 bundle",
        "openssl pkcs7 -inform DER -in FILE -print_certs -out certificates.pem",
    );
    pub const REQUEST: Self =
        Self::Container("a certificate request", "openssl req -in FILE -pubkey -noout");
    pub const REQUEST_DER: Self =
        Self::Container("a certificate request", "openssl req -inform DER -in FILE -pubkey -noout");

    /// The `code` of the error that the package throws.
    pub fn code(&self) -> &'static str {
        match self {
            Self::BadRequest => "INVALID_ARGUMENT",
            Self::TooLong => "LIMIT_EXCEEDED",
            Self::Empty
            | Self::NoKey
            | Self::OnlyParameters
            | Self::CutOff
            | Self::Base64
            | Self::Malformed
            | Self::Mislabelled
            | Self::MixedKeys => "INVALID_KEY_FILE",
            Self::Encrypted
            | Self::Algorithm(_)
            | Self::UnknownAlgorithm(_)
            | Self::Container(..)
            | Self::OtherLabel => "UNSUPPORTED",
            Self::UnknownParameters => "UNKNOWN_CURVE",
        }
    }
}

impl From<der::Error> for Fault {
    fn from(_: der::Error) -> Self {
        Self::Malformed
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const EXPECTED: &str = "expected an elliptic-curve key for ECDSA, ECDH or SM2";
        f.write_str(match self {
            Self::Algorithm(name) => {
                return write!(f, "{EXPECTED}, but this key's algorithm is {name}");
            }
            Self::UnknownAlgorithm(oid) => {
                return write!(f, "{EXPECTED}, but this key's algorithm has the OID {oid}");
            }
            Self::Container(name, command) => {
                return write!(
                    f,
                    "expected PKCS#8, SEC1, SPKI, a certificate or a JWK, but got {name}; \
                     convert it with: {command}"
                );
            }
            Self::BadRequest => "the request to the key-file service is malformed",
            Self::TooLong => "a key file may be at most 1 MiB long",
            Self::Empty => "the key file is empty",
            Self::NoKey => {
                "found no key: expected the contents of a key file (PEM, DER, base64 or a JWK), \
                 and not a path, hexadecimal or a raw key; raw key bytes need no import"
            }
            Self::OnlyParameters => {
                "the file holds curve parameters but no key; `openssl ecparam` makes a key only \
                 with -genkey"
            }
            Self::CutOff => {
                "the key file is cut off: its start, its end or some lines are missing; copy it \
                 whole, and quote it if it passes through a shell or a .env file"
            }
            Self::Base64 => {
                "the key file is cut off or damaged: its base64 has a missing or stray \
                 character; copy it again"
            }
            Self::Malformed => {
                "the key file is damaged: its DER is not a well-formed PKCS#8, SEC1, SPKI or X.509 \
                 structure; if it is binary, read it as bytes and not as text"
            }
            Self::Mislabelled => {
                "a PEM block is mislabelled: its BEGIN line, its contents and its END line must \
                 agree on whether it is a private key, a public key, a certificate or parameters"
            }
            Self::MixedKeys => {
                "the file holds two different keys, one of them not an elliptic-curve key; \
                 keep one key in a file"
            }
            Self::Encrypted => {
                "the key is encrypted; decrypt it with: openssl pkey -in FILE -out decrypted.pem"
            }
            Self::OtherLabel => {
                "expected a PEM block labelled PRIVATE KEY, EC PRIVATE KEY, PUBLIC KEY or \
                 CERTIFICATE, but the file has only other labels"
            }
            Self::UnknownParameters => {
                "the key's explicit curve parameters differ from those of every supported curve; \
                 see them with: openssl pkey -in FILE -text_pub -noout"
            }
        })
    }
}
