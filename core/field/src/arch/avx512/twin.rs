//! A software twin of each AVX-512 and VPCLMULQDQ intrinsic that the kernels use, for tests alone.
//!
//! A twin has the name and the signature of its intrinsic, and hides it. Where the CPU has the
//! instruction, the twin runs that too and panics if the two differ. The older intrinsics pass
//! through, so the kernels still need AVX2 and PCLMULQDQ. Nothing here is constant time.

// Every shipped binary aborts on a panic, and no test does.
#[cfg(panic = "abort")]
compile_error!("the software twin of AVX-512 is for tests, and must not be shipped");

pub use core::arch::x86_64::*;

use bytemuck::{Pod, bytes_of, cast};
use core::slice::{from_mut, from_ref};

/// The parts of a vector, lowest first.
#[inline(always)]
fn parts<T: Pod, V: Pod>(vector: &V) -> &[T] {
    bytemuck::cast_slice(from_ref(vector))
}

/// The vector whose part i is `part(i)`.
#[inline(always)]
fn from_fn<T: Pod, V: Pod>(part: impl Fn(usize) -> T) -> V {
    let mut vector = V::zeroed();
    for (i, slot) in bytemuck::cast_slice_mut(from_mut(&mut vector)).iter_mut().enumerate() {
        *slot = part(i);
    }
    vector
}

/// The 64-bit word i of a vector.
#[inline(always)]
fn word<V: Pod>(vector: &V, i: usize) -> u64 {
    parts(vector)[i]
}

/// `operation` on the parts of `a` and `b` that are in the same place.
#[inline(always)]
fn zip<T: Pod, V: Pod>(a: V, b: V, operation: impl Fn(T, T) -> T) -> V {
    let (a, b) = (parts(&a), parts(&b));
    from_fn(|i| operation(a[i], b[i]))
}

/// The mask whose bit i tells whether `test` holds for word i of `a` and of `b`.
#[inline(always)]
fn mask<V: Pod>(a: V, b: V, test: impl Fn(u64, u64) -> bool) -> __mmask8 {
    (0..size_of::<V>() / 8).fold(0, |bits, i| bits | u8::from(test(word(&a, i), word(&b, i))) << i)
}

/// A count is unsigned and does not wrap: from 64 on, every bit is shifted out.
fn shift_left(word: u64, count: u64) -> u64 {
    if count < 64 { word << count } else { 0 }
}

fn shift_right(word: u64, count: u64) -> u64 {
    if count < 64 { word >> count } else { 0 }
}

fn shift_right_signed(word: u64, count: u64) -> u64 {
    (word as i64 >> count.min(63)) as u64
}

/// Each word of `a`, shifted by the count in the low word of `count`.
#[inline(always)]
fn shift_all<V: Pod>(a: V, count: __m128i, shift: impl Fn(u64, u64) -> u64) -> V {
    from_fn(|i| shift(word(&a, i), word(&count, 0)))
}

/// The product of the low halves, which are signed.
fn mul_halves(a: i64, b: i64) -> i64 {
    i64::from(a as i32) * i64::from(b as i32)
}

/// Adds to each word of `sum` the 52 bits from `start` on of a product. Its factors are the low 52
/// bits of the words of `a` and `b`.
#[inline(always)]
fn mul_add_52<V: Pod>(sum: V, a: V, b: V, start: u32) -> V {
    const LOW: u64 = (1 << 52) - 1;
    let product = |a: u64, b: u64| ((u128::from(a & LOW) * u128::from(b & LOW)) >> start) as u64;
    zip(sum, zip(a, b, |a, b| product(a, b) & LOW), u64::wrapping_add)
}

/// In each 128-bit lane, word `i` of `a` and then word `i` of `b`.
#[inline(always)]
fn unpack<V: Pod>(a: V, b: V, i: usize) -> V {
    zip(a, b, |a: [u64; 2], b| [a[i], b[i]])
}

