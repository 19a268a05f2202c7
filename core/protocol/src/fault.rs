//! Why a request, or one of its items, has no result. `js/src/api/faults.ts` words each.

use crate::numbered::numbered;

/// A result, or the fault that took its place.
pub type Result<T> = core::result::Result<T, Fault>;

numbered! {
    /// A cause of refusal.
    Fault {
        /// The request is out of format, or asks what its curve cannot do.
        BadRequest,
        /// This build lacks the curve or the scheme, or the curve awaits its seed.
        Closed,
        /// The message goes on in another request. No answer shows this.
        Unfinished,

        /// A secret key has the wrong length or is out of range.
        SecretKey,
        /// A scalar has the wrong length or is not below n.
        Scalar,
        /// Zero has no inverse.
        ZeroScalar,

        /// The first byte of a point is no known prefix, or its length does not go with it.
        PointForm,
        /// The prefix of a hybrid point is at odds with its y.
        PointHybrid,
        /// A coordinate is no reduced element of the field.
        PointUnreduced,
        /// No such point is on the curve.
        PointOffCurve,
        /// The point is on the curve, but its order is not n.
        PointOutsideSubgroup,

        /// The signature is well formed and wrong, or no key is behind it.
        Mismatch,
        /// The signature is not in its format.
        SignatureForm,
        /// r or s is out of range.
        SignatureRange,
        /// The recovery id is too large for the curve.
        SignatureRecovery,

        /// A tiny curve admits no signature, or a large cofactor no recovery id.
        NoSignature,
        /// n divides the cofactor, so ECDH with the cofactor has no result.
        NoSharedSecret,

        /// The point's order divides the cofactor.
        PointSmallOrder,
        /// The public key that came with a secret key is not its own.
        KeyMismatch,
        /// A message that is read twice was not the same both times.
        MessageChanged,
        /// The ciphertext is not in its format.
        CiphertextForm,
        /// The ciphertext's tag is wrong.
        CiphertextTag,

        /// The point is on the curve's twist, which the lab's method cannot reach.
        PointOnTwist,
        /// A lab curve's n is no odd prime, so it does not sign.
        CompositeOrder,
        /// On such a curve, the shared point is the identity.
        SharedIdentity,
    }
}

/// Fails with `fault` unless a public `condition` holds.
pub fn require(condition: bool, fault: Fault) -> Result<()> {
    if condition { Ok(()) } else { Err(fault) }
}
