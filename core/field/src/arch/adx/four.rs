//! The products of the field of 2^255 − 19, each as one block that keeps its words in registers.
//! None takes more than twelve: macOS reserves a frame pointer, and thirteen fail to compile there.

use super::Adx;
use core::arch::asm;

/// Adds a times word i of b to the four operands from number i on, and puts the carry in the next.
macro_rules! row {
    ($i:literal: $($j:literal $low:literal $high:literal),*; $top:literal) => {
        concat!(
            "mov rdx, [{7} + 8*", $i, "]\n",
            "xor {", $top, ":e}, {", $top, ":e}\n",
            $(
                "mulx {high}, {low}, [{a} + 8*", $j, "]\n",
                "adcx {", $low, "}, {low}\n",
                "adox {", $high, "}, {high}\n",
            )*
            "adc {", $top, "}, 0",
        )
    };
}

/// a·b. Its highest word takes over the register that points to b.
#[inline(always)]
pub fn product(_: Adx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 8] {
    let mut t = [0; 8];
    // SAFETY: an `Adx` proves ADX and BMI2, and the block reads four words of each factor.
    unsafe {
        asm!(
            "mov rdx, [{7}]",
            "mulx {1}, {0}, [{a}]",
            "mulx {2}, {low}, [{a} + 8]", "add {1}, {low}",
            "mulx {3}, {low}, [{a} + 16]", "adc {2}, {low}",
            "mulx {4}, {low}, [{a} + 24]", "adc {3}, {low}",
            "adc {4}, 0",
            row!(1: 0 1 2, 1 2 3, 2 3 4, 3 4 5; 5),
            row!(2: 0 2 3, 1 3 4, 2 4 5, 3 5 6; 6),
            row!(3: 0 3 4, 1 4 5, 2 5 6, 3 6 7; 7),
            out(reg) t[0], out(reg) t[1], out(reg) t[2], out(reg) t[3],
            out(reg) t[4], out(reg) t[5], out(reg) t[6], inout(reg) b.as_ptr() as u64 => t[7],
            a = in(reg) a, low = out(reg) _, high = out(reg) _, out("rdx") _,
            options(pure, readonly, nostack),
        );
    }
    t
}

/// a². Its lowest and highest words take over the registers of those of a.
#[inline(always)]
pub fn square(_: Adx, a: [u64; 4]) -> [u64; 8] {
    let mut t = [0; 8];
    // SAFETY: an `Adx` proves ADX and BMI2.
    unsafe {
        asm!(
            // The six products off the diagonal: those of a0, the others of a3, and a1·a2.
            "mov rdx, {0}",
            "mulx {2}, {1}, {a1}",
            "mulx {3}, {low}, {a2}", "add {2}, {low}",
            "mulx {4}, {low}, {7}", "adc {3}, {low}",
            "mov rdx, {7}",
            "mulx {5}, {low}, {a1}", "adc {4}, {low}",
            "mulx {6}, {low}, {a2}", "adc {5}, {low}",
            "adc {6}, 0",
            "mov rdx, {a1}",
            "mulx rdx, {low}, {a2}", "add {3}, {low}", "adc {4}, rdx",
            "adc {5}, 0", "adc {6}, 0",
            // The carry flag's chain doubles them, while the overflow flag's adds the diagonal.
            "xor {low:e}, {low:e}",
            "mov rdx, {0}", "mulx rdx, {0}, rdx",
            "adcx {1}, {1}", "adox {1}, rdx",
            "mov rdx, {a1}", "mulx rdx, {a1}, rdx",
            "adcx {2}, {2}", "adox {2}, {a1}", "adcx {3}, {3}", "adox {3}, rdx",
            "mov rdx, {a2}", "mulx rdx, {a1}, rdx",
            "adcx {4}, {4}", "adox {4}, {a1}", "adcx {5}, {5}", "adox {5}, rdx",
            "mov rdx, {7}", "mulx {7}, {a1}, rdx",
            "adcx {6}, {6}", "adox {6}, {a1}", "adcx {7}, {low}", "adox {7}, {low}",
            inout(reg) a[0] => t[0], out(reg) t[1], out(reg) t[2], out(reg) t[3],
            out(reg) t[4], out(reg) t[5], out(reg) t[6], inout(reg) a[3] => t[7],
            a1 = inout(reg) a[1] => _, a2 = in(reg) a[2],
            low = out(reg) _, out("rdx") _,
            options(pure, nomem, nostack),
        );
    }
    t
}

/// [`Words::fold_25519`](crate::field::prime::Words::fold_25519).
#[inline(always)]
pub fn fold_25519(_: Adx, mut t: [u64; 4], k: u64, high: [u64; 4]) -> [u64; 4] {
    // SAFETY: an `Adx` proves BMI2.
    unsafe {
        asm!(
            "mulx {4}, {low}, {4}", "add {0}, {low}",
            "mulx {5}, {low}, {5}", "adc {1}, {low}",
            "mulx {6}, {low}, {6}", "adc {2}, {low}",
            "mulx {7}, {low}, {7}", "adc {3}, {low}",
            "adc {7}, 0",
            "btr {3}, 63", "adc {7}, {7}", "imul {7}, {7}, 19",
            "add {0}, {7}", "adc {1}, {4}", "adc {2}, {5}", "adc {3}, {6}",
            inout(reg) t[0], inout(reg) t[1], inout(reg) t[2], inout(reg) t[3],
            inout(reg) high[0] => _, inout(reg) high[1] => _,
            inout(reg) high[2] => _, inout(reg) high[3] => _,
            low = out(reg) _, in("rdx") k,
            options(pure, nomem, nostack),
        );
    }
    t
}