/// In each 128-bit lane, the bytes of `b`, of `a` and then zeros, from byte `start` on.
#[inline(always)]
fn align<V: Pod>(a: V, b: V, start: usize) -> V {
    zip(a, b, |a: [u8; 16], b| {
        let bytes: [u8; 48] = cast([b, a, [0; 16]]);
        *bytes[start.min(32)..].first_chunk().expect("sixteen bytes")
    })
}

/// VPCLMULQDQ, which is defined as PCLMULQDQ in each 128-bit lane.
#[target_feature(enable = "pclmulqdq")]
fn carryless<const WORDS: i32, V: Pod>(a: V, b: V) -> V {
    zip(a, b, |a, b| _mm_clmulepi64_si128::<WORDS>(a, b))
}

/// Defines twins. Before each come the CPU features of its instruction.
macro_rules! twins {
    ($(
        [$($feature:tt),+]
        fn $name:ident $(<const $constant:ident: $kind:ty>)? ($($operand:ident: $type:ty),*)
            -> $result:ty $body:block
    )*) => {$(
        #[inline(never)]
        pub unsafe fn $name $(<const $constant: $kind>)? ($($operand: $type),*) -> $result {
            cpufeatures::new!(instruction, $($feature),+);
            let twin: $result = $body;
            if instruction::get() {
                // SAFETY: the CPU has the instruction.
                let real = unsafe { core::arch::x86_64::$name $(::<$constant>)? ($($operand),*) };
                assert_eq!(bytes_of(&twin), bytes_of(&real), stringify!($name));
            }
            twin
        }
    )*};
}

