//! The claims about the lab's coordinate systems, for every finite point of every curve.

use crate::algebra::Symbol;
use crate::law::{Equation, Law, Point};
use crate::meaning::Meaning;
use crate::symbols::Symbols;
use crate::tuned::twisted_on;
use curvecraft_field::{Field, binary::Constant};
use curvecraft_point::system::{Extra, Raw, System};
use curvecraft_point::{binary, binary::lopez_dahab::Formulas, edwards, prime};

/// A system on some curve.
pub struct Subject<'a> {
    /// The curve.
    pub law: Law<'a>,
    /// Its formulas.
    pub system: Box<dyn System<Symbols<'a>> + 'a>,
    /// What their points mean.
    pub meaning: Meaning,
    /// Whether it can add a point to itself.
    pub is_complete: bool,
}

/// The systems of each family.
pub const PRIME: &[&str] =
    &["affine", "projective", "complete", "jacobian", "chudnovsky", "modified", "mixed", "xyzz"];
pub const BINARY: &[&str] =
    &["affine", "homogeneous", "jacobian", "al-daoud", "king", "hand-over", "lambda"];
pub const EDWARDS: &[&str] = &["affine", "projective", "extended", "inverted"];

const PLAIN: Meaning = Meaning::Powers(1, 1);
const LOPEZ_DAHAB: Meaning = Meaning::Powers(1, 2);
const JACOBIAN: Meaning = Meaning::Powers(2, 3);

type Boxed<'a> = (Box<dyn System<Symbols<'a>> + 'a>, Meaning);

/// Each of `values`, or else any other value, which is the variable `a`.
pub fn special<'a>(f: Symbols, values: &[&'a str]) -> &'a str {
    values.iter().find(|_| f.either()).copied().unwrap_or_else(|| {
        values.iter().for_each(|value| f.assume(f.of(&format!("a - ({value})")), false));
        "a"
    })
}

/// A system for prime curves.
pub fn prime<'a>(f: Symbols<'a>, name: &str) -> Subject<'a> {
    use prime::{
        chudnovsky::Chudnovsky, modified_jacobian::ModifiedJacobian, projective::Projective,
    };
    let a = special(f, &["0", "-3", "1"]);
    let (law, curve) = (Law::prime(f, a), prime::curve::Curve::new(f, f.of(a)));
    let (doubler, adder) = (ModifiedJacobian(curve.clone()), Chudnovsky(curve.clone()));
    let (system, meaning): Boxed = match name {
        "affine" => (Box::new(prime::affine::Affine(curve)), Meaning::Affine),
        "projective" => (Box::new(Projective(curve)), PLAIN),
        "complete" => {
            (Box::new(prime::complete::Complete::new(Projective(curve), &f.of("b"))), PLAIN)
        }
        "jacobian" => (Box::new(curve), JACOBIAN),
        "chudnovsky" => (Box::new(adder), JACOBIAN),
        "modified" => (Box::new(doubler), JACOBIAN),
        "mixed" => (Box::new(prime::mixed::Mixed { doubler, adder }), JACOBIAN),
        _ => (Box::new(prime::xyzz::Xyzz(curve)), Meaning::Xyzz),
    };
    Subject { law, system, meaning, is_complete: name == "complete" }
}

/// A binary curve, with its constants in each of their forms. Its b is the variable's fourth power.
pub fn binary_curve(f: Symbols) -> (Law, binary::curve::Curve<Symbols>) {
    let constant = |text| match text {
        "0" => Constant::Zero,
        "1" => Constant::One,
        _ => Constant::General(f.of(text)),
    };
    let a = special(f, &["0", "1"]);
    let powers = if f.either() { ["1"; 3] } else { ["b^4", "b^2", "b"] };
    let [b, sqrt_b, fourth_root_b] = powers.map(constant);
    let curve = binary::curve::Curve { field: f, a: constant(a), b, sqrt_b, fourth_root_b };
    (Law::binary(f, f.of(a), f.of(powers[0])), curve)
}

/// A system for binary curves.
pub fn binary<'a>(f: Symbols<'a>, name: &str) -> Subject<'a> {
    let (law, curve) = binary_curve(f);
    let lopez_dahab = |curve, formulas| -> Boxed {
        (Box::new(binary::lopez_dahab::LopezDahab { curve, formulas }), LOPEZ_DAHAB)
    };
    let (system, meaning): Boxed = match name {
        "affine" => (Box::new(binary::affine::Affine(curve)), Meaning::Affine),
        "homogeneous" => (Box::new(binary::homogeneous::Homogeneous(curve)), PLAIN),
        "jacobian" => (Box::new(binary::jacobian::Jacobian(curve)), JACOBIAN),
        "al-daoud" => lopez_dahab(curve, Formulas::AlDaoud),
        "king" => lopez_dahab(curve, Formulas::King),
        "hand-over" => lopez_dahab(curve, Formulas::HandOver),
        _ => (Box::new(binary::lambda_complete::CompleteLambda::new(curve)), Meaning::Lambda),
    };
    Subject { law, system, meaning, is_complete: false }
}

