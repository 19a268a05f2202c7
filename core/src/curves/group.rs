//! What the schemes need of a curve, in plain integers.

use super::named::{Family, Named};
use crate::field::{Secrecy, Uint, prime::Modulus};
use alloc::vec::Vec;

/// The domain parameters of a curve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Params {
    /// The form of its equation.
    pub family: Family,
    /// The field's prime, or its reduction polynomial with one bit per coefficient.
    pub modulus: Uint,
    /// The coefficient a.
    pub a: Uint,
    /// The coefficient b, or an Edwards curve's d.
    pub b: Uint,
    /// The generator G.
    pub generator: Point,
    /// The order of G, an odd prime.
    pub n: Uint,
    /// The cofactor.
    pub h: Uint,
}

impl Params {
    /// The parameters of a named curve.
    pub const fn of(curve: &Named) -> Self {
        Self {
            family: curve.family,
            modulus: Uint::from_hex(curve.modulus),
            a: Uint::from_hex(curve.a),
            b: Uint::from_hex(curve.b),
            generator: Point { x: Uint::from_hex(curve.gx), y: Uint::from_hex(curve.gy) },
            n: Uint::from_hex(curve.n),
            h: Uint::from_word(curve.h as u64),
        }
    }

    /// The length of a coordinate in bits.
    pub const fn field_bits(&self) -> usize {
        self.modulus.bits_vartime() - matches!(self.family, Family::Binary) as usize
    }
}

/// A finite point (x, y).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// x.
    pub x: Uint,
    /// y.
    pub y: Uint,
}

/// Why some coordinates are no public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointFault {
    /// A coordinate is no reduced element of the field.
    Unreduced,
    /// No such point is on the curve.
    OffCurve,
    /// The point is on the curve, but its order is not n.
    OutsideSubgroup,
}

/// The claim at the heart of a signature: u·G + v·Q is finite, and its x is r modulo n.
/// The three numbers are below n; any may be zero.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    /// The multiple of the generator.
    pub u: Uint,
    /// The multiple of the key.
    pub v: Uint,
    /// The expected x, modulo n.
    pub r: Uint,
}

/// The group of order n on a curve.
///
/// Multiplications take slices, so that a batch can share inversions and fill vector lanes; a single
/// operation is a batch of one. Their points have passed [`Group::check`] or come from
/// [`Group::decompress`].
pub trait Group {
    /// The domain parameters.
    fn params(&self) -> &Params;
    /// Arithmetic modulo n.
    fn order(&self) -> &Modulus;
    /// The names of the kernels in use, such as `adx`, `avx512-ifma`, `simd128` or `portable`.
    fn kernels(&self) -> Vec<&'static str>;
    /// Builds the tables that the first operations would otherwise build.
    fn build_tables(&self);

    /// Replaces each nonzero scalar by its inverse modulo n.
    fn invert_scalars(&self, scalars: &mut [Uint], secrecy: Secrecy) {
        self.order().invert_each(scalars, secrecy);
    }

    /// Validates any public coordinates in full, the subgroup included.
    fn check(&self, point: &Point) -> Result<(), PointFault>;
    /// The point with any public `x` and the given [`Group::y_bit`], validated in full.
    fn decompress(&self, x: &Uint, y_bit: bool) -> Result<Point, PointFault>;
    /// The bit that SEC 1 keeps of a public point's y: the lowest of y, or of y/x on a binary curve.
    fn y_bit(&self, point: &Point) -> bool;

    /// k·G for each secret k in [1, n − 1].
    fn mul_base(&self, scalars: &[Uint]) -> Vec<Point>;
    /// The x of k·Q for each secret k in [1, n − 1] and the public Q at the same index.
    fn mul_x(&self, scalars: &[Uint], points: &[Point]) -> Vec<Uint>;

    /// u·G + v·Q, for u and v below n; `None` at infinity.
    fn sum_vartime(&self, u: &Uint, v: &Uint, q: &Point) -> Option<Point>;
    /// Whether each claim holds for the key at the same index.
    fn hold_vartime(&self, claims: &[Claim], keys: &[Point]) -> Vec<bool>;

    /// Multiples of a key for [`Group::holds_prepared_vartime`], in at most 256,000 bytes. They
    /// mean something to this curve on these kernels only.
    fn prepare_vartime(&self, key: &Point) -> Vec<u8>;
    /// Whether a claim holds for the key behind `table`; false if `table` has the wrong length.
    fn holds_prepared_vartime(&self, claim: &Claim, table: &[u8]) -> bool;
}
