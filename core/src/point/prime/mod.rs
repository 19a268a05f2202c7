//! Coordinate systems for y² = x³ + ax + b.

pub mod jacobian;

/// The coefficient a, with the two values that make a doubling cheaper set apart.
#[derive(Clone, Copy, Debug)]
pub enum A<E> {
    /// a = 0.
    Zero,
    /// a = −3.
    MinusThree,
    /// Any a.
    General(E),
}
