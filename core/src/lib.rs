//! The arithmetic and the schemes of curvecraft, as the bindings and the checks import them.
//!
//! Each layer is a crate that depends only on those before it: protocol, hash, field, point, mul, curves,
//! scheme, encoding, wire, lab.
//! A function takes the same time and touches the same memory whatever its operands, unless their
//! types are public ones or its name ends in `_vartime`.

#![no_std]

pub use curvecraft_curves as curves;
#[cfg(feature = "keys")]
pub use curvecraft_encoding as encoding;
pub use curvecraft_field as field;
#[cfg(feature = "lab")]
pub use curvecraft_lab as lab;
pub use curvecraft_protocol::{self as protocol, fault};
pub use curvecraft_scheme as scheme;
pub use curvecraft_wire as wire;
