//! The formulas of the papers' contestants, compiled for their fields.
//!
//! Elsewhere the lab calls each field operation through a pointer, on elements of the largest size.
//! That adds the same time to a cheap operation as to a dear one. Here one call does a whole formula,
//! in place and on elements of their own size. Only some systems and fields are worth the code.

use super::curve::Curve;
use super::field::{Direct, Slot, p256_variant};
use super::law::Raw;
use crate::curves::fields::{self, FieldUser, Fields, Shared};
use crate::curves::{Family, moduli, named};
use crate::field::binary::{BinaryField, Constant};
use crate::field::prime::digits::{LIMB_BITS, limbs_for};
use crate::field::prime::{Prime, PrimeField};
use crate::field::{Field, Lanes, Serial};
use crate::point::binary::ladder::{Ladder, Rungs, XOnly};
use crate::point::binary::lambda::Lambda;
use crate::point::prime::modified_jacobian::ModifiedJacobian;
use crate::point::prime::{self, chudnovsky::Chudnovsky, mixed::Mixed, projective::Projective};
use crate::point::{
    self as point, Coordinates as _,
    system::{self, Extra, System},
};
use crate::protocol::{Coordinates, FieldKernel, Method, Multiplier, Reduction, Squaring};
use crate::wire;
use alloc::boxed::Box;
use bytemuck::Pod;

/// Formulas on finite points. Each says whether it has done the work. It leaves its operand alone if
/// it has not, as when the result is infinity, and the [`Law`](super::law::Law) then takes over.
pub trait Compiled {
    /// P ← 2^count·P.
    fn double(&self, _p: &mut Raw, _count: usize) -> bool {
        false
    }

    /// P ← P + count·Q by that many additions, where Q has Z = 1 if it `is_unit`.
    fn add(&self, _p: &mut Raw, _q: &Raw, _is_unit: bool, _count: usize) -> bool {
        false
    }

    /// P ← −P.
    fn negate(&self, _p: &mut Raw) -> bool {
        false
    }

    /// López and Dahab's step, which doubles the rung `bit`.
    fn step(&self, _x: &Slot, _rungs: &mut Rungs<Slot>, _bit: usize) -> bool {
        false
    }
}

type Formulas = Option<Box<dyn Compiled>>;

/// The formulas for a method that asks for them, if the lab has any.
pub fn formulas(curve: &Curve, method: &Method) -> Formulas {
    let (number, user) = (curve.named.filter(|_| method.compiled)?, Compile { curve, method });
    macro_rules! on {
        ($prime:ident) => {{
            const BITS: usize = moduli::$prime::BITS;
            const NARROW: usize = limbs_for(BITS, LIMB_BITS);
            fields::prime::<
                moduli::$prime,
                NARROW,
                { NARROW.div_ceil(2) },
                { limbs_for(BITS, 52) },
                _,
            >(wire::kernels(), Atay(user))
        }};
    }
    match number {
        _ if method.reduction != Reduction::Own => {
            p256_variant(number, method, GueronKrasnov(user))?
        }
        _ if method.field != FieldKernel::Tuned => None,
        _ if curve.params.family == Family::Binary => {
            moduli::with_fields(number, wire::kernels(), Brumley(user))?
        }
        _ if number == named::P192.number => on!(P192),
        _ if number == named::P224.number => on!(P224),
        _ if number == named::P256.number => on!(P256),
        _ if number == named::P384.number => on!(P384),
        _ if number == named::P521.number => on!(P521),
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Compile<'a> {
    curve: &'a Curve,
    method: &'a Method,
}

impl Compile<'_> {
    fn field<F>(self, inner: F) -> Direct<F> {
        Direct { inner, squares_by_product: self.method.squaring == Squaring::Product }
    }

    fn prime_curve<F: PrimeField + Serial>(self, inner: F) -> prime::curve::Curve<Direct<F>> {
        let a = inner.element(&self.curve.params.a);
        prime::curve::Curve::new(self.field(inner), a)
    }
}