/// A system for Edwards curves.
pub fn edwards<'a>(f: Symbols<'a>, name: &str) -> Subject<'a> {
    use edwards::projective::Projective;
    let a = special(f, &["1", "-1"]);
    let (law, curve) = (Law::edwards(f, a), edwards::Curve(twisted_on(f, a)));
    let (system, meaning): Boxed = match name {
        "affine" => (Box::new(edwards::affine::Affine(curve)), Meaning::Affine),
        "projective" => (Box::new(Projective(curve)), PLAIN),
        "extended" => (Box::new(edwards::extended::Extended(curve)), PLAIN),
        _ => (Box::new(edwards::inverted::Inverted(Projective(curve))), Meaning::Inverted),
    };
    Subject { law, system, meaning, is_complete: true }
}

/// What is claimed of each system.
pub const CLAIMS: [(&str, Claim); 6] = [
    ("double", |s| {
        let (p, raw) = s.operand(1);
        let twice = s.law.add(p, p);
        s.holds(&s.system.double(&raw), twice)
    }),
    ("add", |s| s.adds(s.operand(2), |p, q| s.system.add(p, q))),
    ("add_unit", |s| {
        let q = s.law.point(2);
        s.adds((Some(q), s.unit(q)), |p, q| s.system.add_unit(p, q))
    }),
    ("triple", |s| {
        let (p, raw) = s.operand(1);
        s.system.triple(&raw).is_none_or(|tripled| s.holds(&tripled, s.law.add(s.law.add(p, p), p)))
    }),
    ("negate", |s| {
        let (p, raw) = s.operand(1);
        s.holds(&s.system.negate(&raw), s.law.negate(p))
    }),
    ("conversions", |s| {
        let (p, raw) = s.operand(1);
        s.holds(&raw, p)
            && s.law.same(Some(s.system.lower(&raw)), p)
            && s.converts(p.unwrap(), &raw)
    }),
];

type Claim = fn(&Subject) -> bool;
type Operand = (Point, Raw<Symbol>);

impl Subject<'_> {
    fn holds(&self, raw: &Raw<Symbol>, point: Point) -> bool {
        self.meaning.holds(self.law, raw, point)
    }

    fn unit(&self, xy: [Symbol; 2]) -> Raw<Symbol> {
        self.system.unit(&self.system.encode(&xy))
    }

    /// Any point, with any Z, and in each form that the system has.
    fn operand(&self, number: usize) -> Operand {
        let (f, xy) = (self.law.f, self.law.point(number));
        let mut raw = self.unit(xy);
        if self.meaning != Meaning::Affine {
            raw = self.system.rescale(&raw, &f.nonzero(&format!("z({number})")));
        }
        let mut other = self.system.addend(&raw);
        if self.meaning == LOPEZ_DAHAB {
            other.extra = Extra::T(f.mul(&raw.x, &raw.z));
        }
        let differs = std::mem::discriminant(&other.extra) != std::mem::discriminant(&raw.extra);
        (Some(xy), if differs && f.either() { other } else { raw })
    }

    /// An addition is right, or it gives three zeros. It may do so only for equal points, and only if it is
    /// not called complete.
    fn adds(
        &self,
        (q, right): Operand,
        add: impl Fn(&Raw<Symbol>, &Raw<Symbol>) -> Raw<Symbol>,
    ) -> bool {
        let (p, left) = self.operand(1);
        let (expected, sum) = (self.law.add(p, q), add(&left, &right));
        match [sum.z, sum.x, sum.y].iter().all(|c| self.law.f.vanishes(*c)) {
            true => !self.is_complete && self.law.same(p, q),
            false => self.holds(&sum, expected),
        }
    }

    /// To the family's hub, and from the hub with each extra that another system may leave.
    fn converts(&self, [x, y]: [Symbol; 2], raw: &Raw<Symbol>) -> bool {
        let (f, point, z) = (self.law.f, Some([x, y]), self.law.f.nonzero("z(2)"));
        let power = |exponent| f.product(&vec![z; exponent]);
        let ([i, j], extras) = match self.law.equation {
            Equation::Edwards(_) => ([1, 1], vec![Extra::T(f.product(&[x, y, z]))]),
            Equation::Weierstrass([a1, ..]) if a1 == f.one() => {
                ([1, 2], vec![Extra::T(f.product(&[x, z, z]))])
            }
            Equation::Weierstrass([_, _, a, _]) => {
                let w = Extra::W(f.mul(&a, &power(4)));
                ([2, 3], vec![Extra::Square(power(2)), Extra::Powers([power(2), power(3)]), w])
            }
        };
        let hub = Raw::new(f.mul(&x, &power(i)), f.mul(&y, &power(j)), z);
        let imports = |extra| self.holds(&self.system.import(&Raw { extra, ..hub }), point);
        Meaning::Powers(i, j).holds(self.law, &self.system.export(raw), point)
            && (self.meaning == Meaning::Affine
                || imports(Extra::None) && extras.into_iter().all(imports))
    }
}
