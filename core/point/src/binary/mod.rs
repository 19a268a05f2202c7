//! Coordinate systems for y² + xy = x³ + ax² + b.

#[cfg(feature = "lab")]
pub mod affine;
#[cfg(feature = "lab")]
pub mod curve;
#[cfg(feature = "lab")]
pub mod homogeneous;
#[cfg(feature = "lab")]
pub mod jacobian;
pub mod ladder;
pub mod lambda;
#[cfg(feature = "lab")]
pub mod lambda_complete;
#[cfg(feature = "lab")]
pub mod lopez_dahab;
