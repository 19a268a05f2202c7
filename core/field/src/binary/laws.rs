//! Each kernel against arithmetic done a bit at a time.

use super::*;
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

impl Serial for Model {
    fn element(&self, value: &Uint) -> Uint {
        *value
    }

    fn integer(&self, a: &Uint) -> Uint {
        *a
    }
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

/// One value for each lane.
type Row = Vec<Uint>;

fn unpack<F: Lanes>(f: &F, elements: &[F::Element]) -> Vec<Row> {
    let mut rows = vec![Vec::new(); elements.len()];
    for (a, row) in elements.iter().zip(&mut rows) {
        f.unpack(a, row);
    }
    rows
}

/// Every operation on a, b and c, in the order of [`expected`]. Products need not be reduced below
/// the degree and must serve as operands all the same, so `chained` takes ab, bc and ca instead.
fn operate<F: BinaryField + Lanes>(f: &F, operands: &[Row; 3], chained: bool) -> Vec<Row> {
    let pack = |i: usize| f.pack(|lane| operands[i][lane]);
    let [mut a, mut b, mut c] = [pack(0), pack(1), pack(2)];
    if chained {
        [a, b, c] = [f.mul(&a, &b), f.mul(&b, &c), f.mul(&c, &a)];
    }
    let truth = |mask| f.select(mask, &f.one(), &f.zero());
    let half = f.half_trace(&a);
    let mut results = vec![f.mul(&a, &b), f.square(&a), f.sum_of_products([&a, &b], [&c, &c])];
    results.extend(f.square_pair(&b, &c));
    results.extend(f.mul_pair([&a, &c], [&b, &b]));
    results.extend(f.mul_both(&c, [&a, &b]));
    results.extend(f.square_three_times([a, b, c], 2));
    results.extend([
        truth(f.is_zero(&a)),
        f.mul(&a, &f.invert(&a)),
        f.square(&f.sqrt(&a)),
        f.add(&f.add(&f.square(&half), &half), &truth(f.trace(&a))),
        f.add(&half, &half_trace_by_squaring(f, &a)),
    ]);
    unpack(f, &results)
}

fn expected(f: Model, [mut a, mut b, mut c]: [Uint; 3], chained: bool) -> [Uint; 17] {
    if chained {
        [a, b, c] = [f.mul(&a, &b), f.mul(&b, &c), f.mul(&c, &a)];
    }
    let [aa, bb, cc, ab, ac, bc] =
        [(a, a), (b, b), (c, c), (a, b), (a, c), (b, c)].map(|(x, y)| f.mul(&x, &y));
    let [a4, b4, c4] = [aa, bb, cc].map(|x| f.square(&x));
    let [zero, unit] =
        [a == Uint::ZERO, a != Uint::ZERO].map(|truth| Uint::from_word(truth.into()));
    let (sum, nothing) = (f.add(&ab, &cc), Uint::ZERO);
    [ab, aa, sum, bb, cc, ac, bb, ac, bc, a4, b4, c4, zero, unit, a, a, nothing]
}

/// Both lookups in a table whose entry j is the values 2j and 2j + 1, dealt out over the lanes.
fn look_up<F: Lanes>(f: &F, values: &[Uint], indices: &[usize]) -> Vec<Row> {
    let mut table = Vec::new();
    for row in values.chunks_exact(2 * F::WIDTH) {
        let pack = |i: usize| f.pack(|lane| row[2 * lane + i]);
        table.push([pack(0), pack(1)]);
    }
    let [x, y] = f.lookup(&table, |lane| (indices[lane] / F::WIDTH) as u32);
    let [shared_x, shared_y] = f.lookup_shared(&table, |lane| indices[lane] as u32);
    unpack(f, &[x, y, shared_x, shared_y])
}

type LookUp<'a> = dyn Fn(&[Uint], &[usize]) -> Vec<Row> + 'a;

/// The kernel is behind `dyn`, so that this is compiled once.
fn compare(
    model: Model,
    width: usize,
    operate: &dyn Fn(&[Row; 3], bool) -> Vec<Row>,
    look_up: &LookUp,
) {
    let values = operands(model.degree());
    let column = |rows: &[Row], lane: usize| -> Row { rows.iter().map(|row| row[lane]).collect() };
    for (i, chained) in (0..values.len()).flat_map(|i| [(i, false), (i, true)]) {
        let row = |start: usize| {
            (0..width).map(|lane| values[(start + 5 * lane) % values.len()]).collect()
        };
        let operands: [Row; 3] = [i, 7 * i + 3, values.len() - 1 - i].map(row);
        let results = operate(&operands, chained);
        for lane in 0..width {
            let operands = [0, 1, 2].map(|j| operands[j][lane]);
            assert_eq!(column(&results, lane), expected(model, operands, chained));
        }
    }
    for start in 0..16 {
        let indices: Vec<_> = (0..width).map(|lane| (start + 3 * lane) % 16).collect();
        let found = look_up(&values[..32], &indices);
        for (lane, index) in indices.into_iter().enumerate() {
            let own = index - index % width + lane;
            assert_eq!(
                column(&found, lane),
                [&values[2 * own..][..2], &values[2 * index..][..2]].concat()
            );
        }
    }
}

/// Checks every operation of `f` against the `model` of its polynomial.
pub fn check<F: BinaryField + Lanes>(f: &F, model: Model) {
    compare(
        model,
        F::WIDTH,
        &|operands, chained| operate(f, operands, chained),
        &|values, indices| look_up(f, values, indices),
    );
}
