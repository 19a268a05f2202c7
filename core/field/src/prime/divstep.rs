//! Modular inversion by division steps: Bernstein and Yang, "Fast constant-time gcd computation
//! and modular inversion".
//!
//! The steps take (f, g) = (m, a) to (±1, 0), while d·a = f and e·a = g hold modulo m. A run of
//! steps depends on the low bits of f and g alone, so it is gathered into a matrix that is then
//! applied to the long numbers.

use crate::field::{Uint, arch::opaque};

#[cfg(target_pointer_width = "64")]
type Wide = i128;
#[cfg(not(target_pointer_width = "64"))]
type Wide = i64;

/// The bits in a limb, and the steps between two passes over the long numbers.
const BITS: u32 = 30 * (Wide::BITS / 64);
/// The steps that run on two words alone: at most 20, and a divisor of BITS.
const RUN: u32 = if BITS == 60 { 20 } else { 15 };
const LOW: i64 = (1 << BITS) - 1;
const MAX_LIMBS: usize = (Uint::BITS - 62).div_ceil(BITS as usize);

/// A signed number. Every limb but the highest in use lies in [0, 2^BITS).
type Limbs = [i64; MAX_LIMBS];
/// The rows that give 2^steps times the new f and the new g. The magnitudes in a row add up to
/// 2^steps at most.
type Matrix = [[i64; 2]; 2];

/// An odd modulus that leaves a word of [`Uint`] to spare, ready for inversions.
#[derive(Clone)]
pub struct Inverter {
    modulus: Limbs,
    limbs: usize,
    /// −1/m modulo 2^64.
    neg_inverse: i64,
    passes: usize,
}

impl Inverter {
    /// For `modulus`, given −1/modulus modulo 2^64.
    pub const fn new(modulus: &Uint, neg_inverse: u64) -> Self {
        let bits = modulus.bits_vartime();
        // Wuille's bound for steps that start from δ = 1/2.
        let steps = (45907 * bits + 26313) / 19929 + 1;
        Self {
            modulus: split(modulus),
            limbs: (bits + 2).div_ceil(BITS as usize),
            neg_inverse: neg_inverse as i64,
            passes: steps.div_ceil(BITS as usize),
        }
    }

    /// numerator/a, or zero if a is zero. Both are reduced, and a is prime to the modulus.
    pub fn divide(&self, numerator: &Uint, a: &Uint) -> Uint {
        let (mut fg, mut de) = self.start(numerator, a);
        let mut zeta = -1;
        for _ in 0..self.passes {
            self.apply(&steps(&mut zeta, fg[0][0], fg[1][0]), &mut fg, &mut de);
        }
        self.finish(&fg[0], de[0])
    }

    /// The same for a public a.
    pub fn divide_vartime(&self, numerator: &Uint, a: &Uint) -> Uint {
        let (mut fg, mut de) = self.start(numerator, a);
        let mut eta = -1;
        while fg[1].iter().any(|&limb| limb != 0) {
            self.apply(&steps_vartime(&mut eta, fg[0][0], fg[1][0]), &mut fg, &mut de);
        }
        self.finish(&fg[0], de[0])
    }

    fn start(&self, numerator: &Uint, a: &Uint) -> ([Limbs; 2], [Limbs; 2]) {
        ([self.modulus, split(a)], [[0; MAX_LIMBS], split(numerator)])
    }

    /// All ones if `x` is negative.
    fn sign(&self, x: &Limbs) -> i64 {
        opaque((x[self.limbs - 1] >> 63) as u64) as i64
    }

    /// Multiplies both pairs by `matrix`/2^BITS: (f, g) exactly, and (d, e) modulo m. The multiple
    /// of m that makes the division exact is chosen to keep d and e in (−2m, m).
    fn apply(&self, matrix: &Matrix, fg: &mut [Limbs; 2], de: &mut [Limbs; 2]) {
        self.transform(matrix, fg, [0, 0]);
        let (d, e) = (&de[0], &de[1]);
        let multiples = matrix.map(|[u, v]| {
            let lift = (u & self.sign(d)) + (v & self.sign(e));
            let low = u.wrapping_mul(d[0]).wrapping_add(v.wrapping_mul(e[0]));
            lift - (lift.wrapping_sub(low.wrapping_mul(self.neg_inverse)) & LOW)
        });
        self.transform(matrix, de, multiples);
    }

