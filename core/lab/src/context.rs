//! All that one request computes with.

use super::compiled;
use super::counts::{Purpose, Tally};
use super::curve::Curve;
use super::draws::Draws;
use super::equation::Equation;
use super::field::{AnyField, Counting, Dynamic};
use super::law::Law;
use crate::curves::{Family, named};
use crate::fault::Fault;
use crate::protocol::{Coordinates, Inversion, Method, Multiplier};
use core::cell::Cell;

/// A curve, a method, and the group law that the method chooses.
pub struct Context<'a> {
    pub curve: &'a Curve,
    pub method: Method,
    pub law: Law<'a>,
    /// The names of the field's kernels.
    pub kernels: &'a [&'static str],
    /// The bytes of the request that a stored table depends on.
    pub key: &'a [u8],
    /// For randomised coordinates.
    pub draws: Draws<'a>,
    /// A fault that came up where a scheme expects none, as the tuned path has none there. It takes
    /// the place of the scheme's answer.
    pub fault: Cell<Option<Fault>>,
}

impl Context<'_> {
    pub fn equation(&self) -> Equation<'_> {
        Equation { curve: self.curve, f: self.law.f }
    }

    /// Sets [`Context::fault`] unless `condition` holds.
    pub fn require(&self, condition: bool, fault: Fault) {
        if !condition {
            self.fault.set(Some(fault));
        }
    }

    /// Does `work`, and counts it under `purpose` if anything is counted.
    pub fn within<R>(&self, purpose: Purpose, work: impl FnOnce() -> R) -> R {
        match self.law.tally {
            Some(tally) => tally.within(purpose, work),
            None => work(),
        }
    }
}

/// What a [`Context`] is made from.
pub struct Setup<'a> {
    pub curve: &'a Curve,
    pub method: Method,
    /// Where to count, if anywhere.
    pub tally: Option<&'a Tally>,
    /// See [`Context::key`].
    pub key: &'a [u8],
    /// For randomised coordinates.
    pub seed: &'a [u8],
}

impl Setup<'_> {
    /// Whether the curve has what the multiplier and the inversion need.
    fn is_possible(&self) -> bool {
        let Self { curve, method, .. } = self;
        let inverts = match method.inversion {
            Inversion::Gcd => true,
            Inversion::Fermat => curve.params.family != Family::Binary,
            Inversion::Chain => curve.named == Some(named::P256.number),
        };
        let multiplies = match (method.coordinates, method.multiplier) {
            (Coordinates::CoZ | Coordinates::Montgomery, chosen) => chosen == Multiplier::Ladder,
            (_, Multiplier::Tnaf) => curve.tau.is_some(),
            (_, Multiplier::Glv) => curve.endomorphism.is_some(),
            _ => true,
        };
        let is_in_range = (2..=8).contains(&method.window) && method.constant_tables <= 8;
        is_in_range
            && inverts
            && multiplies
            && !(method.randomize && method.coordinates == Coordinates::Affine)
    }

    /// Does `work` on the context; `None` if the curve cannot have the method.
    pub fn run<R>(&self, work: impl FnOnce(&Context) -> R) -> Option<R> {
        let &Self { curve, method, tally, key, seed } = self.is_possible().then_some(self)?;
        let (kernel, mut names) = curve.ground.kernel(curve.named, &method)?;
        let counting = tally.map(|tally| Counting { inner: &*kernel, tally });
        let kernel = counting.as_ref().map_or(&*kernel, |counting| counting as &dyn AnyField);
        let f = &Dynamic::new(kernel, &curve.params.modulus).with(&method);

        if method.constant_tables > 0 {
            let b = match method.coordinates {
                Coordinates::Jacobian => &curve.roots_of_b[1],
                _ => &curve.params.b,
            };
            for constant in [&curve.params.a, b].into_iter().filter(|c| c.bits_vartime() > 1) {
                kernel.keep_table(&kernel.element(constant), method.constant_tables);
            }
        }
        let mut law = curve.law(f, method.coordinates, Some(&method), tally)?;
        // Compiled formulas would pass by the field that counts.
        if tally.is_none() {
            law.compiled = compiled::formulas(curve, &method);
            names.extend(law.compiled.as_ref().map(|_| "compiled"));
        }
        let (draws, fault) = (Draws::new(seed), Cell::new(None));
        Some(work(&Context { curve, method, law, kernels: &names, key, draws, fault }))
    }
}
