//! Scalar multiplication: one file per method.