/// A paper's contestants, as a user of the fields of one `$family`, which it gets as `$field`.
macro_rules! contestants {
    ($(#[$doc:meta])* $paper:ident, $family:ident: $kind:ident, not $other:ident: $other_kind:ident,
     |$compile:ident, $field:ident| $body:expr) => {
        $(#[$doc])*
        struct $paper<'a>(Compile<'a>);

        impl FieldUser for $paper<'_> {
            type Output = Formulas;
            /// As for the kernel, whose elements it shares.
            const PAIRED_BITS: usize = usize::MAX;

            fn $family<F: $kind + Serial + Shared, L: Lanes>(self, all: Fields<F, L>) -> Formulas {
                let ($compile, $field) = (self.0, all.serial);
                $body
            }

            fn $other<F: $other_kind + Serial + Shared, L: Lanes>(self, _: Fields<F, L>) -> Formulas {
                None
            }
        }
    };
}

contestants! {
    /// λ coordinates, and the x-only ladder.
    Brumley, binary: BinaryField, not prime: PrimeField,
    |compile, inner| {
        let (field, Compile { curve, method }) = (compile.field(inner), compile);
        let [a, b] = [&curve.params.a, &curve.params.b].map(|c| Constant::new(c, |c| field.element(c)));
        match (method.coordinates, method.multiplier) {
            (Coordinates::Lambda, _) => Some(Box::new(Lambda { field, a })),
            (Coordinates::LopezDahab, Multiplier::Ladder) => Some(Box::new(Ladder { field, b })),
            _ => None,
        }
    }
}

contestants! {
    /// Jacobian coordinates.
    GueronKrasnov, prime: PrimeField, not binary: BinaryField,
    |compile, inner| match compile.method.coordinates {
        Coordinates::Jacobian => InPlace::boxed(compile.prime_curve(inner)),
        _ => None,
    }
}

contestants! {
    /// Their systems but the affine one, whose time goes to its inversions.
    Atay, prime: PrimeField, not binary: BinaryField,
    |compile, inner| {
        let curve = compile.prime_curve(inner);
        match compile.method.coordinates {
            Coordinates::Projective => InPlace::boxed(Projective(curve)),
            Coordinates::Jacobian => InPlace::boxed(curve),
            Coordinates::Chudnovsky => InPlace::boxed(Chudnovsky(curve)),
            Coordinates::ModifiedJacobian => InPlace::boxed(ModifiedJacobian(curve)),
            Coordinates::Mixed => InPlace::boxed(Mixed {
                doubler: ModifiedJacobian(curve.clone()),
                adder: Chudnovsky(curve),
            }),
            _ => None,
        }
    }
}

/// A prime system on a field, whose points lie in slots. Its extras are W or the powers of Z.
struct InPlace<F, S>(F, S);

/// A point in the field's own elements.
type Typed<F> = system::Raw<<F as Field>::Element>;

#[inline(always)]
fn read<E: Pod>(p: &Raw) -> system::Raw<E> {
    let extra = match &p.extra {
        Extra::Powers([zz, zzz]) => Extra::Powers([*zz.get(), *zzz.get()]),
        Extra::W(w) => Extra::W(*w.get()),
        _ => Extra::None,
    };
    system::Raw { xyz: read_xyz(p), extra }
}

#[inline(always)]
fn read_xyz<E: Pod>(p: &Raw) -> point::Projective<E> {
    point::Projective { x: *p.x.get(), y: *p.y.get(), z: *p.z.get() }
}

/// Stores a result's X, Y and Z in P, if it is finite.
#[inline(always)]
fn write_xyz<F: Serial>(f: &F, result: &point::Projective<F::Element>, p: &mut Raw) -> bool {
    let is_finite = !f.is_zero(&result.z).declassify();
    if is_finite {
        p.xyz.x.set(&result.x);
        p.xyz.y.set(&result.y);
        p.xyz.z.set(&result.z);
    }
    is_finite
}

