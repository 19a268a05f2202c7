//! Faults that the proofs must refuse.

use crate::algebra::Symbol;
use crate::bounds::{Bounds, SETTLED};
use crate::law::{Equation, Law};
use crate::symbols::Symbols;
use crate::systems::{self, CLAIMS, Subject};
use curvecraft_field::{Field, prime::PrimeField};
use curvecraft_point::prime::{A, jacobian::Jacobian};
use curvecraft_point::system::{Raw, System, Weights};
use curvecraft_point::{Coordinates, Projective};

/// A system whose sum is changed, given the second operand.
struct Changed<'a>(Box<dyn System<Symbols<'a>> + 'a>, fn(Symbols, &Raw<Symbol>) -> bool);

impl<'a> System<Symbols<'a>> for Changed<'a> {
    fn field(&self) -> &Symbols<'a> {
        self.0.field()
    }

    fn weights(&self) -> Weights {
        self.0.weights()
    }

    fn double(&self, p: &Raw<Symbol>) -> Raw<Symbol> {
        self.0.double(p)
    }

    fn negate(&self, p: &Raw<Symbol>) -> Raw<Symbol> {
        self.0.negate(p)
    }

    /// The sign is swapped where the condition holds of Q.
    fn add(&self, p: &Raw<Symbol>, q: &Raw<Symbol>) -> Raw<Symbol> {
        let sum = self.0.add(p, q);
        if self.1(*self.field(), q) { self.negate(&sum) } else { sum }
    }
}

/// Each fault, and what its proof says.
pub fn refusals(f: Symbols) -> Vec<(&'static str, Result<(), String>)> {
    let [(_, double), (_, add), ..] = CLAIMS;
    let jacobian = || systems::prime(f, "jacobian");
    let swapped = |condition| {
        let subject = jacobian();
        add(&Subject { system: Box::new(Changed(subject.system, condition)), ..subject })
    };
    let other_curve = || {
        let equation = Equation::Weierstrass(["0", "0", "a + 1", "b"].map(|c| f.of(c)));
        double(&Subject { law: Law { f, equation }, ..jacobian() })
    };
    let loose_point = |field: Bounds| {
        let x = field.add_loose(&SETTLED, &SETTLED);
        let p =
            Jacobian { field, a: A::MinusThree }.double(&Projective { x, y: SETTLED, z: SETTLED });
        vec![p.x, p.y, p.z]
    };
    vec![
        ("a swapped sign", f.prove(|| swapped(|_, _| true))),
        ("a sign swapped for one x", f.prove(|| swapped(|f, q| f.vanishes(q.x)))),
        ("a wrong coefficient", f.prove(other_curve)),
        ("a chord called complete", f.prove(|| add(&Subject { is_complete: true, ..jacobian() }))),
        ("a claim about nothing", f.prove(|| (f.nonzero("0"), true).1)),
        ("a loose coordinate", Bounds::prove(loose_point)),
        ("a loose result", Bounds::prove(|f| vec![f.sub_loose(&f.one(), &f.one())])),
    ]
}
