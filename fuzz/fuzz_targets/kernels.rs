//! Each field kernel against its portable twin, on operands that the fuzzer places in its limbs.

#![no_main]

use curvecraft_core::curves::prime::{Fields, primes};
use curvecraft_core::curves::{Family, Params, binary, named, prime};
use curvecraft_core::field::prime::{Modulus, PrimeField, digits::limbs_for, power_of_two};
use curvecraft_core::field::{Lanes, Serial, Uint};
use curvecraft_fuzz::{kernel_sets, stretch};
use std::sync::{LazyLock, OnceLock};

const CURVES: usize = named::ALL.len();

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

    /// The results in WebAssembly's limbs, and in those of IFMA if the CPU has it.
    fn run_limbs<P: Fields>(self) -> Vec<Results> {
        let mut all = vec![self.run_prime(&P::unsaturated())];
        #[cfg(target_arch = "x86_64")]
        {
            let [.., kernels] = kernel_sets();
            all.extend(P::paired(kernels).map(|f| self.run_prime(&f)));
            all.extend(P::eightfold(kernels).map(|f| self.run_prime(&f)));
        }
        all
    }
}

impl prime::FieldVisitor for Operands<'_> {
    type Output = Results;

    fn visit<F: prime::TunedField + Serial>(self, field: F, _: &str) -> Self::Output {
        self.run_prime(&field)
    }
}

impl binary::FieldVisitor for Operands<'_> {
    type Output = Results;

    fn visit<F: binary::TunedField + Serial>(self, field: F, _: &[&str]) -> Self::Output {
        self.run(&field, |a, _| [field.square_times(a, 41)])
    }

    fn visit_with_lanes<F: binary::TunedField + Serial, L: binary::TunedField + Lanes>(
        self,
        field: F,
        names: &'static [&'static str],
        lanes: L,
    ) -> Self::Output {
        let results = self.run(&lanes, |a, _| [lanes.square_times(a, 41)]);
        assert_eq!(results, binary::FieldVisitor::visit(self, field, names));
        results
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
    static PARAMS: LazyLock<[Params; CURVES]> = LazyLock::new(|| named::ALL.map(Params::of));
    static SCALES: [OnceLock<(Modulus, [Uint; 4])>; CURVES] = [const { OnceLock::new() }; CURVES];
    let params = &PARAMS[index];
    let bits = params.field_bits();
    let length = bits.div_ceil(8);
    let bytes = stretch(bytes, 2 * PAIRS * length);
    let numbers = bytes.chunks(length).map(Uint::from_be_bytes);
    let mut numbers: Vec<_> = numbers.map(|n| n.shr(8 * length - bits)).collect();
    if params.family == Family::Prime {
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

/// [`Operands::run_limbs`] for the prime of a curve; nothing for a binary curve.
fn in_limbs(curve: &named::Named, operands: Operands) -> Vec<Results> {
    match curve.name {
        "secp160r1" => operands.run_limbs::<primes::Secp160r1>(),
        "p192" => operands.run_limbs::<primes::P192>(),
        "p224" => operands.run_limbs::<primes::P224>(),
        "p256" => operands.run_limbs::<primes::P256>(),
        "p384" => operands.run_limbs::<primes::P384>(),
        "p521" => operands.run_limbs::<primes::P521>(),
        "secp256k1" => operands.run_limbs::<primes::Secp256k1>(),
        "sm2" => operands.run_limbs::<primes::Sm2>(),
        "brainpoolP256r1" => operands.run_limbs::<primes::BrainpoolP256r1>(),
        "brainpoolP384r1" => operands.run_limbs::<primes::BrainpoolP384r1>(),
        "brainpoolP512r1" => operands.run_limbs::<primes::BrainpoolP512r1>(),
        _ => Vec::new(),
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[curve, shape, ref bytes @ ..] = input else {
        return;
    };
    let index = usize::from(curve) % CURVES;
    let curve = named::ALL[index];
    let operands =
        Operands { pairs: &operands(index, usize::from(shape % 4), bytes), inverts: shape >= 248 };
    let [portable, tuned @ ..] = kernel_sets().map(|kernels| {
        prime::with_field(curve, kernels, operands)
            .or_else(|| binary::with_field(curve, Some(kernels), operands))
            .expect("a field")
    });
    for results in tuned.iter().chain(&in_limbs(curve, operands)) {
        assert_eq!(*results, portable, "{}", curve.name);
    }
});
