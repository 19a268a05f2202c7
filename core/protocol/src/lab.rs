//! The lab's context and operations. Numbers are big-endian, in as few bytes as they need.

use crate::declare::protocol;
use crate::{Bytes, Short};
use alloc::vec::Vec;

protocol! {
    /// The form of a curve's equation.
    choice Family {
        /// y² = x³ + ax + b over a prime field.
        Prime,
        /// y² + xy = x³ + ax² + b over a binary field.
        Binary,
        /// ax² + y² = 1 + dx²y² over a prime field, with d kept in `b`.
        Edwards,
    }

    /// A coordinate system, of whichever family has one by that name.
    choice Coordinates {
        Affine, Projective, Jacobian, Chudnovsky, ModifiedJacobian, Mixed, Homogeneous, LopezDahab,
        Lambda, Extended, Xyzz, Complete, CoZ, Inverted, Montgomery,
    }

    /// A method of scalar multiplication.
    choice Multiplier {
        DoubleAdd, Naf, Wnaf, Booth, Ladder, TripleDoubleAdd, Ternary, BalancedTernary,
        StoredBinary, StoredTernary, BoothTable, SplitWnaf, Tnaf, Comb, Glv,
    }

    /// The code behind field operations.
    choice FieldKernel { Tuned, Portable, LookupTable, Pipelined }
    /// The kind of Montgomery reduction, if the field's own is not wanted.
    choice Reduction { Own, General, Friendly, Shaped }
    /// How to square.
    choice Squaring { Dedicated, Product, EvenOdd }
    /// How to invert.
    choice Inversion { Gcd, Fermat, Chain }

    /// How a lab curve computes. `MethodOptions` in `js/src/lab/types.ts` describes each choice.
    #[derive(Copy, Debug)]
    record Method {
        coordinates: Coordinates,
        multiplier: Multiplier,
        /// 2 to 8.
        window: usize,
        field: FieldKernel,
        reduction: Reduction,
        squaring: Squaring,
        inversion: Inversion,
        /// At most 8, and 0 for no such tables.
        constant_tables: usize,
        randomize: bool,
        store_generator_only: bool,
        flip_accumulator: bool,
        scan_tables: bool,
        point_tables: bool,
        hand_over: bool,
        compiled: bool,
    }

    /// The numbers of a curve. On a small one, the core finds those that are left out.
    record CurveNumbers {
        family: Family,
        modulus: Vec<u8>,
        a: Vec<u8>,
        b: Vec<u8>,
        gx: Option<Vec<u8>>,
        gy: Option<Vec<u8>>,
        n: Option<Vec<u8>>,
        h: Option<Vec<u8>>,
    }

    /// A named curve by its row, or else a custom one.
    record LabCurve { row: Option<usize>, numbers: Option<CurveNumbers> }

    /// What each request to the lab begins with.
    record LabContext<'a> {
        curve: LabCurve,
        method: Method,
        /// For randomised coordinates: 32 bytes, or none for zeros.
        seed: Bytes<'a>,
        /// The name to count under, from [`LabOperation::Session`]. The answer then begins with
        /// [`Totals`]. A session starts with no stored tables, so it counts each that it uses once.
        session: Option<u32>,
    }

    /// Numbers of operations.
    #[derive(Copy, Default)]
    record Counts {
        mul: u32, sqr: u32, inv: u32, lookup_tables: u32, double: u32, add: u32, triple: u32,
        frobenius: u32,
    }

    /// What one request has cost.
    record Totals { main: Counts, precomputation: Counts, validation: Counts }

    /// What a point keeps after X, Y and Z.
    choice Extras {
        Nothing,
        /// Z² and Z³.
        Powers,
        W,
        T,
        /// Nothing, but the point has order 2.
        OrderTwo,
        /// Z³, where Z² stands for Z.
        Cube,
    }

    /// A point's raw coordinates. It need not be on the curve.
    record RawPoint { extras: Extras, numbers: Vec<Vec<u8>> }
    /// One term of a sum. Its scalar is below n·h.
    record RawTerm { point: RawPoint, scalar: Vec<u8> }

    /// A scalar as a multiplier writes it.
    record Digits {
        multiplier: Multiplier,
        window: usize,
        triplings: Option<usize>,
        spacing: Option<usize>,
        digits: Vec<i32>,
        image_digits: Vec<i32>,
    }

    /// An operation on a point.
    choice Action {
        /// An addition to infinity.
        Load,
        Add, Subtract, Double, Triple, Frobenius, Negate, Randomize,
    }

    /// Which point of a multiplication is meant.
    choice Target {
        /// The one that ends as the product.
        Accumulator,
        /// The one beside it.
        Running,
    }

    /// One point operation of a multiplication.
    record TraceStep {
        action: Action,
        target: Target,
        position: usize,
        counts: Counts,
        point: RawPoint,
        /// The X and Z of an x-only ladder, or nothing.
        x_only: Vec<Vec<u8>>,
    }

    /// A multiplication, step by step.
    record Trace { digits: Digits, product: RawPoint, steps: Vec<TraceStep> }

    /// The operations on points. Those with `times` repeat their work, so that a benchmark can time
    /// it without the cost of a call.
    operations LabOperation<'a> of Lab {
        /// A name that no other thread's session has.
        Session {} -> u32,
        /// The curve's numbers, with none left out.
        Numbers {} -> CurveNumbers,
        Identity {} -> RawPoint,
        /// The points that have this x, the identity apart.
        PointsAt { x: Vec<u8> } -> Vec<RawPoint>,
        /// A finite point from SEC 1's bytes.
        Decode { bytes: Short<'a> } -> RawPoint,
        Encode { compressed: bool, p: RawPoint } -> Raw,
        Equals { p: RawPoint, q: RawPoint } -> bool,
        IsOnCurve { p: RawPoint } -> bool,
        Normalize { points: Vec<RawPoint> } -> Vec<RawPoint>,
        Add { times: u32, p: RawPoint, q: RawPoint } -> RawPoint,
        Subtract { times: u32, p: RawPoint, q: RawPoint } -> RawPoint,
        Double { times: u32, p: RawPoint } -> RawPoint,
        Triple { times: u32, p: RawPoint } -> RawPoint,
        Negate { times: u32, p: RawPoint } -> RawPoint,
        Convert { times: u32, p: RawPoint, coordinates: Coordinates } -> RawPoint,
        Sum { times: u32, terms: Vec<RawTerm> } -> RawPoint,
        Trace { term: RawTerm } -> Trace,
        Digits { scalar: Vec<u8> } -> Digits,
        /// Builds the point's stored table, for scalars of this many bits.
        Precompute { p: RawPoint, bits: usize },
    }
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
