//! A curve of the lab, and its coordinate systems.

use super::counts::Tally;
use super::field::{Dynamic, Ground, Slot};
use super::law::{Law, Raw};
use crate::curves::{Family, Order, Params, named};
use crate::field::binary::Constant;
use crate::field::{Field, Serial, Uint};
use crate::mul::glv::{self, Endomorphism};
use crate::mul::tau::Tau;
use crate::point::binary::lopez_dahab::{Formulas, LopezDahab};
use crate::point::edwards::montgomery::Montgomery;
use crate::point::system::System;
use crate::point::{binary, edwards, prime, twisted::Twisted};
use crate::protocol::{Coordinates, FieldKernel, Method};
use alloc::boxed::Box;

/// What is worked out once for a curve, whatever the method.
pub struct Curve {
    pub params: Params,
    /// Its place among the named curves.
    pub named: Option<usize>,
    pub order: Order,
    pub ground: Ground,
    /// n·h, which bounds a scalar.
    pub points: Uint,
    /// On a binary curve, the square root and the fourth root of b.
    pub roots_of_b: [Uint; 2],
    /// On a Koblitz curve, what shortens a τ-adic expansion.
    pub tau: Option<Tau>,
    /// On secp256k1, what splits a scalar in two.
    pub endomorphism: Option<&'static Endomorphism>,
    /// On an Edwards curve, its [`Montgomery::coefficients`].
    pub montgomery: [Uint; 2],
    /// Whether n is an odd prime, as signatures need.
    pub has_prime_order: bool,
}

type Boxed<'a> = Box<dyn System<&'a Dynamic<'a>> + 'a>;

impl Curve {
    /// For a valid modulus, reduced coefficients, and an n that is taken for an odd prime.
    pub fn new(params: Params, named: Option<usize>) -> Self {
        let ground = Ground::new(&params);
        let roots_of_b = match &ground {
            Ground::Binary(ring) => {
                let fourth = (2..ring.degree).fold(params.b, |power, _| ring.square(&power));
                [ring.square(&fourth), fourth]
            }
            Ground::Prime(_) => [Uint::ZERO; 2],
        };
        let Params { family, a, b, .. } = &params;
        let is_koblitz = *family == Family::Binary && a.bits_vartime() <= 1 && *b == Uint::ONE;
        let mut montgomery = [Uint::ZERO; 2];
        if *family == Family::Edwards {
            let kernel = ground.portable();
            let f = &Dynamic::new(&*kernel, &params.modulus);
            montgomery =
                Montgomery::coefficients(&f, &f.element(a), &f.element(b)).map(|c| f.integer(&c));
        }
        Self {
            endomorphism: (named == Some(named::SECP256K1.number)).then_some(&glv::SECP256K1),
            montgomery,
            has_prime_order: true,
            tau: is_koblitz.then(|| Tau::whole_curve(params.field_bits(), a.0[0])),
            order: Order::new(&params.n),
            points: params.n.wrapping_mul(&params.h),
            params,
            named,
            ground,
            roots_of_b,
        }
    }

    /// Whether an integer stands for an element of its field.
    pub fn is_reduced(&self, value: &Uint) -> bool {
        value.is_below(&self.ground.size()).declassify()
    }

    /// Whether P is infinity, or (0, 1) on an Edwards curve.
    pub fn is_identity(&self, law: &Law, p: &Raw) -> bool {
        let is_neutral = || law.f.vanishes(&p.x) && law.f.vanishes(&law.f.sub(&p.y, &p.z));
        law.is_infinite(p) || (self.params.family == Family::Edwards && is_neutral())
    }

    /// The group law in `coordinates`, if the curve's family has them. López-Dahab coordinates
    /// take King's formulas on his fields.
    pub fn law<'a>(
        &self,
        f: &'a Dynamic<'a>,
        coordinates: Coordinates,
        method: Option<&Method>,
        tally: Option<&'a Tally>,
    ) -> Option<Law<'a>> {
        let system = match self.params.family {
            Family::Prime => {
                prime_system(f, [&self.params.a, &self.params.b].map(|c| f.element(c)), coordinates)
            }
            Family::Edwards => edwards_system(f, &self.params, coordinates),
            Family::Binary => {
                let formulas = match method.map(|method| (method.field, method.hand_over)) {
                    Some((_, true)) => Formulas::HandOver,
                    Some((FieldKernel::LookupTable | FieldKernel::Pipelined, _)) => Formulas::King,
                    _ => Formulas::AlDaoud,
                };
                self.binary_system(f, &self.params.a, coordinates, formulas)
            }
        }?;
        Some(Law { f, system, compiled: None, tally })
    }

    /// A system for the binary curve with this one's b and any `a`.
    pub fn binary_system<'a>(
        &self,
        f: &'a Dynamic<'a>,
        a: &Uint,
        coordinates: Coordinates,
        formulas: Formulas,
    ) -> Option<Boxed<'a>> {
        let constant = |value| Constant::new(value, |value| f.element(value));
        let curve = binary::curve::Curve {
            field: f,
            a: constant(a),
            b: constant(&self.params.b),
            sqrt_b: constant(&self.roots_of_b[0]),
            fourth_root_b: constant(&self.roots_of_b[1]),
        };
        Some(match coordinates {
            Coordinates::Affine => Box::new(binary::affine::Affine(curve)),
            Coordinates::Homogeneous => Box::new(binary::homogeneous::Homogeneous(curve)),
            Coordinates::Jacobian => Box::new(binary::jacobian::Jacobian(curve)),
            Coordinates::LopezDahab => Box::new(LopezDahab { curve, formulas }),
            Coordinates::Lambda => Box::new(binary::lambda_complete::CompleteLambda::new(curve)),
            _ => return None,
        })
    }
}

fn prime_system<'a>(
    f: &'a Dynamic<'a>,
    [a, b]: [Slot; 2],
    coordinates: Coordinates,
) -> Option<Boxed<'a>> {
    use prime::{chudnovsky::Chudnovsky, complete::Complete};
    use prime::{modified_jacobian::ModifiedJacobian, projective::Projective};
    let curve = prime::curve::Curve::new(f, a);
    Some(match coordinates {
        Coordinates::Affine => Box::new(prime::affine::Affine(curve)),
        Coordinates::Projective => Box::new(Projective(curve)),
        Coordinates::Complete => Box::new(Complete::new(Projective(curve), &b)),
        Coordinates::Jacobian | Coordinates::CoZ => Box::new(curve),
        Coordinates::Xyzz => Box::new(prime::xyzz::Xyzz(curve)),
        Coordinates::Chudnovsky => Box::new(Chudnovsky(curve)),
        Coordinates::ModifiedJacobian => Box::new(ModifiedJacobian(curve)),
        Coordinates::Mixed => Box::new(prime::mixed::Mixed {
            doubler: ModifiedJacobian(curve.clone()),
            adder: Chudnovsky(curve),
        }),
        _ => return None,
    })
}

fn edwards_system<'a>(
    f: &'a Dynamic<'a>,
    params: &Params,
    coordinates: Coordinates,
) -> Option<Boxed<'a>> {
    use edwards::{inverted::Inverted, projective::Projective};
    let curve = edwards::Curve(Twisted::new(f, [&params.a, &params.b], &params.modulus));
    Some(match coordinates {
        Coordinates::Affine => Box::new(edwards::affine::Affine(curve)),
        Coordinates::Projective | Coordinates::Montgomery => Box::new(Projective(curve)),
        Coordinates::Inverted => Box::new(Inverted(Projective(curve))),
        Coordinates::Extended => Box::new(edwards::extended::Extended(curve)),
        _ => return None,
    })
}
