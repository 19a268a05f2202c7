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
    /// A COSE key or an OpenSSH key that breaks its format's rules.
    Cose,
    Ssh,
    CoseCurve(i64),
    /// A format to write that has no name for the curve.
    Unnamed(&'static str),
    /// An encrypted key, and no password.
    Encrypted,
    WrongPassword,
    OtherEncryption,
    TooCostly,
    NoMemory,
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
    pub const OPENSSH_ENCRYPTED: Self =
        Self::Container("an encrypted OpenSSH key", "ssh-keygen -p -N \"\" -f COPY_OF_FILE");
    pub const SECURITY_KEY: Self =
        Self::Container("a security key's handle", "ssh-keygen -y -f FILE");
    pub const SSH2_PUBLIC: Self = Self::Container("an SSH2 public key", "ssh-keygen -i -f FILE");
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
            Self::TooLong | Self::TooCostly | Self::NoMemory => "LIMIT_EXCEEDED",
            Self::WrongPassword => "DECRYPTION_FAILED",
            Self::Empty
            | Self::NoKey
            | Self::OnlyParameters
            | Self::CutOff
            | Self::Base64
            | Self::Malformed
            | Self::Cose
            | Self::Ssh
            | Self::Mislabelled
            | Self::MixedKeys => "INVALID_KEY_FILE",
            Self::Encrypted
            | Self::OtherEncryption
            | Self::Unnamed(_)
            | Self::Algorithm(_)
            | Self::UnknownAlgorithm(_)
            | Self::Container(..)
            | Self::OtherLabel => "UNSUPPORTED",
            Self::UnknownParameters | Self::CoseCurve(_) => "UNKNOWN_CURVE",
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
                    "the file is {name}, which is not read; convert it with: {command}"
                );
            }
            Self::CoseCurve(number) => {
                return write!(f, "the key's curve, number {number} in COSE, is not supported");
            }
            Self::Unnamed(format) => {
                return write!(f, "{format} has no name for this curve; use the format pem or der");
            }
            Self::Cose => "the key file is damaged: it is not a COSE key with each entry once",
            Self::Ssh => "the key file is damaged: it is not a well-formed OpenSSH key",
            Self::WrongPassword => "the password is wrong, or the encrypted key is damaged",
            Self::OtherEncryption => {
                "the key is encrypted by a scheme that is not read; encrypt it anew with: \
                 openssl pkcs8 -topk8 -v2 aes-256-cbc -in FILE -out key.pem"
            }
            Self::TooCostly => {
                "the file asks for too much key stretching: the limits are 10,000,000 rounds of \
                 PBKDF2, 2^23 for scrypt's N*r*p and 2^12 for its r*p, and two encrypted keys"
            }
            Self::NoMemory => "there is no memory for scrypt",
            Self::BadRequest => "the request is malformed",
            Self::TooLong => "a key file may be at most 1 MiB long",
            Self::Empty => "the key file is empty",
            Self::NoKey => {
                "found no key: expected the contents of a key file (PEM, DER, a JWK, COSE or \
                 OpenSSH, or base64 or hexadecimal of one), and not a path"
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
            Self::Encrypted => "the key is encrypted: give its password in the option password",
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
