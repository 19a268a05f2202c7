//! Why some parameters are no curve.

use crate::protocol::{ErrorCode, Failure};
use alloc::{format, string::String, vec::Vec};

/// A cause. [`Refusal::to_answer`] words each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    TooLarge,
    FieldTooSmall,
    CompositeModulus,
    Reducible,
    Unreduced,
    Singular,
    SquareD,
    NonSquareA,
    OffCurve,
    Incomplete,
    OrderTwo,
    CompositeOrder,
    /// With the generator's order.
    WrongOrder,
    /// With the number of points.
    NoSuchOrder,
    /// With the cofactor.
    WrongCofactor,
}

/// A flaw, and the number that it names, or zero if that is not known.
#[derive(Debug, PartialEq)]
pub struct Refusal(pub Flaw, pub u64);

impl Refusal {
    /// The answer that reports it.
    pub fn to_answer(&self) -> Vec<u8> {
        const LARGE: &str = "in a field of 2^20 elements or more";
        let (reason, cause): (_, String) = match *self {
            Self(Flaw::TooLarge, _) => ("too-large", "it is too large, as its field may have at most 576 bits".into()),
            Self(Flaw::FieldTooSmall, _) => ("field-too-small", "the field is too small: p must be at least 5, and the degree of poly at least 2".into()),
            Self(Flaw::CompositeModulus, _) => ("composite-modulus", "the modulus p is composite".into()),
            Self(Flaw::Reducible, _) => ("reducible", "the polynomial poly is reducible".into()),
            Self(Flaw::Unreduced, _) => ("unreduced", "a coefficient or a coordinate of the generator is not reduced, so it is outside the field".into()),
            Self(Flaw::Singular, _) => ("singular", "the curve is singular".into()),
            Self(Flaw::SquareD, _) => ("square-d", "d is a square, so the addition law would have exceptions".into()),
            Self(Flaw::NonSquareA, _) => ("non-square-a", "a is no square, so the addition law would have exceptions".into()),
            Self(Flaw::OffCurve, _) => ("off-curve", "the generator is not on the curve".into()),
            Self(Flaw::Incomplete, _) => ("incomplete", format!("gx, gy, n and h must all be given {LARGE}")),
            Self(Flaw::OrderTwo, _) => ("order-two", format!("the order n is 2, and must be an odd prime {LARGE}")),
            Self(Flaw::CompositeOrder, _) => ("composite-order", format!("the order n is composite, and must be prime {LARGE}")),
            Self(Flaw::WrongOrder, 0) => ("wrong-order", "the order is wrong: the generator does not have order n".into()),
            Self(Flaw::WrongOrder, n) => ("wrong-order", format!("the order is wrong: the generator has order {n}")),
            Self(Flaw::NoSuchOrder, count) => ("no-such-order", format!("the order or the cofactor is wrong: the curve has {count} points, and none of that order")),
            Self(Flaw::WrongCofactor, 0) => ("wrong-cofactor", "the cofactor is wrong: the curve does not have n·h points".into()),
            Self(Flaw::WrongCofactor, h) => ("wrong-cofactor", format!("the cofactor is wrong: the curve does not have n·h points, for h is {h}")),
        };
        let code = if self.0 == Flaw::TooLarge {
            ErrorCode::LimitExceeded
        } else {
            ErrorCode::InvalidArgument
        };
        Failure { code, reason, message: &format!("no valid curve: {cause}"), index: None }
            .to_answer()
    }
}
