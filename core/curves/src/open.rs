//! Puts a curve's tuned path together, on whichever fields it is given.

use super::edwards::{Edwards, Ristretto};
use super::fields::{FieldUser, Fields, Shared};
use super::maps::{Elligator, Mapping, Suite, Swu};
use super::{Params, Tuned, binary, prime};
use crate::field::{Lanes, Serial, binary::BinaryField, prime::PrimeField};
use crate::mul::glv::Endomorphism;
use alloc::boxed::Box;

/// What a row of the table says of a curve's tuned path.
pub struct Open<'a> {
    pub params: &'static Params,
    /// Over a prime field, the window of the generator's table.
    pub window: usize,
    pub endomorphism: Option<&'static Endomorphism>,
    /// How a message is hashed to it.
    pub suite: Option<&'static Suite>,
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
        let map = self.suite.and_then(|suite| match suite.mapping {
            Mapping::Swu(z, via) => {
                Some(Box::new(Swu::new(fields.serial, self.params, suite, z, via)) as _)
            }
            _ => None,
        });
        Some(Box::new(prime::curve(self.params, window, self.endomorphism, fields).with_map(map)))
    }

    fn binary<F, L>(self, fields: Fields<F, L>) -> Option<Tuned>
    where
        F: BinaryField + Serial + Shared,
        L: BinaryField + Lanes + Shared,
    {
        Some(Box::new(binary::curve(self.params, fields, self.seed?)))
    }
}

/// The same for a row of the Edwards family, or for the ristretto group of one.
pub struct OpenEdwards<'a, const RISTRETTO: bool>(pub Open<'a>);

impl<const RISTRETTO: bool> FieldUser for OpenEdwards<'_, RISTRETTO> {
    type Output = Option<Tuned>;

    fn prime<F, L>(self, fields: Fields<F, L>) -> Option<Tuned>
    where
        F: PrimeField + Serial + Shared,
        L: PrimeField + Lanes + Shared,
    {
        let (Open { params, window, suite, .. }, field) = (self.0, fields.serial);
        let edwards = Edwards::new(params, window, fields);
        if const { RISTRETTO } {
            return Some(Box::new(Ristretto::new(edwards)));
        }
        Some(Box::new(edwards.with_map(suite.and_then(|suite| match suite.mapping {
            Mapping::Elligator(z) => Some(Elligator::new(field, params, suite, z)),
            _ => None,
        }))))
    }

    fn binary<F, L>(self, _: Fields<F, L>) -> Option<Tuned> {
        None
    }
}
