//! A field whose elements are their bounds. Every kernel takes loose operands and gives a settled result,
//! so what is left to show is that a lazy sum or a half only ever gets settled operands.

use crate::tuned::twisted_on;
use curvecraft_field::prime::{PrimeField, Small};
use curvecraft_field::{Choice, Field, Serial, Uint};
use curvecraft_point::prime::{A, chords, jacobian::Jacobian};
use curvecraft_point::{Coordinates, Tuple, montgomery};
use std::cell::Cell;

/// How many settled elements' ranges add up to this one's. A kernel takes up to two.
pub type Bound = u32;
/// The bound of a kernel's result.
pub const SETTLED: Bound = 1;
const LOOSE: Bound = 2;

/// The field, and whether every operand so far was within its bounds.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    holds: &'a Cell<bool>,
    /// The answers to tests for zero, one in each bit.
    answers: &'a Cell<u64>,
}

impl Bounds<'_> {
    /// Runs `formulas` on each way through up to four tests for zero. They give their results' bounds.
    pub fn prove(formulas: impl Fn(Bounds) -> Vec<Bound>) -> Result<(), String> {
        let holds = &Cell::new(true);
        for answers in 0..16 {
            let f = Bounds { holds, answers: &Cell::new(answers * 0x1111_1111_1111_1111) };
            f.within(SETTLED, &formulas(f));
        }
        holds.get().then_some(()).ok_or("an operand or a result may be out of its bounds".into())
    }

    fn within(&self, bound: Bound, operands: &[Bound]) -> Bound {
        self.holds.set(self.holds.get() && operands.iter().all(|operand| *operand <= bound));
        SETTLED
    }
}

impl Field for Bounds<'_> {
    type Element = Bound;
    type Mask = Choice;

    fn zero(&self) -> Bound {
        SETTLED
    }

    fn one(&self) -> Bound {
        SETTLED
    }

    fn add(&self, a: &Bound, b: &Bound) -> Bound {
        self.within(LOOSE, &[*a, *b])
    }

    fn sub(&self, a: &Bound, b: &Bound) -> Bound {
        self.within(LOOSE, &[*a, *b])
    }

    fn mul(&self, a: &Bound, b: &Bound) -> Bound {
        self.within(LOOSE, &[*a, *b])
    }

    fn square(&self, a: &Bound) -> Bound {
        self.within(LOOSE, &[*a])
    }

    fn invert(&self, a: &Bound) -> Bound {
        self.within(LOOSE, &[*a])
    }

    fn is_zero(&self, a: &Bound) -> Choice {
        self.within(LOOSE, &[*a]);
        Choice::from_bit(self.answers.replace(self.answers.get().rotate_right(1)) & 1)
    }

    fn select(&self, _: Choice, yes: &Bound, no: &Bound) -> Bound {
        *yes.max(no)
    }
}

impl PrimeField for Bounds<'_> {
    fn half(&self, a: &Bound) -> Bound {
        self.within(SETTLED, &[*a])
    }

    fn add_loose(&self, a: &Bound, b: &Bound) -> Bound {
        self.within(SETTLED, &[*a, *b]);
        a + b
    }

    fn sub_loose(&self, a: &Bound, b: &Bound) -> Bound {
        self.add_loose(a, b)
    }
}

impl Serial for Bounds<'_> {
    fn element(&self, _: &Uint) -> Bound {
        SETTLED
    }

    fn integer(&self, a: &Bound) -> Uint {
        self.within(LOOSE, &[*a]);
        Uint::ZERO
    }
}

/// Settled points and table entries give settled ones, so any sequence of these methods stays in bounds.
/// An entry that `negate_if` has passed is only added or lifted.
fn coordinates<'a, C: Coordinates<Field = Bounds<'a>>>(c: C, sizes: [usize; 2]) -> Vec<Bound> {
    let (p, entry): (C::Point, C::Affine) =
        (Tuple::from_fn(|_| SETTLED), Tuple::from_fn(|_| SETTLED));
    let signed = c.negate_if(Choice::from_bit(1), &entry);
    let points = [
        c.add_signed_vartime(&p, &entry, c.field().is_zero(&SETTLED).declassify()),
        c.infinity(),
        c.lift(&signed),
        c.double(&p),
        c.double_times(&p, 3),
        c.add(&p, &p),
        c.add_distinct(&p, &p),
        c.add_affine_distinct(&p, &signed),
        c.add_vartime(&p, &p),
    ];
    let entries = c.normalize(&[p, p]);
    let points = points.iter().flat_map(|p| (0..sizes[0]).map(|i| *p.get(i)));
    points.chain(entries.iter().flat_map(|p| (0..sizes[1]).map(|i| *p.get(i)))).collect()
}

type Run = fn(Bounds) -> Vec<Bound>;

/// Each file of formulas that has a lazy sum, and a run of all that is in it.
pub const FILES: &[(&str, Run)] = &[
    ("prime/jacobian.rs", |field| {
        let shapes = [A::Zero, A::MinusThree, A::General(SETTLED)];
        shapes.into_iter().flat_map(|a| coordinates(Jacobian { field, a }, [3, 2])).collect()
    }),
    ("prime/chords.rs", |f| {
        let mut terms = [[SETTLED; 2]; 4];
        chords::add_each(&f, &terms.clone(), &mut terms);
        terms.concat()
    }),
    ("twisted.rs", |f| ["-1", "1", "a"].map(|a| coordinates(twisted_on(f, a), [4, 3])).concat()),
    ("montgomery.rs", |f| {
        let a24 = Small { word: 0, element: SETTLED };
        montgomery::step(&f, &a24, &SETTLED, &[[SETTLED; 2]; 2], Choice::from_bit(1)).concat()
    }),
];
