//! Each field kernel against its portable twin, on operands that the fuzzer places in its limbs.

#![no_main]

use curvecraft_core::curves::fields::{FieldUser, Fields};
use curvecraft_core::curves::{Family, moduli, named};
use curvecraft_core::field::binary::BinaryField;
use curvecraft_core::field::prime::{Modulus, PrimeField, digits::limbs_for, power_of_two};
use curvecraft_core::field::{Lanes, Serial, Uint};
use curvecraft_fuzz::{kernel_sets, stretch};
use std::sync::OnceLock;

/// The curves of `listCurves()` and the Edwards curves, each at its number.
fn curve_at(index: usize) -> &'static named::Named {
    let edwards = [&named::CURVE25519, &named::CURVE448];
    named::ALL.into_iter().chain(edwards).nth(index).expect("a curve")
}

const CURVES: usize = named::COUNT;

/// As many pairs of operands as the widest vector has lanes.
const PAIRS: usize = 8;

/// For each operation, its result on each pair.
type Results = Vec<Vec<Uint>>;

#[derive(Clone, Copy)]
struct Operands<'a> {
    pairs: &'a [[Uint; 2]],
    /// Inversions take a hundred times as long as the rest, so most runs go without.
    inverts: bool,
}

impl Operands<'_> {
    /// The results that every field has, then those of `more`, for each pair in turn.
    fn run<F: Lanes, const MORE: usize>(
        self,
        f: &F,
        more: impl Fn(&F::Element, &F::Element) -> [F::Element; MORE],
    ) -> Results {
        let mut columns = vec![Vec::new(); 10 + MORE];
        for group in self.pairs.chunks(F::WIDTH) {
            let [a, b] = [0, 1].map(|side| f.pack(|lane| group[lane][side]));
            let (sum, difference) = (f.add(&a, &b), f.sub(&a, &b));
            let (product, square) = (f.mul(&a, &b), f.square(&a));
            let [c, d] = f.mul_pair([&sum, &difference], [&product, &b]);
            let [e, g] = f.square_pair(&difference, &square);
            let chosen = f.select(f.equal(&a, &b), &f.one(), &f.negate(&b));
            let inverse = if self.inverts { f.invert(&a) } else { a };
            let results = [sum, difference, product, square, c, d, e, g, chosen, inverse];
            for (result, column) in results.iter().chain(&more(&a, &b)).zip(&mut columns) {
                f.unpack(result, column);
            }
        }
        columns
    }

    fn run_prime<F: PrimeField + Lanes>(self, f: &F) -> Results {
        self.run(f, |a, b| {
            let (sum, difference) = (f.add_loose(a, b), f.sub_loose(a, b));
            [f.half(a), f.mul(&sum, &difference), f.square(&sum)]
        })
    }
}

/// Runs the operands on each field that it is given. With `NARROW` a prime one is WebAssembly's.
struct Run<'a, const NARROW: bool>(Operands<'a>);

impl<const NARROW: bool> FieldUser for Run<'_, NARROW> {
    type Output = Vec<Results>;
    const NARROW: bool = NARROW;
    const PAIRED_BITS: usize = 0;

    fn prime<F: PrimeField + Serial, L: PrimeField + Lanes>(
        self,
        fields: Fields<F, L>,
    ) -> Vec<Results> {
        let lanes = fields.lanes.map(|f| self.0.run_prime(&f));
        [self.0.run_prime(&fields.serial)].into_iter().chain(lanes).collect()
    }

    fn binary<F: BinaryField + Serial, L: BinaryField + Lanes>(
        self,
        fields: Fields<F, L>,
    ) -> Vec<Results> {
        let lanes = fields.lanes.map(|f| self.0.run(&f, |a, _| [f.square_times(a, 41)]));
        let f = fields.serial;
        [self.0.run(&f, |a, _| [f.square_times(a, 41)])].into_iter().chain(lanes).collect()
    }
}

/// A prime, and the factors that make each representation hold the very bytes of the input: 1, and
/// the inverses of the Montgomery radixes of limbs of 29, 52 and 64 bits.
fn scales(prime: &Uint) -> (Modulus, [Uint; 4]) {
    let (p, bits) = (Modulus::new(prime), prime.bits_vartime());
    let [narrow, wide] = [29, 52].map(|width| width * limbs_for(bits, width));
    let inverse = |radix| p.divide_vartime(&Uint::ONE, &power_of_two(radix, prime));
    let scales = [0, narrow, wide, bits.next_multiple_of(64)].map(inverse);
    (p, scales)
}

/// Reduced operands from `bytes`, for the curve at `index`.
fn operands(index: usize, scale: usize, bytes: &[u8]) -> Vec<[Uint; 2]> {
    static SCALES: [OnceLock<(Modulus, [Uint; 4])>; CURVES] = [const { OnceLock::new() }; CURVES];
    let params = &curve_at(index).params;
    let bits = params.field_bits();
    let length = bits.div_ceil(8);
    let bytes = stretch(bytes, 2 * PAIRS * length);
    let numbers = bytes.chunks(length).map(Uint::from_be_bytes);
    let mut numbers: Vec<_> = numbers.map(|n| n.shr(8 * length - bits)).collect();
    if params.family != Family::Binary {
        let (p, scales) = SCALES[index].get_or_init(|| scales(&params.modulus));
        for number in &mut numbers {
            // A run of ones becomes a value just below p.
            if !number.is_below(p.value()).declassify() {
                *number = p.negate(&Uint::from_word(!number.0[0]));
            }
            *number = p.mul(number, &scales[scale]);
        }
    }
    numbers.as_chunks().0.to_vec()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[curve, shape, ref bytes @ ..] = input else {
        return;
    };
    let index = usize::from(curve) % CURVES;
    let curve = curve_at(index);
    let operands =
        Operands { pairs: &operands(index, usize::from(shape % 4), bytes), inverts: shape >= 248 };
    let sets = kernel_sets();
    let Some(mut all) = moduli::with_fields(index, sets[0], Run::<true>(operands)) else {
        return;
    };
    for kernels in sets.into_iter().rev() {
        all.extend(moduli::with_fields(index, kernels, Run::<false>(operands)).expect("a field"));
    }
    let portable = all.pop().expect("the portable twin");
    for results in &all {
        assert_eq!(*results, portable, "{}", curve.name);
    }
});
