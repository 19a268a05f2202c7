//! Why a file is refused, and what to do about it. No message quotes a key.

use crate::protocol::ErrorCode::{self, *};
use alloc::{borrow::Cow, format, string::String};
use core::fmt::Display;

pub type Result<T> = core::result::Result<T, Fault>;

/// The members of the error that the package throws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub code: ErrorCode,
    pub reason: &'static str,
    pub message: Cow<'static, str>,
    pub index: Option<usize>,
}

impl Fault {
    pub fn new(code: ErrorCode, reason: &'static str, message: String) -> Self {
        Self { code, reason, message: message.into(), index: None }
    }

    /// The same, of the key at this place in a set.
    pub fn at(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    /// Whether it tells of a key that may be sound, but is of no type that the package has.
    pub fn is_foreign(&self) -> bool {
        self.reason == OTHER_ALGORITHM || self.code == UnknownCurve
    }
}

impl From<der::Error> for Fault {
    fn from(_: der::Error) -> Self {
        MALFORMED
    }
}

pub const INVALID_JSON: &str = "invalid-json";
const OTHER_ALGORITHM: &str = "other-algorithm";

macro_rules! faults {
    ($($name:ident: $code:ident $reason:literal $message:literal,)+) => {$(
        pub const $name: Fault =
            Fault { code: $code, reason: $reason, message: Cow::Borrowed($message), index: None };
    )+};
}

faults! {
    BAD_REQUEST: BackendUnavailable "bad-request" "the core could not read a request",
    NO_KEY_TYPE: InvalidArgument "no-key-type" "curve must be a curve from 'curvecraft'",
    TOO_LONG: LimitExceeded "too-long" "a key file may be at most 1 MiB long",

    EMPTY: InvalidKeyFile "no-key" "the key file is empty",
    NO_KEY: InvalidKeyFile "no-key"
        "found no key: expected the contents of a key file (PEM, DER, PKCS#12, a JWK with its \
         \"kty\", COSE, OpenSSH or a Multikey, or base64 or hexadecimal of one), and not a path",
    EMPTY_SET: InvalidKeyFile "no-key" "the JWK set holds no key",
    ONLY_PARAMETERS: InvalidKeyFile "no-key"
        "the file holds curve parameters but no key; `openssl ecparam` makes a key only with -genkey",
    NO_CURVE: InvalidKeyFile "no-curve"
        "the key does not name its curve; give that one curve to importKeyFor",
    CUT_OFF: InvalidKeyFile "cut-off"
        "the key file is cut off: its start, its end or some lines are missing; copy it whole, and \
         quote it if it passes through a shell or a .env file",
    SHORT_JWK: InvalidKeyFile "cut-off"
        "the JWK has no \"x\" and \"y\", and its \"d\" is too short: it may be cut off",
    BASE64: InvalidKeyFile "malformed"
        "the key file is cut off or damaged: its base64 has a missing or stray character; copy it \
         again",
    MALFORMED: InvalidKeyFile "malformed"
        "the key file is damaged: its DER is not a well-formed PKCS#8, SEC1, SPKI, X.509 or PKCS#12 \
         structure; if it is binary, read it as bytes and not as text",
    COSE: InvalidKeyFile "malformed"
        "the key file is damaged: it is not a COSE key with each entry once",
    SSH: InvalidKeyFile "malformed" "the key file is damaged: it is not a well-formed OpenSSH key",
    MULTIKEY: InvalidKeyFile "malformed"
        "the Multikey or did:key is cut off or damaged: it is not base58 of a known type of key",
    MISLABELLED: InvalidKeyFile "mislabelled"
        "a PEM block is mislabelled: its BEGIN line, its contents and its END line must agree on \
         whether it is a private key, a public key, a certificate or parameters",
    TWO_KEYS: InvalidKeyFile "several-keys"
        "the file holds two different keys; keep one key in a file, or use importKeySet",
    TWO_ON_A_LINE: InvalidKeyFile "several-keys"
        "one line holds two different keys of OpenSSH; put a line break between them",
    LEAF_NOT_FIRST: InvalidKeyFile "ambiguous-chain"
        "the certificates have two different keys, and the first is named as the issuer of another; \
         put the leaf first, or use importKeySet",
    BARE_TEXT: InvalidKeyFile "malformed"
        "a bare key in text must be hexadecimal or base64, or else in the encoding that the option \
         encoding names; a key file needs no raw",
    AMBIGUOUS_TEXT: InvalidKeyFile "ambiguous-encoding"
        "text of 43 or 44 characters is ambiguous, as base64 and base58 would give different keys: \
         give the option encoding: 'base64' or 'base58'",
    ODD_DIGITS: InvalidKeyFile "cut-off"
        "the secret key has an odd number of hexadecimal digits: it is cut off, or needs zeros on \
         the left",

    PASSWORD_REQUIRED: Unsupported "password-required"
        "the key is encrypted: give its password in the option password",
    WRONG_PASSWORD: DecryptionFailed "wrong-password"
        "the password is wrong, or the encrypted key is damaged",
    OTHER_ENCRYPTION: Unsupported "other-encryption"
        "the key is encrypted by a scheme that is not read; encrypt it anew with: \
         openssl pkcs8 -topk8 -v2 aes-256-cbc -in FILE -out key.pem",
    TOO_COSTLY: LimitExceeded "too-much-stretching"
        "the file asks for too much key stretching: the limits are 10,000,000 rounds of PBKDF2 or \
         PKCS#12, 1,024 of bcrypt, 2^23 for scrypt's N*r*p and 2^12 for its r*p, a salt of 1,024 \
         bytes, and twice that work in a whole file",
    TOO_MANY_KEYS: LimitExceeded "too-many-keys"
        "more than two encrypted keys are too much key stretching for one key: use importKeySet",
    NO_MEMORY: LimitExceeded "out-of-memory" "there is no memory for scrypt",

    OTHER_LABEL: Unsupported "other-format"
        "expected a PEM block labelled PRIVATE KEY, EC PRIVATE KEY, PUBLIC KEY or CERTIFICATE, but \
         the file has only other labels",
    UNKNOWN_PARAMETERS: UnknownCurve "unknown-parameters"
        "the key's explicit curve parameters differ from those of every supported curve; see them \
         with: openssl pkey -in FILE -text_pub -noout",
}

/// A structure that breaks its format's rules in the way that `message` says.
pub fn malformed(message: String) -> Fault {
    Fault::new(InvalidKeyFile, "malformed", message)
}

/// The parser's `cause` names a rule and a place, and quotes no text.
pub fn json(cause: &serde_json::Error) -> Fault {
    let message = format!("the JWK is not valid JSON: it is cut off or damaged ({cause})");
    Fault::new(InvalidKeyFile, INVALID_JSON, message)
}

/// A key of another algorithm, such as RSA.
pub fn algorithm(name: impl Display) -> Fault {
    let message = format!("expected an elliptic-curve key, but this key's algorithm is {name}");
    Fault::new(Unsupported, OTHER_ALGORITHM, message)
}

/// A container that is not read, and the command that converts it.
pub fn container(name: &str, command: &str) -> Fault {
    let message = format!("the file is {name}, which is not read; convert it with: {command}");
    Fault::new(Unsupported, "other-format", message)
}

/// A format to write that has no name for the curve.
pub fn unnamed(format: &str, curve: &str) -> Fault {
    let message = format!("{format} has no name for {curve}; use the format pem or der");
    Fault::new(Unsupported, "unnamed-curve", message)
}

pub fn two_curves(one: &str, other: &str) -> Fault {
    let causes = "it holds two different keys, or parameters that are not its key's";
    let message = format!("the file names two curves, {one} and {other}: {causes}");
    Fault::new(InvalidKeyFile, TWO_KEYS.reason, message)
}