twins! {
    ["avx512f"] fn _mm512_set1_epi64(a: i64) -> __m512i { cast([a; 8]) }
    ["avx512f"] fn _mm512_and_si512(a: __m512i, b: __m512i) -> __m512i {
        zip(a, b, |a: u64, b| a & b)
    }
    ["avx512f"] fn _mm512_xor_si512(a: __m512i, b: __m512i) -> __m512i {
        zip(a, b, |a: u64, b| a ^ b)
    }
    // The bits of a, b and c, with a's the highest, make the number of a bit of the table.
    ["avx512f"]
    fn _mm512_ternarylogic_epi64<const TABLE: i32>(a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        let either = |bits: u64, one: u64, zero: u64| bits & one | !bits & zero;
        let entry = |number: i32| ((TABLE >> number & 1) as u64).wrapping_neg();
        from_fn(|i| {
            let by_c = |first| either(word(&c, i), entry(first + 1), entry(first));
            let by_b = |first| either(word(&b, i), by_c(first + 2), by_c(first));
            either(word(&a, i), by_b(4), by_b(0))
        })
    }

    ["avx512f"] fn _mm512_add_epi64(a: __m512i, b: __m512i) -> __m512i {
        zip(a, b, u64::wrapping_add)
    }
    ["avx512f"] fn _mm512_sub_epi64(a: __m512i, b: __m512i) -> __m512i {
        zip(a, b, u64::wrapping_sub)
    }
    ["avx512f"] fn _mm512_max_epi64(a: __m512i, b: __m512i) -> __m512i { zip(a, b, i64::max) }
    ["avx512f", "avx512vl"] fn _mm_max_epi64(a: __m128i, b: __m128i) -> __m128i {
        zip(a, b, i64::max)
    }

    ["avx512f"] fn _mm512_mul_epi32(a: __m512i, b: __m512i) -> __m512i { zip(a, b, mul_halves) }
    ["avx512dq", "avx512vl"] fn _mm_mullo_epi64(a: __m128i, b: __m128i) -> __m128i {
        zip(a, b, u64::wrapping_mul)
    }
    ["avx512ifma"] fn _mm512_madd52lo_epu64(sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
        mul_add_52(sum, a, b, 0)
    }
    ["avx512ifma"] fn _mm512_madd52hi_epu64(sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
        mul_add_52(sum, a, b, 52)
    }
    ["avx512ifma", "avx512vl"]
    fn _mm_madd52lo_epu64(sum: __m128i, a: __m128i, b: __m128i) -> __m128i {
        mul_add_52(sum, a, b, 0)
    }
    ["avx512ifma", "avx512vl"]
    fn _mm_madd52hi_epu64(sum: __m128i, a: __m128i, b: __m128i) -> __m128i {
        mul_add_52(sum, a, b, 52)
    }
    ["vpclmulqdq", "avx512f"]
    fn _mm512_clmulepi64_epi128<const WORDS: i32>(a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: every kernel that calls this proves PCLMULQDQ.
        unsafe { carryless::<WORDS, _>(a, b) }
    }
    ["vpclmulqdq", "avx2"]
    fn _mm256_clmulepi64_epi128<const WORDS: i32>(a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: every kernel that calls this proves PCLMULQDQ.
        unsafe { carryless::<WORDS, _>(a, b) }
    }

    ["avx512f"] fn _mm512_sll_epi64(a: __m512i, count: __m128i) -> __m512i {
        shift_all(a, count, shift_left)
    }
    ["avx512f"] fn _mm512_srl_epi64(a: __m512i, count: __m128i) -> __m512i {
        shift_all(a, count, shift_right)
    }
    ["avx512f"] fn _mm512_srli_epi64<const COUNT: u32>(a: __m512i) -> __m512i {
        from_fn(|i| shift_right(word(&a, i), COUNT.into()))
    }
    ["avx512f"] fn _mm512_sllv_epi64(a: __m512i, counts: __m512i) -> __m512i {
        zip(a, counts, shift_left)
    }
    ["avx512f"] fn _mm512_srav_epi64(a: __m512i, counts: __m512i) -> __m512i {
        zip(a, counts, shift_right_signed)
    }
    ["avx512f", "avx512vl"] fn _mm_srav_epi64(a: __m128i, counts: __m128i) -> __m128i {
        zip(a, counts, shift_right_signed)
    }

    ["avx512f"] fn _mm512_cmpeq_epi64_mask(a: __m512i, b: __m512i) -> __mmask8 {
        mask(a, b, |a, b| a == b)
    }
    ["avx512f"] fn _mm512_testn_epi64_mask(a: __m512i, b: __m512i) -> __mmask8 {
        mask(a, b, |a, b| a & b == 0)
    }
    ["avx512f", "avx512vl"] fn _mm256_testn_epi64_mask(a: __m256i, b: __m256i) -> __mmask8 {
        mask(a, b, |a, b| a & b == 0)
    }
    ["avx512dq"] fn _mm512_movm_epi64(bits: __mmask8) -> __m512i {
        from_fn(|i| u64::from(bits >> i & 1).wrapping_neg())
    }

    ["avx512f"] fn _mm512_permutexvar_epi64(indices: __m512i, a: __m512i) -> __m512i {
        from_fn(|i| word(&a, word(&indices, i) as usize % 8))
    }
    ["avx512f"] fn _mm512_mask_permutexvar_epi64(
        kept: __m512i, bits: __mmask8, indices: __m512i, a: __m512i
    ) -> __m512i {
        from_fn(|i| match bits >> i & 1 {
            0 => word(&kept, i),
            _ => word(&a, word(&indices, i) as usize % 8),
        })
    }
    ["avx512f"] fn _mm512_unpacklo_epi64(a: __m512i, b: __m512i) -> __m512i { unpack(a, b, 0) }
    ["avx512f"] fn _mm512_unpackhi_epi64(a: __m512i, b: __m512i) -> __m512i { unpack(a, b, 1) }
    ["avx512bw"] fn _mm512_alignr_epi8<const START: i32>(a: __m512i, b: __m512i) -> __m512i {
        align(a, b, START as usize)
    }
    ["avx512dq"] fn _mm512_inserti64x2<const LANE: i32>(a: __m512i, b: __m128i) -> __m512i {
        from_fn(|i| if i == LANE as usize { b } else { parts(&a)[i] })
    }
    ["avx512f"] fn _mm512_castsi512_si256(a: __m512i) -> __m256i { parts(&a)[0] }
    ["avx512f"] fn _mm512_zextsi256_si512(a: __m256i) -> __m512i { cast([a, cast([0u64; 4])]) }
}

#[cfg(test)]
mod tests;
