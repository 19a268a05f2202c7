//! The choices of `withMethod`. `js/src/lab/method.ts` tells the user which go together.

use crate::numbered::{Numbered, numbered};

numbered! {
    /// A coordinate system, of whichever family has one by that name.
    Coordinates { Affine, Projective, Jacobian, Chudnovsky, ModifiedJacobian, Mixed, Homogeneous,
        LopezDahab, Lambda, Extended, Xyzz, Complete, CoZ, Inverted, Montgomery }
}

numbered! {
    /// A method of scalar multiplication.
    Multiplier { DoubleAdd, Naf, Wnaf, Booth, Ladder, TripleDoubleAdd, Ternary, BalancedTernary,
        StoredBinary, StoredTernary, BoothTable, SplitWnaf, Tnaf, Comb, Glv }
}

numbered! {
    /// The code behind field operations.
    FieldKernel { Tuned, Portable, LookupTable, Pipelined }
}

numbered! {
    /// The kind of Montgomery reduction, if the field's own is not wanted.
    Reduction { Own, General, Friendly, Shaped }
}

numbered! {
    /// How to square.
    Squaring { Dedicated, Product, EvenOdd }
}

numbered! {
    /// How to invert.
    Inversion { Gcd, Fermat, Chain }
}

numbered! {
    /// A choice that is one bit of a request.
    MethodFlag { Randomize, StoreGeneratorOnly, FlipAccumulator, ScanTables, PointTables, HandOver }
}

impl Multiplier {
    /// The nearest multiplier with no stored table, if this one has one.
    pub fn without_table(self) -> Option<Self> {
        match self {
            Self::StoredBinary => Some(Self::DoubleAdd),
            Self::StoredTernary => Some(Self::BalancedTernary),
            Self::BoothTable => Some(Self::Booth),
            Self::SplitWnaf | Self::Comb => Some(Self::Wnaf),
            _ => None,
        }
    }
}

/// How a lab curve computes. `MethodOptions` in `js/src/lab/types.ts` describes each choice.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    pub coordinates: Coordinates,
    pub multiplier: Multiplier,
    /// 2 to 8.
    pub window: usize,
    pub field: FieldKernel,
    pub reduction: Reduction,
    pub squaring: Squaring,
    pub inversion: Inversion,
    /// At most 8, and 0 for no such tables.
    pub constant_tables: usize,
    pub randomize: bool,
    pub store_generator_only: bool,
    pub flip_accumulator: bool,
    pub scan_tables: bool,
    pub point_tables: bool,
    pub hand_over: bool,
}

impl Method {
    /// Its length in requests: a byte for each choice in the order above, and one for the flags.
    pub const LENGTH: usize = 9;

    pub fn parse(bytes: &[u8; Self::LENGTH]) -> Option<Self> {
        let flag = |bit: MethodFlag| bytes[8] >> bit as u8 & 1 == 1;
        Some(Self {
            coordinates: Coordinates::numbered(bytes[0])?,
            multiplier: Multiplier::numbered(bytes[1])?,
            window: Some(bytes[2].into()).filter(|window| (2..=8).contains(window))?,
            field: FieldKernel::numbered(bytes[3])?,
            reduction: Reduction::numbered(bytes[4])?,
            squaring: Squaring::numbered(bytes[5])?,
            inversion: Inversion::numbered(bytes[6])?,
            constant_tables: Some(bytes[7].into()).filter(|&width| width <= 8)?,
            randomize: flag(MethodFlag::Randomize),
            store_generator_only: flag(MethodFlag::StoreGeneratorOnly),
            flip_accumulator: flag(MethodFlag::FlipAccumulator),
            scan_tables: flag(MethodFlag::ScanTables),
            point_tables: flag(MethodFlag::PointTables),
            hand_over: flag(MethodFlag::HandOver),
        })
    }
}