    #[inline(always)]
    #[allow(clippy::unnecessary_cast, reason = "`Wide` is i64 on 32-bit targets alone")]
    fn transform(&self, matrix: &Matrix, pair: &mut [Limbs; 2], multiples: [i64; 2]) {
        let product = |a: i64, b: i64| Wide::from(a) * Wide::from(b);
        let ([[u, v], [q, r]], [d, e]) = (*matrix, pair);
        let (mut sums, mut i) = ([0, 0], 0);
        while i < self.limbs.min(MAX_LIMBS) {
            let first =
                product(u, d[i]) + product(v, e[i]) + product(multiples[0], self.modulus[i]);
            let second =
                product(q, d[i]) + product(r, e[i]) + product(multiples[1], self.modulus[i]);
            sums = [first + (sums[0] >> BITS), second + (sums[1] >> BITS)];
            // The lowest column is zero, and the next overwrites it.
            let below = i.saturating_sub(1);
            (d[below], e[below]) = (sums[0] as i64 & LOW, sums[1] as i64 & LOW);
            i += 1;
        }
        (d[i - 1], e[i - 1]) = ((sums[0] >> BITS) as i64, (sums[1] >> BITS) as i64);
    }

    /// Gives d the sign of f, and brings it into [0, m).
    fn finish(&self, f: &Limbs, mut d: Limbs) -> Uint {
        for negate in [self.sign(f), 0] {
            let (lift, mut carry) = (self.sign(&d), 0);
            for i in 0..self.limbs {
                let sum = (((d[i] + (self.modulus[i] & lift)) ^ negate) - negate) + carry;
                d[i] = if i + 1 < self.limbs { sum & LOW } else { sum };
                carry = sum >> BITS;
            }
        }
        Uint::from_limbs(d[..self.limbs].iter().map(|&limb| limb as u64), BITS as usize)
    }
}

const fn split(value: &Uint) -> Limbs {
    let mut limbs = [0; MAX_LIMBS];
    let mut i = 0;
    while i < MAX_LIMBS {
        limbs[i] = value.window(i * BITS as usize, BITS as usize) as i64;
        i += 1;
    }
    limbs
}

/// BITS division steps, with ζ = −δ − 1/2.
fn steps(zeta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let mut matrix = [[1, 0], [0, 1]];
    for _ in 0..BITS / RUN {
        let rows = run(zeta, f, g);
        [f, g] = rows.map(|[u, v]| u.wrapping_mul(f).wrapping_add(v.wrapping_mul(g)) >> RUN);
        let [above, below] = matrix;
        matrix = rows.map(|[u, v]| [u * above[0] + v * below[0], u * above[1] + v * below[1]]);
    }
    matrix
}

/// RUN division steps. They are linear, so the matrix can ride along in the high bits of f and g.
#[inline(always)]
fn run(zeta: &mut i64, f: i64, g: i64) -> Matrix {
    // With this hidden, the optimiser cannot tell that the masks below are conditions.
    let sign_bit = opaque(63) as u32;
    let low = (1 << RUN) - 1;
    let (mut f, mut g) = ((f & low) + (1 << (21 + RUN)), (g & low) + (1 << (42 + RUN)));
    let mut odd = (g << 63).wrapping_shr(sign_bit);
    for _ in 0..RUN {
        // An odd g takes in f, or changes places with −f first if δ > 0. Then g is halved.
        let positive = zeta.wrapping_shr(sign_bit);
        let swap = positive & odd;
        let twice = g + (((f ^ positive) - positive) & odd);
        f ^= (f ^ g) & swap;
        *zeta = (*zeta ^ swap) - 1;
        (g, odd) = (twice >> 1, (twice << 62).wrapping_shr(sign_bit));
    }
    // Each word is now x + u·2^21 + v·2^42, with x in (−2^20, 2^20) and u in (−2^20, 2^20].
    [f, g].map(|word| {
        let row = (word + (1 << 20)) >> 21;
        let v = (row + (1 << 20) - 1) >> 21;
        [row - (v << 21), v]
    })
}

/// BITS division steps, with η = −δ: all the halvings in a row at once, and up to six additions.
fn steps_vartime(eta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let (mut f_row, mut g_row) = ([1i64, 0], [0i64, 1]);
    let mut left = i64::from(BITS);
    loop {
        let zeros = i64::from((g | 1 << left).trailing_zeros());
        g >>= zeros;
        f_row = f_row.map(|entry| entry << zeros);
        *eta -= zeros;
        left -= zeros;
        if left == 0 {
            return [f_row, g_row];
        }
        if *eta < 0 {
            *eta = -*eta;
            (f, g) = (g, f.wrapping_neg());
            (f_row, g_row) = (g_row, f_row.map(|entry| -entry));
        }
        // f·(f² − 2) is −1/f modulo 64.
        let neg_inverse = f.wrapping_mul(f.wrapping_mul(f).wrapping_sub(2));
        let w = g.wrapping_mul(neg_inverse) & ((1 << left.min(*eta + 1).min(6)) - 1);
        g = g.wrapping_add(w.wrapping_mul(f));
        g_row = [g_row[0] + w * f_row[0], g_row[1] + w * f_row[1]];
    }
}
