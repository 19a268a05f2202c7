//! Why a scheme refuses a request, or one of its items.

use crate::{ErrorCode, Failure, Numbered};

/// A result, or the fault that took its place.
pub type Result<T> = core::result::Result<T, Fault>;

/// Gives each fault its error's code, reason and message.
macro_rules! faults {
    ($($fault:ident: $code:ident $reason:literal $message:literal,)+) => {
        /// A cause of refusal.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Fault { $(#[doc = $message] $fault),+ }

        impl Numbered for Fault {
            const ALL: &[Self] = &[$(Self::$fault),+];
        }

        const WORDS: &[(ErrorCode, &str, &str)] = &[$((ErrorCode::$code, $reason, $message)),+];
    };
}

faults! {
    BadRequest: BackendUnavailable "bad-request" "the core could not read a request",
    Closed: BackendUnavailable "not-built" "the core was built without this call",
    Unfinished: BackendUnavailable "unfinished" "the message goes on in another request",
    NoMemory: LimitExceeded "out-of-memory" "there is not enough memory for this call",
    KeyTooLong: LimitExceeded "too-long" "length may be at most 1,048,576 bytes",
    NoCandidate: RandomUnavailable "no-candidate" "no random candidate was in range",

    SecretKey: InvalidSecretKey "out-of-range" "it is out of the range of secret keys",
    Scalar: InvalidSecretKey "out-of-range" "it is out of the range 0 to n − 1",
    ZeroScalar: InvalidSecretKey "zero" "zero has no inverse",
    SecretKeyNull: InvalidSecretKey "zero" "secretKey is a multiple of the order of the generator",
    SecretKeysCancel: InvalidSecretKey "keys-cancel" "the two secret keys cancel each other",
    KeyMismatch: InvalidSecretKey "key-mismatch"
        "the second half of secretKey is not the public key of its first",

    PointForm: InvalidPublicKey "malformed" "its prefix or its length is wrong",
    PointHybrid: InvalidPublicKey "hybrid-prefix" "its hybrid prefix is at odds with its y",
    PointUnreduced: InvalidPublicKey "unreduced"
        "a coordinate is not reduced, so it is outside the field",
    PointOffCurve: InvalidPublicKey "off-curve" "the point is not on the curve",
    PointOutsideSubgroup: InvalidPublicKey "outside-subgroup"
        "the point is outside the prime-order subgroup",
    PointSmallOrder: InvalidPublicKey "small-order" "the point has small order",
    PublicKeysCancel: InvalidPublicKey "keys-cancel" "the peer's two public keys cancel each other",
    PointNegative: InvalidPublicKey "negative" "it is odd, so it is no canonical encoding",
    PointNoElement: InvalidPublicKey "off-curve" "no element of the group has this encoding",
    PointIdentity: InvalidPublicKey "identity" "it is the identity",

    NoSuite: Unsupported "no-suite" "RFC 9380 has no such suite",
    ProofForm: InvalidSignature "malformed" "it is not two scalars below n",
    FalseProof: InvalidSignature "mismatch"
        "it does not show that these elements were evaluated under this publicKey and info",
    UnusableInput: InvalidArgument "unusable-input" "the input hashes to the identity",
    UnusableInfo: InvalidArgument "unusable-info" "this info cancels the key, which must be replaced",

    Mismatch: InvalidSignature "mismatch" "no public key can be recovered from it",
    SignatureForm: InvalidSignature "malformed" "it is not in its format",
    SignatureRecovery: InvalidSignature "malformed" "its first byte is no recovery id",
    SignatureRange: InvalidSignature "out-of-range" "r or s is out of the range 1 to n − 1",
    MessageChanged: InvalidArgument "message-changed"
        "the message changed while it was being signed",
    UnusableNonce: InvalidArgument "unusable-nonce"
        "the nonce gives no such signature, as when r or s is 0: choose another",

    CiphertextForm: DecryptionFailed "malformed"
        "ciphertext is cut short, is in another format, or has no C1 that is a point",
    CiphertextTag: DecryptionFailed "mismatch"
        "ciphertext was changed, has its parts in another order, or is for another key",

    // Only a curve of the lab can meet the rest.
    NoSignature: LimitExceeded "no-signature" "no nonce gives such a signature",
    NoSharedSecret: Unsupported "no-shared-secret" "there is no cofactor ECDH, since n divides h,",
    PointOnTwist: Unsupported "on-twist"
        "publicKey is on the twist, which needs coordinates: 'montgomery',",
    CompositeOrder: Unsupported "composite-order"
        "signatures need an odd prime n, and n is 2 or composite",
    SharedIdentity: InvalidPublicKey "small-order"
        "its order divides the secret key, so the shared point is the identity",
}

impl Fault {
    /// How an answer reports it, for the item at `index` or for a whole request.
    pub fn at(self, index: Option<usize>) -> Failure<'static> {
        let (code, reason, message) = WORDS[self as usize];
        Failure { code, reason, message, index }
    }
}

/// Fails with `fault` unless a public `condition` holds.
pub fn require(condition: bool, fault: Fault) -> Result<()> {
    if condition { Ok(()) } else { Err(fault) }
}
