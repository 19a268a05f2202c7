//! Each kernel against arithmetic done a bit at a time.

use super::*;
use crate::curves::binary::{FieldVisitor, TunedField, with_field};
use crate::curves::named;
use crate::field::arch::{Kernel, Kernels};
use crate::field::{Choice, Lanes, Serial};
use crate::testing::Seeded;

/// GF(2)\[x\] modulo any polynomial, by shifts and additions.
#[derive(Clone, Copy)]
pub struct Model(pub Uint);

impl Field for Model {
    type Element = Uint;
    type Mask = Choice;

    fn zero(&self) -> Uint {
        Uint::ZERO
    }

    fn one(&self) -> Uint {
        Uint::ONE
    }

    fn add(&self, a: &Uint, b: &Uint) -> Uint {
        Uint(core::array::from_fn(|i| a.0[i] ^ b.0[i]))
    }

    fn sub(&self, a: &Uint, b: &Uint) -> Uint {
        self.add(a, b)
    }

    fn mul(&self, a: &Uint, b: &Uint) -> Uint {
        let (mut product, degree) = (Uint::ZERO, self.degree());
        for i in (0..b.bits_vartime()).rev() {
            product = product.wrapping_add(&product);
            if product.window(degree, 1) == 1 {
                product = self.add(&product, &self.0);
            }
            if b.window(i, 1) == 1 {
                product = self.add(&product, a);
            }
        }
        product
    }

    fn square(&self, a: &Uint) -> Uint {
        self.mul(a, a)
    }

    fn invert(&self, a: &Uint) -> Uint {
        itoh_tsujii(self, a)
    }

    fn is_zero(&self, a: &Uint) -> Choice {
        a.is_zero()
    }

    fn select(&self, mask: Choice, yes: &Uint, no: &Uint) -> Uint {
        Uint::select(mask, yes, no)
    }
}

impl BinaryField for Model {
    fn degree(&self) -> usize {
        self.0.bits_vartime() - 1
    }
}

/// Every set of kernels that this CPU can tell apart for a binary field.
pub fn kernel_sets() -> Vec<Kernels> {
    let best = Kernels::detect();
    let mut sets = vec![best, best.without(Kernel::Vpclmul), Kernels::PORTABLE];
    sets.dedup();
    sets
}

/// Zero, one, all ones, the ends of each word, runs and uniform values.
fn operands(degree: usize) -> Vec<Uint> {
    let monomial = |exponent| {
        let mut value = Uint::ZERO;
        value.insert(exponent, 1);
        value
    };
    let ends = (0..degree).filter(|i| (i + 1) % 64 < 2 || *i == degree - 1);
    let mut values = Seeded(degree as u64).below(&monomial(degree), 24);
    values.extend(ends.map(monomial));
    values
}

