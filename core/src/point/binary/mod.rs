//! Coordinate systems for y² + xy = x³ + ax² + b.

pub mod ladder;
pub mod lambda;
