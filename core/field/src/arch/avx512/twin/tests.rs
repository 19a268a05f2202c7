//! The twins on operands that the kernels should never give them, where a model that is too kind
//! would hide a fault.

use super::*;

const EDGES: [u64; 12] = [
    0,
    1,
    63,
    64,
    1 << 31,
    (1 << 32) + 3,
    (1 << 52) - 1,
    1 << 52,
    1 << 63,
    u64::MAX,
    0x0123_4567_89ab_cdef,
    0xfedc_ba98_7654_3210,
];

fn words(vector: __m512i) -> [u64; 8] {
    cast(vector)
}

fn splat(word: u64) -> __m512i {
    cast([word; 8])
}

/// Most of these instructions do to 512 bits what an older one does to 256, which the CPU has.
#[test]
fn each_half_is_what_avx2_gives() {
    cpufeatures::new!(older, "avx2", "pclmulqdq");
    if !older::get() {
        return;
    }
    let vector = |start: usize, step: usize| -> __m512i {
        from_fn(|i| EDGES[(start + step * i) % EDGES.len()])
    };
    for (i, j) in (0..EDGES.len()).flat_map(|i| (0..EDGES.len()).map(move |j| (i, j))) {
        let (a, b) = (vector(i, 1), vector(j, 5));
        let count: __m128i = parts(&b)[0];
        let check = |name, twin, older: &dyn Fn(__m256i, __m256i) -> __m256i| {
            assert_eq!(words(twin), words(zip(a, b, older)), "{name} of {a:x?} and {b:x?}");
        };
        // SAFETY: the CPU has AVX2 and PCLMULQDQ.
        unsafe {
            check("and", _mm512_and_si512(a, b), &|a, b| _mm256_and_si256(a, b));
            check("xor", _mm512_xor_si512(a, b), &|a, b| _mm256_xor_si256(a, b));
            check("add", _mm512_add_epi64(a, b), &|a, b| _mm256_add_epi64(a, b));
            check("sub", _mm512_sub_epi64(a, b), &|a, b| _mm256_sub_epi64(a, b));
            check("mul", _mm512_mul_epi32(a, b), &|a, b| _mm256_mul_epi32(a, b));
            check("max", _mm512_max_epi64(a, b), &|a, b| {
                _mm256_blendv_epi8(b, a, _mm256_cmpgt_epi64(a, b))
            });
            check("sll", _mm512_sll_epi64(a, count), &|a, _| _mm256_sll_epi64(a, count));
            check("srl", _mm512_srl_epi64(a, count), &|a, _| _mm256_srl_epi64(a, count));
            check("srli", _mm512_srli_epi64::<3>(a), &|a, _| _mm256_srli_epi64::<3>(a));
            check("sllv", _mm512_sllv_epi64(a, b), &|a, b| _mm256_sllv_epi64(a, b));
            check("srav", _mm512_srav_epi64(a, b), &|a, b| {
                let sign = _mm256_cmpgt_epi64(_mm256_setzero_si256(), a);
                _mm256_xor_si256(_mm256_srlv_epi64(_mm256_xor_si256(a, sign), b), sign)
            });
            let equal = _mm512_movm_epi64(_mm512_cmpeq_epi64_mask(a, b));
            check("cmpeq", equal, &|a, b| _mm256_cmpeq_epi64(a, b));
            let apart = _mm512_movm_epi64(_mm512_testn_epi64_mask(a, b));
            check("testn", apart, &|a, b| {
                _mm256_cmpeq_epi64(_mm256_and_si256(a, b), _mm256_setzero_si256())
            });
            check("lows", _mm512_unpacklo_epi64(a, b), &|a, b| _mm256_unpacklo_epi64(a, b));
            check("highs", _mm512_unpackhi_epi64(a, b), &|a, b| _mm256_unpackhi_epi64(a, b));
            check("8 on", _mm512_alignr_epi8::<8>(a, b), &|a, b| _mm256_alignr_epi8::<8>(a, b));
            check("21 on", _mm512_alignr_epi8::<21>(a, b), &|a, b| _mm256_alignr_epi8::<21>(a, b));
            check("clmul", _mm512_clmulepi64_epi128::<0x10>(a, b), &|a, b| {
                _mm256_clmulepi64_epi128::<0x10>(a, b)
            });
        }
    }
}

#[test]
fn ifma_reads_52_bits_of_a_factor_and_wraps_its_sum() {
    // (2^52 − 1)² = (2^52 − 2)·2^52 + 1.
    let (ones, low) = (splat(u64::MAX), (1 << 52) - 1);
    // SAFETY: these twins need nothing of the CPU.
    unsafe {
        assert_eq!(words(_mm512_madd52lo_epu64(ones, ones, ones)), [0; 8]);
        assert_eq!(
            words(_mm512_madd52hi_epu64(splat(1 << 60), ones, ones)),
            [(1 << 60) + low - 1; 8]
        );
        assert_eq!(words(_mm512_madd52hi_epu64(splat(5), splat(1 << 52), ones)), [5; 8]);
    }
}

#[test]
fn words_move_as_their_indices_and_masks_say() {
    let a: __m512i = cast([10u64, 11, 12, 13, 14, 15, 16, 17]);
    let indices = cast([7, 8, u64::MAX, 2, 1 << 63, 13, 6, 1]);
    // SAFETY: these twins need nothing of the CPU.
    unsafe {
        assert_eq!(words(_mm512_permutexvar_epi64(indices, a)), [17, 10, 17, 12, 10, 15, 16, 11]);
        let some = _mm512_mask_permutexvar_epi64(splat(9), 0b1000_0011, indices, a);
        assert_eq!(words(some), [17, 10, 9, 9, 9, 9, 9, 11]);
        assert_eq!(words(_mm512_movm_epi64(0b10)), [0, u64::MAX, 0, 0, 0, 0, 0, 0]);
        let half = _mm512_castsi512_si256(a);
        let widened = _mm512_inserti64x2::<2>(_mm512_zextsi256_si512(half), cast([1u64, 2]));
        assert_eq!(words(widened), [10, 11, 12, 13, 1, 2, 0, 0]);
        // The mask of four words has no more than four bits.
        assert_eq!(_mm256_testn_epi64_mask(half, cast([1u64; 4])), 0b0101);
    }
}

#[test]
fn ternary_logic_gives_back_its_table_for_the_three_columns_of_one() {
    let [a, b, c] = [0xf0, 0xcc, 0xaa].map(splat);
    // SAFETY: this twin needs nothing of the CPU.
    unsafe {
        assert_eq!(words(_mm512_ternarylogic_epi64::<0xca>(a, b, c)), [0xca; 8]);
        assert_eq!(words(_mm512_ternarylogic_epi64::<0x35>(a, b, c)), [!0xca; 8]);
    }
}
