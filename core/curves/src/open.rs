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

/// That of a prime or binary curve. The code of a map is compiled only if the curve `HASHES`.
pub struct OpenWeierstrass<'a, const HASHES: bool>(pub Open<'a>);

impl<const HASHES: bool> FieldUser for OpenWeierstrass<'_, HASHES> {
    type Output = Option<Tuned>;

    fn prime<F, L>(self, fields: Fields<F, L>) -> Option<Tuned>
    where
        F: PrimeField + Serial + Shared,
        L: PrimeField + Lanes + Shared,
    {
        let (Open { params, window, endomorphism, suite, .. }, field) = (self.0, fields.serial);
        // WebAssembly scans half as much at a time, so its rows are shorter.
        let window = if Self::NARROW { window.min(6) } else { window };
        let curve = prime::curve(params, window, endomorphism, fields);
        if const { !HASHES } {
            return Some(Box::new(curve));
        }
        Some(Box::new(curve.with_map(suite.and_then(|suite| match suite.mapping {
            Mapping::Swu(z, via) => Some(Box::new(Swu::new(field, params, suite, z, via)) as _),
            _ => None,
        }))))
    }

    fn binary<F, L>(self, fields: Fields<F, L>) -> Option<Tuned>
    where
        F: BinaryField + Serial + Shared,
        L: BinaryField + Lanes + Shared,
    {
        Some(Box::new(binary::curve(self.0.params, fields, self.0.seed?)))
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
