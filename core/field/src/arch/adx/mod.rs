//! Word operations in MULX, ADCX and ADOX (Gueron and Krasnov, "Fast Prime Field Elliptic Curve
//! Cryptography with 256 Bit Primes").
//!
//! Each block does one row, with its words in registers that the compiler picks. So one copy serves
//! every size, and the code that strings rows together is shared with the portable twin. Only the
//! field of 2^255 − 19 gains by whole products, which are in [`four`].

mod four;

use super::{Extension, Kernels, scan};
use crate::field::{Choice, prime::Words};
use bytemuck::Pod;
use core::arch::asm;
use core::arch::x86_64::{_addcarry_u64, _subborrow_u64};

/// Proof that the CPU has ADX, BMI2 and AVX2.
#[derive(Clone, Copy)]
pub struct Adx(());

impl Adx {
    /// The proof, if `kernels` allow it.
    pub fn new(kernels: Kernels) -> Option<Self> {
        kernels.has(Extension::Adx).then_some(Self(()))
    }
}

/// sum += a·b, where sum is operands 0 to `$last`. The low halves of the products go down the
/// carry flag's chain and the high halves down the overflow flag's, so neither waits for the other.
macro_rules! mul_add_row {
    ($sum:ident, $a:ident, $b:ident; $($i:literal $next:literal)*; $last:literal) => {{
        let carry;
        asm!(
            "xor {low:e}, {low:e}",
            $(
                concat!("mulx {high}, {low}, [{a} + 8*", $i, "]"),
                concat!("adcx {", $i, "}, {low}"),
                concat!("adox {", $next, "}, {high}"),
            )*
            concat!("mulx {high}, {low}, [{a} + 8*", $last, "]"),
            concat!("adcx {", $last, "}, {low}"),
            "mov {low:e}, 0",
            "adox {high}, {low}",
            "adcx {high}, {low}",
            $(inout(reg) $sum[$i],)*
            inout(reg) $sum[$last],
            a = in(reg) $a.as_ptr(),
            low = out(reg) _,
            high = out(reg) carry,
            in("rdx") $b,
            options(pure, readonly, nostack),
        );
        carry
    }};
}

/// a −= p, with the borrow taken from `$top`. Left to the compiler, a constant p breaks the chain.
macro_rules! sub_row {
    ($a:ident, $top:ident, $p:ident; $($i:literal)*) => {
        asm!(
            "sub {0}, [{p}]",
            $(concat!("sbb {", $i, "}, [{p} + 8*", $i, "]"),)*
            "sbb {top}, 0",
            inout(reg) $a[0],
            $(inout(reg) $a[$i],)*
            p = in(reg) $p.as_ptr(),
            top = inout(reg) $top,
            options(pure, readonly, nostack),
        )
    };
}

/// `yes` if `mask` is not zero, else `no`.
#[inline(always)]
fn select<const N: usize>(mask: u64, yes: &[u64; N], no: &[u64; N]) -> [u64; N] {
    let mut chosen = *no;
    let (pairs, last) = chosen.as_chunks_mut::<2>();
    // SAFETY: the blocks touch only their operands.
    unsafe {
        for (i, [low, high]) in pairs.iter_mut().enumerate() {
            asm!(
                "test {0}, {0}", "cmovnz {1}, {2}", "cmovnz {3}, {4}",
                in(reg) mask, inout(reg) *low, in(reg) yes[2 * i], inout(reg) *high, in(reg) yes[2 * i + 1],
                options(pure, nomem, nostack),
            );
        }
        if let [last] = last {
            asm!(
                "test {0}, {0}", "cmovnz {1}, {2}",
                in(reg) mask, inout(reg) *last, in(reg) yes[N - 1],
                options(pure, nomem, nostack),
            );
        }
    }
    chosen
}

impl Words for Adx {
    const NAME: &'static str = "adx";

