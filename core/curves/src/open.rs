//! Puts a curve's tuned path together, on whichever fields it is given.

use super::fields::{FieldUser, Fields, Shared};
use super::{Params, Tuned, binary, edwards::Edwards, prime};
use crate::field::{Lanes, Serial, binary::BinaryField, prime::PrimeField};
use crate::mul::glv::Endomorphism;
use alloc::boxed::Box;

/// What a row of the table says of a curve's tuned path.
pub struct Open<'a> {
    pub params: &'static Params,
    /// Over a prime field, the window of the generator's table.
    pub window: usize,
    pub endomorphism: Option<&'static Endomorphism>,
    /// From the platform's CSPRNG. A binary curve randomises its coordinates with it.
    pub seed: Option<&'a [u8; 32]>,
}

impl FieldUser for Open<'_> {
    type Output = Option<Tuned>;

    fn prime<F, L>(self, fields: Fields<F, L>) -> Option<Tuned>
    where
        F: PrimeField + Serial + Shared,
        L: PrimeField + Lanes + Shared,
    {
        // WebAssembly scans half as much at a time, so its rows are shorter.
        let window = if Self::NARROW { self.window.min(6) } else { self.window };
        Some(Box::new(prime::curve(self.params, window, self.endomorphism, fields)))
    }

    fn binary<F, L>(self, fields: Fields<F, L>) -> Option<Tuned>
    where
        F: BinaryField + Serial + Shared,
        L: BinaryField + Lanes + Shared,
    {
        Some(Box::new(binary::curve(self.params, fields, self.seed?)))
    }
}

/// The same for a row of the Edwards family.
pub struct OpenEdwards<'a>(pub Open<'a>);

impl FieldUser for OpenEdwards<'_> {
    type Output = Option<Tuned>;

    fn prime<F, L>(self, fields: Fields<F, L>) -> Option<Tuned>
    where
        F: PrimeField + Serial + Shared,
        L: PrimeField + Lanes + Shared,
    {
        Some(Box::new(Edwards::new(self.0.params, self.0.window, fields)))
    }

    fn binary<F, L>(self, _: Fields<F, L>) -> Option<Tuned> {
        None
    }
}