impl<F: Serial + 'static, S: System<F> + 'static> InPlace<F, S> {
    fn boxed(system: S) -> Formulas {
        Some(Box::new(Self(system.field().clone(), system)))
    }

    /// Applies `formula` to P so many times. A Z of zero stays zero in every system, so only the last
    /// result is looked at.
    #[inline(never)]
    fn repeat(&self, p: &mut Raw, count: usize, formula: &dyn Fn(&Typed<F>) -> Typed<F>) -> bool {
        // Two at a time, so that each result lands where it is wanted and is not copied.
        let mut result = if count % 2 == 1 { formula(&read(p)) } else { read(p) };
        for _ in 0..count / 2 {
            result = formula(&formula(&result));
        }
        self.write(&result, p)
    }

    /// Stores a result in P, if it is finite.
    #[inline(always)]
    fn write(&self, result: &Typed<F>, p: &mut Raw) -> bool {
        if !write_xyz(&self.0, result, p) {
            return false;
        }
        match (&result.extra, &mut p.extra) {
            (Extra::W(w), Extra::W(slot)) => slot.set(w),
            (Extra::W(w), extra) => *extra = Extra::W(Slot::of(*w)),
            (Extra::Powers([zz, zzz]), Extra::Powers([first, second])) => {
                first.set(zz);
                second.set(zzz);
            }
            (Extra::Powers([zz, zzz]), extra) => {
                *extra = Extra::Powers([Slot::of(*zz), Slot::of(*zzz)])
            }
            _ => p.extra = Extra::None,
        }
        true
    }
}

impl<F: Serial + 'static, S: System<F> + 'static> Compiled for InPlace<F, S> {
    fn double(&self, p: &mut Raw, count: usize) -> bool {
        self.repeat(p, count, &|p| self.1.double(p))
    }

    fn add(&self, p: &mut Raw, q: &Raw, is_unit: bool, count: usize) -> bool {
        let q = &read(q);
        self.repeat(p, count, &|p| if is_unit { self.1.add_unit(p, q) } else { self.1.add(p, q) })
    }

    fn negate(&self, p: &mut Raw) -> bool {
        p.xyz.y.set(&self.1.negate(&read(p)).y);
        true
    }
}

/// The point of order 2 has no λ. It is marked as an operand, and passes for infinity as a result.
impl<F: Serial + BinaryField> Compiled for Lambda<F> {
    fn double(&self, p: &mut Raw, count: usize) -> bool {
        is_unmarked(p) && write_xyz(&self.field, &self.double_times(&read_xyz(p), count), p)
    }

    fn add(&self, p: &mut Raw, q: &Raw, is_unit: bool, count: usize) -> bool {
        if count != 1 {
            return false;
        }
        let sum = match is_unit {
            true => self.add_affine_distinct(&read_xyz(p), &[*q.x.get(), *q.y.get()]),
            false => self.add_distinct(&read_xyz(p), &read_xyz(q)),
        };
        is_unmarked(p) && is_unmarked(q) && write_xyz(&self.field, &sum, p)
    }

    fn negate(&self, p: &mut Raw) -> bool {
        if is_unmarked(p) {
            p.xyz.y.set(&Lambda::negate(self, &read_xyz(p)).y);
        }
        true
    }
}

fn is_unmarked(p: &Raw) -> bool {
    matches!(p.extra, Extra::None)
}

impl<F: Serial + BinaryField> Compiled for Ladder<F> {
    fn step(&self, x: &Slot, rungs: &mut Rungs<Slot>, bit: usize) -> bool {
        let read = |rung: &XOnly<Slot>| XOnly { x: *rung.x.get(), z: *rung.z.get() };
        let next = Ladder::step(self, x.get(), &[read(&rungs[bit]), read(&rungs[1 - bit])]);
        for (rung, result) in [(bit, &next[0]), (1 - bit, &next[1])] {
            rungs[rung].x.set(&result.x);
            rungs[rung].z.set(&result.z);
        }
        true
    }
}