    #[inline(always)]
    fn mul(self, a: u64, b: u64) -> (u64, u64) {
        let (low, high);
        // SAFETY: `self` proves BMI2.
        unsafe {
            asm!(
                "mulx {high}, {low}, {b}",
                high = lateout(reg) high, low = lateout(reg) low, b = in(reg) b, in("rdx") a,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        (low, high)
    }

    #[inline(always)]
    fn mul_add(self, sum: &mut [u64], a: &[u64], b: u64) -> u64 {
        // SAFETY: `self` proves ADX and BMI2, and each arm reads just as many words as `a` has.
        unsafe {
            match a.len() {
                0 => 0,
                1 => mul_add_row!(sum, a, b; ; 0),
                2 => mul_add_row!(sum, a, b; 0 1; 1),
                3 => mul_add_row!(sum, a, b; 0 1 1 2; 2),
                4 => mul_add_row!(sum, a, b; 0 1 1 2 2 3; 3),
                5 => mul_add_row!(sum, a, b; 0 1 1 2 2 3 3 4; 4),
                6 => mul_add_row!(sum, a, b; 0 1 1 2 2 3 3 4 4 5; 5),
                7 => mul_add_row!(sum, a, b; 0 1 1 2 2 3 3 4 4 5 5 6; 6),
                8 => mul_add_row!(sum, a, b; 0 1 1 2 2 3 3 4 4 5 5 6 6 7; 7),
                9 => mul_add_row!(sum, a, b; 0 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8; 8),
                _ => unreachable!("a row has at most nine words"),
            }
        }
    }

    #[inline(always)]
    fn product_of_four(self, a: &[u64; 4], b: &[u64; 4]) -> [[u64; 4]; 2] {
        bytemuck::cast(four::product(self, a, b))
    }

    #[inline(always)]
    fn square_of_four(self, a: &[u64; 4]) -> [[u64; 4]; 2] {
        bytemuck::cast(four::square(self, *a))
    }

    #[inline(always)]
    fn fold_25519(self, low: [u64; 4], k: u64, high: [u64; 4]) -> [u64; 4] {
        four::fold_25519(self, low, k, high)
    }

    #[inline(always)]
    fn add(self, a: &mut [u64], b: &[u64]) -> u64 {
        let mut carry = 0;
        for (a, &b) in a.iter_mut().zip(b) {
            carry = _addcarry_u64(carry, *a, b, a);
        }
        carry.into()
    }

    #[inline(always)]
    fn sub(self, a: &mut [u64], b: &[u64]) -> u64 {
        let mut borrow = 0;
        for (a, &b) in a.iter_mut().zip(b) {
            borrow = _subborrow_u64(borrow, *a, b, a);
        }
        borrow.into()
    }

    #[inline(always)]
    fn select<const N: usize>(self, choice: Choice, yes: &[u64; N], no: &[u64; N]) -> [u64; N] {
        select(choice.mask(), yes, no)
    }

    #[inline(always)]
    fn reduce_once<const N: usize>(self, a: [u64; N], carry: u64, p: &[u64; N]) -> [u64; N] {
        let mut difference = a;
        let row = difference.as_mut_slice();
        let mut keep = carry;
        // SAFETY: each arm reads just as many words as `p` has.
        unsafe {
            match N {
                3 => sub_row!(row, keep, p; 1 2),
                4 => sub_row!(row, keep, p; 1 2 3),
                6 => sub_row!(row, keep, p; 1 2 3 4 5),
                8 => sub_row!(row, keep, p; 1 2 3 4 5 6 7),
                9 => sub_row!(row, keep, p; 1 2 3 4 5 6 7 8),
                _ => keep = keep.wrapping_sub(self.sub(row, p)),
            }
        }
        select(keep, &a, &difference)
    }

    #[inline(always)]
    fn scan<T: Pod>(self, table: &[T], index: u32) -> T {
        // SAFETY: `self` proves AVX2.
        unsafe { scan::avx2(table, index) }
    }
}
