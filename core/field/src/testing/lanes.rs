//! Eight lanes of any field in plain Rust, so that every CPU tests the code that batches run.

use crate::field::{
    Choice, Field, Lanes, Mask, Serial, Uint, binary::BinaryField, prime::PrimeField,
};
use core::array::from_fn;
use core::ops::{BitAnd, BitOr, Not};

const WIDTH: usize = 8;

#[derive(Clone, Copy)]
pub struct Eight<F>(pub F);

#[derive(Clone, Copy)]
pub struct Choices([Choice; WIDTH]);

impl Mask for Choices {}

impl BitAnd for Choices {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for Choices {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Not for Choices {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

macro_rules! in_each_lane {
    ($($name:ident($($operand:ident),*)),*) => {$(
        fn $name(&self $(, $operand: &Self::Element)*) -> Self::Element {
            from_fn(|_lane| self.0.$name($(&$operand[_lane]),*))
        }
    )*};
}

impl<F: Serial> Field for Eight<F> {
    type Element = [F::Element; WIDTH];
    type Mask = Choices;

    in_each_lane!(zero(), one(), add(a, b), sub(a, b), mul(a, b), square(a), invert(a));

    fn is_zero(&self, a: &Self::Element) -> Choices {
        Choices(a.map(|a| self.0.is_zero(&a)))
    }

    fn select(&self, mask: Choices, yes: &Self::Element, no: &Self::Element) -> Self::Element {
        from_fn(|i| self.0.select(mask.0[i], &yes[i], &no[i]))
    }
}

impl<F: Serial + PrimeField> PrimeField for Eight<F> {
    in_each_lane!(half(a), add_loose(a, b), sub_loose(a, b));
}

impl<F: Serial + BinaryField> BinaryField for Eight<F> {
    fn degree(&self) -> usize {
        self.0.degree()
    }
}

impl<F: Serial> Lanes for Eight<F> {
    const WIDTH: usize = WIDTH;

    fn mask(&self, lane: impl Fn(usize) -> Choice) -> Choices {
        Choices(from_fn(lane))
    }

    fn pack(&self, lane: impl Fn(usize) -> Uint) -> Self::Element {
        from_fn(|i| self.0.element(&lane(i)))
    }

    fn unpack(&self, a: &Self::Element, values: &mut Vec<Uint>) {
        values.extend(a.iter().map(|a| self.0.integer(a)));
    }

    fn lookup<const K: usize>(
        &self,
        table: &[[Self::Element; K]],
        index: impl Fn(usize) -> u32,
    ) -> [Self::Element; K] {
        from_fn(|k| from_fn(|i| table[index(i) as usize][k][i]))
    }

    fn lookup_shared<const K: usize>(
        &self,
        table: &[[Self::Element; K]],
        index: impl Fn(usize) -> u32,
    ) -> [Self::Element; K] {
        from_fn(|k| from_fn(|i| table[index(i) as usize / WIDTH][k][index(i) as usize % WIDTH]))
    }
}
