//! What the unit tests share: seeded operands, and big integers to compare with.

mod lanes;

pub use lanes::Eight;

use crate::field::Uint;
use num_bigint::BigUint;
use serde_json::Value;
use std::sync::LazyLock;

/// `CURVECRAFT_SEED`, with which a fuzzer gives every test other operands.
static SEED: LazyLock<u64> =
    LazyLock::new(|| std::env::var("CURVECRAFT_SEED").map_or(0, |seed| seed.parse().unwrap()));

/// The rows of `curves.json`.
static ROWS: LazyLock<Vec<Value>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../curves.json")).unwrap());

/// The name of each named curve.
pub fn curve_names() -> impl Iterator<Item = &'static str> {
    ROWS.iter().filter(|row| row["ristrettoOf"].is_null()).map(|row| row["name"].as_str().unwrap())
}

/// A parameter of a named curve, such as its `modulus` or `n`, for the layers below the curves.
pub fn parameter(curve: &str, column: &str) -> Uint {
    let row = ROWS.iter().find(|row| row["name"] == curve).unwrap();
    Uint::from_hex(row[column].as_str().unwrap())
}

/// SplitMix64.
pub struct Seeded(pub u64);

impl Seeded {
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15 ^ *SEED << 1);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// A uniform integer of at most `bits` bits.
    pub fn uniform(&mut self, bits: usize) -> Uint {
        Uint(core::array::from_fn(|_| self.word())).shr(Uint::BITS - bits)
    }

    /// An integer of at most `bits` bits made of long runs of ones and zeros, which send carries
    /// across limbs of any width.
    pub fn runs(&mut self, bits: usize) -> Uint {
        let mut value = Uint::ZERO;
        let mut bit = self.word() & 1;
        for i in 0..bits {
            let at_boundary = [29, 32, 52].iter().any(|width| i % width == 0);
            let odds = if at_boundary { 3 } else { 64 };
            bit ^= u64::from(self.word().is_multiple_of(odds));
            value.0[i / 64] |= bit << (i % 64);
        }
        value
    }

    /// The extremes below `bound`, then `count` values that are by turns uniform and in runs.
    pub fn below(&mut self, bound: &Uint, count: usize) -> Vec<Uint> {
        let (m, bits) = (big(bound), bound.bits_vartime());
        let mut values: Vec<BigUint> = (0u8..3).map(BigUint::from).collect();
        values.extend([&m - 1u8, &m - 2u8, &m >> 1, (&m >> 1) + 1u8]);
        for i in 0..count {
            let draw = [Self::uniform, Self::runs][i % 2];
            values.push(big(&draw(self, bits)));
        }
        values.iter().map(|value| uint(&(value % &m))).collect()
    }
}

pub fn big(value: &Uint) -> BigUint {
    BigUint::from_bytes_le(bytemuck::bytes_of(value))
}

pub fn uint(value: &BigUint) -> Uint {
    Uint::from_be_bytes(&value.to_bytes_be())
}
