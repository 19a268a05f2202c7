//! What schemes compute with.

use super::{Family, NonZero, Order, Params, Point, PublicScalar, Scalar, SecretPoint, Xy};
use crate::fault::Result;
use crate::field::{Choice, Uint};
use alloc::vec::Vec;

/// The group of prime order n on a curve.
///
/// Multiplications take slices, so that a batch can share inversions and fill vector lanes; a single
/// operation is a batch of one. A method is constant time in every [`Scalar`] and [`SecretPoint`].
pub trait Group {
    /// The domain parameters.
    fn params(&self) -> &Params;
    /// The arithmetic of scalars.
    fn order(&self) -> &Order;

    /// The point with these coordinates, validated in full, the subgroup included.
    fn validate_vartime(&self, xy: &Xy) -> Result<Point>;
    /// The point with this x and [`Group::y_bit`], validated in full.
    fn decompress_vartime(&self, x: &Uint, y_bit: bool) -> Result<Point>;
    /// The bit that SEC 1 keeps of a finite point's y: the lowest of y, or of y/x on a binary curve.
    fn y_bit(&self, point: &SecretPoint) -> Choice;

    /// The sum of any points.
    fn add(&self, points: &[SecretPoint]) -> SecretPoint;
    /// k·G for each k.
    fn mul_base(&self, scalars: &[Scalar]) -> Vec<SecretPoint>;
    /// k·Q for each k and the Q at the same index.
    fn mul(&self, scalars: &[Scalar], points: &[Point]) -> Vec<SecretPoint>;
    /// u·G + Σ v·Q, for each v and the Q at the same index. `None` is infinity.
    fn sum_vartime(&self, u: &PublicScalar, v: &[PublicScalar], q: &[Point]) -> Option<Point>;

    /// What Diffie and Hellman keep of each k·Q, which is its x. Some methods never find the y.
    fn mul_x(&self, scalars: &[Scalar], points: &[Point]) -> Vec<Uint> {
        self.mul(scalars, points).iter().map(|point| point.xy().x).collect()
    }
}

impl dyn Group + '_ {
    /// −P.
    pub fn negate(&self, point: &Point) -> Point {
        let (Params { family, modulus, .. }, &Xy { x, y }) = (self.params(), point.xy());
        Point::vouch(match family {
            Family::Prime => Xy { x, y: modulus.wrapping_sub(&y) },
            Family::Binary => Xy { x, y: Uint(core::array::from_fn(|i| x.0[i] ^ y.0[i])) },
            Family::Edwards => Xy { x: modulus.wrapping_sub(&x), y },
        })
    }

    /// k·G for each k, where the point is to be published: as a public key, or as a signature's R,
    /// which any verifier computes.
    pub fn public_points(&self, scalars: &[NonZero]) -> Vec<Point> {
        let scalars: Vec<_> = scalars.iter().map(|k| **k).collect();
        self.mul_base(&scalars).iter().map(SecretPoint::declassify_finite).collect()
    }
}

/// The claim at the heart of an ECDSA or SM2 signature: u·G + v·Q is finite, and its x is r modulo n.
#[derive(Clone, Copy)]
pub struct Claim {
    /// The multiple of the generator.
    pub u: PublicScalar,
    /// The multiple of the key.
    pub v: PublicScalar,
    /// The expected x, modulo n.
    pub r: PublicScalar,
}

/// A group with the short cuts that ECDSA and SM2 alone can take.
pub trait DsaGroup: Group {
    /// Whether each claim holds for the key at the same index.
    fn verify_vartime(&self, claims: &[Claim], keys: &[Point]) -> Vec<bool>;
    /// Multiples of a key, in at most 256,000 bytes. They mean something to this curve on these
    /// kernels only.
    fn prepare_vartime(&self, key: &Point) -> Vec<u8>;
    /// Whether a claim holds for the key behind `table`; false if `table` has the wrong length.
    fn verify_prepared_vartime(&self, claim: &Claim, table: &[u8]) -> bool;

    /// Replaces each integer in [1, n − 1] by its inverse modulo n.
    fn invert_each(&self, integers: &mut [Uint]) {
        self.order().modulus().invert_each(integers);
    }

    /// The same for public integers.
    fn invert_each_vartime(&self, integers: &mut [Uint]) {
        self.order().modulus().invert_each_vartime(integers);
    }
}

/// A group that gives a verifier the whole of u·G + v·Q, and not only its x. `None` is infinity.
pub trait SchnorrGroup: Group {
    /// That point for each u and v, and the Q at the same index.
    fn points_vartime(&self, uv: &[[PublicScalar; 2]], keys: &[Point]) -> Vec<Option<Point>>;
    /// [`DsaGroup::prepare_vartime`].
    fn prepare_key_vartime(&self, key: &Point) -> Vec<u8>;
    /// That point for the key behind `table`; `None` also if `table` has the wrong length.
    fn prepared_point_vartime(&self, uv: &[PublicScalar; 2], table: &[u8]) -> Option<Point>;
}
