//! What the schemes of SEC 1 and their relatives need beyond a group: coordinates, and short cuts.

use crate::curves::{Group, NonZero, Point, PublicScalar, Scalar, SecretPoint, Xy};
use crate::fault::Result;
use crate::field::{Choice, Uint};
use alloc::vec::Vec;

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

/// What stands for a public point, if there is one.
#[derive(Clone, Copy)]
pub struct Compressed {
    /// Its x.
    pub x: Uint,
    /// Its [`Sec1Group::y_bit`].
    pub y_bit: Choice,
}

/// A group whose points are known by an x and a y, as ECDH, ECDSA, SM2 and BIP 340 have them.
pub trait Sec1Group: Group {
    /// Fails unless the point has order n. Only the verdict shows.
    fn validate(&self, xy: &Xy) -> Result<()>;
    /// The y of the point of order n with this x and [`Sec1Group::y_bit`]. Only the verdict shows.
    fn decompress(&self, x: &Uint, y_bit: Choice) -> Result<Uint>;
    /// The same for each of some public points, if the group has a quicker way than one by one.
    fn decompress_in_lanes_vartime(&self, _: &[Compressed]) -> Option<Vec<Result<Uint>>> {
        None
    }
    /// The bit that SEC 1 keeps of y: the lowest of y, or of y/x on a binary curve.
    fn y_bit(&self, xy: &Xy) -> Choice;

    /// What Diffie and Hellman keep of each k·Q, which is its x. Some methods never find the y.
    fn mul_x(&self, scalars: &[Scalar], points: &[Point]) -> Vec<Uint>;

    /// Whether each claim holds for the key at the same index.
    fn verify_vartime(&self, claims: &[Claim], keys: &[Point]) -> Vec<bool>;
    /// u·G + v·Q for each u and v, and the Q at the same index. `None` is infinity.
    fn points_vartime(&self, uv: &[[PublicScalar; 2]], keys: &[Point]) -> Vec<Option<Point>> {
        uv.iter().zip(keys).map(|([u, v], key)| self.sum_vartime(u, &[*v], &[*key])).collect()
    }

    /// Multiples of a key, in at most 256,000 bytes. They mean something to this curve on these
    /// kernels only, and a group that has no prepared keys gives none.
    fn prepare_vartime(&self, _key: &Point) -> Vec<u8> {
        Vec::new()
    }

    /// Whether a claim holds for the key behind `table`; false if `table` has the wrong length.
    fn verify_prepared_vartime(&self, _: &Claim, _table: &[u8]) -> bool {
        false
    }

    /// u·G + v·Q for the key behind `table`; `None` also if `table` has the wrong length.
    fn prepared_point_vartime(&self, _uv: &[PublicScalar; 2], _table: &[u8]) -> Option<Point> {
        None
    }

    /// Replaces each integer in [1, n − 1] by its inverse modulo n.
    fn invert_each(&self, integers: &mut [Uint]) {
        self.order().modulus().invert_each(integers);
    }

    /// The same for public integers.
    fn invert_each_vartime(&self, integers: &mut [Uint]) {
        self.order().modulus().invert_each_vartime(integers);
    }
}

impl dyn Sec1Group + '_ {
    /// The public point with these coordinates, validated in full.
    pub fn validate_vartime(&self, xy: &Xy) -> Result<Point> {
        self.validate(xy).map(|()| Point::vouch(*xy))
    }

    /// The public point with this x and [`Sec1Group::y_bit`], validated in full.
    pub fn decompress_vartime(&self, x: &Uint, y_bit: bool) -> Result<Point> {
        let y = self.decompress(x, Choice::from_bit(y_bit.into()))?;
        Ok(Point::vouch(Xy { x: *x, y }))
    }

    /// [`Sec1Group::points_vartime`] for compressed keys, each of which is validated in full.
    pub fn compressed_points_vartime(
        &self,
        uv: &[[PublicScalar; 2]],
        keys: &[Compressed],
    ) -> Vec<Result<Option<Point>>> {
        let one_by_one = || keys.iter().map(|key| self.decompress(&key.x, key.y_bit)).collect();
        let ys = self.decompress_in_lanes_vartime(keys).unwrap_or_else(one_by_one);
        // The generator keeps the place of a key that is no point.
        let point = |(key, y): (&Compressed, &Result<Uint>)| {
            Point::vouch(y.map_or(self.params().generator, |y| Xy { x: key.x, y }))
        };
        let sums = self.points_vartime(uv, &Vec::from_iter(keys.iter().zip(&ys).map(point)));
        ys.iter().zip(sums).map(|(y, sum)| y.map(|_| sum)).collect()
    }

    /// k·G for each k, where the point is to be published: as a public key, or as a signature's R,
    /// which any verifier computes.
    pub fn public_points(&self, scalars: &[NonZero]) -> Vec<Point> {
        let scalars: Vec<_> = scalars.iter().map(|k| **k).collect();
        let publish = |point: &SecretPoint| Point::vouch(point.xy().declassify());
        self.mul_base(&scalars).iter().map(publish).collect()
    }
}
