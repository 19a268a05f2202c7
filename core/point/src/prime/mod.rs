//! Coordinate systems for y² = x³ + ax + b.

#[cfg(feature = "lab")]
pub mod affine;
pub mod chords;
#[cfg(feature = "lab")]
pub mod chudnovsky;
#[cfg(feature = "lab")]
pub mod co_z;
#[cfg(feature = "lab")]
pub mod complete;
#[cfg(feature = "lab")]
pub mod curve;
pub mod jacobian;
#[cfg(feature = "lab")]
pub mod mixed;
#[cfg(feature = "lab")]
pub mod modified_jacobian;
#[cfg(feature = "lab")]
pub mod projective;
#[cfg(feature = "lab")]
pub mod xyzz;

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
