//! The group of prime order on a curve of any family, and its bytes.

use super::{Order, Params, Point, PublicScalar, Scalar, SecretPoint, Suite};
use crate::fault::Result;
use alloc::vec::Vec;

/// The group of prime order n on a curve.
///
/// Multiplications take slices, so that a batch can share inversions and fill vector lanes; a single
/// operation is a batch of one. A method is constant time in every [`Scalar`] and [`SecretPoint`].
pub trait Group: Encoding {
    /// The domain parameters.
    fn params(&self) -> &Params;
    /// The arithmetic of scalars.
    fn order(&self) -> &Order;

    /// The sum of any points.
    fn add(&self, points: &[SecretPoint]) -> SecretPoint;
    /// k·G for each k.
    fn mul_base(&self, scalars: &[Scalar]) -> Vec<SecretPoint>;
    /// k·Q for each k and the Q at the same index.
    fn mul(&self, scalars: &[Scalar], points: &[SecretPoint]) -> Vec<SecretPoint>;
    /// u·G + Σ v·Q, for each v and the Q at the same index. `None` is the identity.
    fn sum_vartime(&self, u: &PublicScalar, v: &[PublicScalar], q: &[Point]) -> Option<Point>;

    /// How a message is hashed to it, if a standard says so.
    fn suite(&self) -> Option<&'static Suite> {
        None
    }

    /// The point that `uniform` stands for, which is one or two times [`Suite::length`] bytes. Each
    /// part is mapped to the curve, and their sum is taken into the group.
    fn map(&self, _uniform: &[u8]) -> SecretPoint {
        SecretPoint::IDENTITY
    }

    /// Appends that point. An encoding that needs no affine coordinates is spared their inversion.
    fn encode_map(&self, uniform: &[u8], compressed: bool, out: &mut Vec<u8>) {
        self.encode(&self.map(uniform), compressed, out);
    }
}

/// A group's points and scalars as bytes, in constant time. Only the form of an encoding shows,
/// whether it is valid, and whether it is the identity's.
pub trait Encoding {
    /// The member of the group in `bytes`, which may be the identity.
    fn decode(&self, bytes: &[u8]) -> Result<SecretPoint>;
    /// Appends a point. An encoding with one form alone ignores `compressed`.
    fn encode(&self, point: &SecretPoint, compressed: bool, out: &mut Vec<u8>);

    /// The scalar in `bytes`, which is below n.
    fn decode_scalar(&self, bytes: &[u8]) -> Result<Scalar>;
    /// Appends a scalar.
    fn encode_scalar(&self, k: &Scalar, out: &mut Vec<u8>);
    /// A number of any length, with its bytes in a scalar's order, modulo n.
    fn reduce(&self, bytes: &[u8]) -> Scalar;
}
