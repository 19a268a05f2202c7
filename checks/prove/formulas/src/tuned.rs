//! The claims about the formulas that the named curves run.

use crate::law::{Law, Point};
use crate::meaning::Meaning;
use crate::symbols::Symbols;
use crate::systems::{binary_curve, special};
use curvecraft_field::{Choice, Field, Serial, Uint, prime::PrimeField};
use curvecraft_point::binary::lambda::Lambda;
use curvecraft_point::prime::{A, chords, jacobian::Jacobian};
use curvecraft_point::system::{Extra, Raw};
use curvecraft_point::{Coordinates, Tuple, twisted::Twisted};

/// Some [`Coordinates`] on a curve.
pub struct Subject<'a, C> {
    law: Law<'a>,
    c: C,
    meaning: Meaning,
    /// How many coordinates a point has. A fourth is T.
    size: usize,
}

/// Jacobian coordinates, with a in each of its forms.
pub fn jacobian(f: Symbols) -> Subject<Jacobian<Symbols>> {
    let text = special(f, &["0", "-3"]);
    let a = match text {
        "0" => A::Zero,
        "-3" => A::MinusThree,
        _ => A::General(f.of(text)),
    };
    let c = Jacobian { field: f, a };
    Subject { law: Law::prime(f, text), c, meaning: Meaning::Powers(2, 3), size: 3 }
}

/// λ coordinates.
pub fn lambda(f: Symbols) -> Subject<Lambda<Symbols>> {
    let (law, curve) = binary_curve(f);
    Subject { law, c: Lambda { field: f, a: curve.a }, meaning: Meaning::Lambda, size: 3 }
}

/// The Edwards curve with this a. It takes numbers, here modulo 7, where 2 and 3 stand for any a and d.
pub fn twisted_on<F: PrimeField + Serial>(f: F, a: &str) -> Twisted<F> {
    let a = a.parse().map_or(2, |a: i64| a.rem_euclid(7) as u64);
    Twisted::new(f, [&Uint::from_word(a), &Uint::from_word(3)], &Uint::from_word(7))
}

/// Extended coordinates, with a in each of its forms.
pub fn twisted(f: Symbols) -> Subject<Twisted<Symbols>> {
    let a = special(f, &["1", "-1"]);
    Subject {
        law: Law::edwards(f, a),
        c: twisted_on(f, a),
        meaning: Meaning::Powers(1, 1),
        size: 4,
    }
}

/// The methods that [`Subject::check`] knows.
pub const METHODS: &[&str] = &[
    "double",
    "add",
    "add_vartime",
    "add_distinct",
    "add_affine_distinct",
    "add_signed_vartime",
    "unscale, negate_if and lift",
];

impl<'a, C: Coordinates<Field = Symbols<'a>>> Subject<'a, C> {
    /// λ coordinates serve the subgroup of odd order, which lacks the point with x = 0.
    fn in_group(&self, p: Point) -> Point {
        if let (Meaning::Lambda, Some([x, _])) = (self.meaning, p) {
            self.law.f.provided(!self.law.f.vanishes(x));
        }
        p
    }

    /// Any point, with any Z. Infinity has any X and Y.
    fn operand(&self, number: usize) -> (Point, C::Point) {
        let (f, p) = (self.law.f, self.in_group(self.law.any_point(number)));
        let z = f.nonzero(&format!("z({number})"));
        let times = |c, exponent| f.mul(&c, &f.product(&vec![z; exponent]));
        let all = match (p, self.meaning) {
            (None, _) => ["x", "y", "0*x", "0*x"].map(|name| f.of(&format!("{name}({number})"))),
            (Some([x, y]), Meaning::Powers(i, j)) => {
                [times(x, i), times(y, j), z, f.product(&[x, y, z])]
            }
            (Some([x, y]), _) => [times(x, 1), times(f.add(&x, &f.over(y, x)), 1), z, z],
        };
        (p, Tuple::from_fn(|i| all[i]))
    }

    fn holds(&self, p: &C::Point, point: Point) -> bool {
        let extra = if self.size == 4 { Extra::T(*p.get(3)) } else { Extra::None };
        let raw = Raw { extra, ..Raw::new(*p.get(0), *p.get(1), *p.get(2)) };
        self.meaning.holds(self.law, &raw, self.in_group(point))
    }

    /// Whether a method does what [`Coordinates`] says of it.
    pub fn check(&self, method: &str) -> bool {
        let (law, c, f) = (self.law, &self.c, self.law.f);
        let (q, right) = self.operand(2);
        let affine = || {
            f.provided(q.is_some());
            c.unscale(&right, &f.invert(&c.z(&right)))
        };
        let signed = |negative| if negative { law.negate(q) } else { q };
        if method == "double" {
            let twice = law.add(q, q);
            return self.holds(&c.double(&right), twice);
        } else if method == "unscale, negate_if and lift" {
            let negative = f.either();
            let entry = c.negate_if(Choice::from_bit(negative.into()), &affine());
            return self.holds(&c.lift(&entry), signed(negative));
        }
        let (p, left) = self.operand(1);
        let negative = method == "add_signed_vartime" && f.either();
        let expected = self.in_group(law.add(p, signed(negative)));
        // The Edwards formulas are complete, whatever their name.
        if method.ends_with("distinct") && self.size == 3 {
            f.provided(p.is_some() && q.is_some() && !law.same(p, q));
        }
        let sum = match method {
            "add" => c.add(&left, &right),
            "add_vartime" => c.add_vartime(&left, &right),
            "add_distinct" => c.add_distinct(&left, &right),
            "add_affine_distinct" => c.add_affine_distinct(&left, &affine()),
            _ => c.add_signed_vartime(&left, &affine(), negative),
        };
        self.holds(&sum, expected)
    }
}

/// Two affine additions that share an inversion, of points whose x differ.
pub fn chords(f: Symbols) -> bool {
    let law = Law::prime(f, "a");
    let [p, q, r, s] = [1, 2, 3, 4].map(|number| law.point(number));
    f.nonzero("(x(1) - x(3)) * (x(2) - x(4))");
    let mut sums = [r, s];
    chords::add_each(&f, &[p, q], &mut sums);
    law.same(Some(sums[0]), law.add(Some(p), Some(r)))
        && law.same(Some(sums[1]), law.add(Some(q), Some(s)))
}