fn check<F: BinaryField + Lanes>(f: &F, model: Model) {
    let values = operands(model.degree());
    let unpack = |a: &F::Element| {
        let mut lanes = Vec::new();
        f.unpack(a, &mut lanes);
        lanes
    };
    let truth = |mask| unpack(&f.select(mask, &f.one(), &f.zero()));
    let mut elements: Vec<_> = (0..values.len())
        .map(|i| f.pack(|lane| values[(i + 5 * lane) % values.len()]))
        .collect();
    // Products need not be reduced below the degree, and must serve as operands all the same.
    let products: Vec<_> = elements
        .windows(2)
        .map(|pair| f.mul(&pair[0], &pair[1]))
        .collect();
    elements.extend(products);
    for (i, a) in elements.iter().enumerate() {
        let (b, c) = (
            &elements[(7 * i + 3) % elements.len()],
            &elements[elements.len() - 1 - i],
        );
        let product = |a, b| -> Vec<_> {
            unpack(a)
                .iter()
                .zip(unpack(b))
                .map(|(a, b)| model.mul(a, &b))
                .collect()
        };
        let (aa, ab, ac, bb) = (product(a, a), product(a, b), product(a, c), product(b, b));
        assert_eq!(
            [f.square(a), f.mul(a, a), f.mul(a, b)].map(|r| unpack(&r)),
            [&aa, &aa, &ab].map(Vec::clone)
        );
        assert_eq!(f.square_pair(a, b).map(|r| unpack(&r)), [aa, bb.clone()]);
        assert_eq!(
            f.mul_pair([a, c], [b, b]).map(|r| unpack(&r)),
            [ac.clone(), bb]
        );
        assert_eq!(f.mul_both(a, [b, c]).map(|r| unpack(&r)), [ab, ac]);
        assert_eq!(
            unpack(&f.sum_of_products([a, b], [c, a])),
            unpack(&f.mul(a, &f.add(b, c)))
        );

        // The rest is checked with those products.
        let square = |a: &F::Element, count| (0..count).fold(*a, |a, _| f.square(&a));
        let three = [*a, *b, *c];
        assert_eq!(
            f.square_three_times(three, i % 4).map(|r| unpack(&r)),
            three.map(|a| unpack(&square(&a, i % 4)))
        );
        let zero: Vec<_> = unpack(a)
            .iter()
            .map(|a| Uint::from_word((*a == Uint::ZERO).into()))
            .collect();
        assert_eq!(truth(f.is_zero(a)), zero);
        assert_eq!(unpack(&f.mul(a, &f.invert(a))), truth(!f.is_zero(a)));
        assert_eq!(unpack(&f.square(&f.sqrt(a))), unpack(a));
        let half = f.half_trace(a);
        assert_eq!(unpack(&half), unpack(&half_trace_by_squaring(f, a)));
        assert_eq!(
            unpack(&f.add(&f.add(&f.square(&half), &half), a)),
            truth(f.trace(a))
        );
    }

    let table: Vec<_> = elements
        .windows(2)
        .take(8)
        .map(|pair| [pair[0], pair[1]])
        .collect();
    for start in 0..8 * F::WIDTH {
        let index = |lane: usize| (start + 3 * lane) % (8 * F::WIDTH);
        let own = f.lookup(&table, |lane| index(lane) as u32 % 8);
        let shared = f.lookup_shared(&table, |lane| index(lane) as u32);
        for (lane, i) in (0..F::WIDTH).flat_map(|lane| [(lane, 0), (lane, 1)]) {
            assert_eq!(
                unpack(&own[i])[lane],
                unpack(&table[index(lane) % 8][i])[lane]
            );
            assert_eq!(
                unpack(&shared[i])[lane],
                unpack(&table[index(lane) / F::WIDTH][i])[index(lane) % F::WIDTH]
            );
        }
    }
}

impl FieldVisitor for Model {
    type Output = &'static [&'static str];

    fn visit<F: TunedField + Serial>(self, field: F, kernels: Self::Output) -> Self::Output {
        check(&field, self);
        kernels
    }

    fn visit_with_lanes<F: TunedField + Serial, L: TunedField + Lanes>(
        self,
        field: F,
        kernels: Self::Output,
        lanes: L,
    ) -> Self::Output {
        check(&lanes, self);
        self.visit(field, kernels)
    }
}

#[test]
fn every_kernel_agrees_with_the_model() {
    for curve in [
        named::K163,
        named::WTLS5,
        named::K233,
        named::SECT239K1,
        named::K283,
        named::K409,
        named::K571,
    ] {
        for kernels in kernel_sets() {
            let names =
                with_field(&curve, Some(kernels), Model(Uint::from_hex(curve.modulus))).unwrap();
            assert_eq!(names.contains(&"pclmulqdq"), kernels.has(Kernel::Pclmul));
            assert_eq!(names.contains(&"pmull"), kernels.has(Kernel::Pmull));
        }
    }
}

impl Serial for Model {
    fn element(&self, value: &Uint) -> Uint {
        *value
    }

    fn integer(&self, a: &Uint) -> Uint {
        *a
    }
}
