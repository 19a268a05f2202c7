// Two Montgomery products at once, one in each 64-bit lane. The representation, its bounds and the
// scalar twin are in field/prime/unsaturated.rs.
//
// Compiled once per prime, with these macros:
//   MUL_PAIR, SQUARE_PAIR  the names of the two functions
//   LIMBS, LIMB_BITS       the shape of an element
//   DIGITS                 the prime in signed digits
//   NEG_INVERSE            -1/p modulo 2^LIMB_BITS

#include <stdint.h>
#include <wasm_simd128.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("clang loop unroll(full)")

// A limb of both elements, in the two low 32-bit lanes.
typedef v128_t narrow;
// A column of both products, in 64-bit lanes.
typedef v128_t wide;

static const int32_t digits[LIMBS] = {DIGITS};

// Written out, because the compiler would turn the intrinsic into i64x2.mul, which engines emulate.
INLINE wide product(narrow a, narrow b) {
  wide result;
  __asm__("local.get %1\nlocal.get %2\ni64x2.extmul_low_i32x4_s\nlocal.set %0"
          : "=r"(result)
          : "r"(a), "r"(b));
  return result;
}

INLINE narrow to_narrow(wide a) { return wasm_i32x4_shuffle(a, a, 0, 2, 0, 2); }

INLINE void interleave(narrow limbs[LIMBS], const int32_t *a, const int32_t *b) {
  UNROLLED for (int i = 0; i < LIMBS; i++) {
    limbs[i] = wasm_i32x4_shuffle(wasm_v128_load32_zero(a + i), wasm_v128_load32_zero(b + i), 0, 4,
                                  1, 5);
  }
}

// sum + m * digit, by a shift if the digit is a power of two.
INLINE wide add_multiple(wide sum, wide m, int32_t digit) {
  const uint32_t magnitude = (uint32_t)(digit < 0 ? -digit : digit);
  if (magnitude == 0) {
    return sum;
  }
  if (magnitude & (magnitude - 1)) {
    return wasm_i64x2_add(sum, product(to_narrow(m), wasm_i32x4_splat(digit)));
  }
  const wide shifted = wasm_i64x2_shl(m, (uint32_t)__builtin_ctz(magnitude));
  return digit < 0 ? wasm_i64x2_sub(sum, shifted) : wasm_i64x2_add(sum, shifted);
}

// Column k of a * b. For a square, b holds the limbs of a doubled.
INLINE wide column(const narrow a[LIMBS], const narrow b[LIMBS], int k, int square, wide sum) {
  UNROLLED for (int i = 0; i < LIMBS; i++) {
    const int j = k - i;
    if (j >= (square ? i : 0) && j < LIMBS) {
      sum = wasm_i64x2_add(sum, product(a[i], square && i == j ? a[j] : b[j]));
    }
  }
  return sum;
}

INLINE void montgomery(int32_t *out, const narrow a[LIMBS], const narrow b[LIMBS], int square) {
  const wide low = wasm_i64x2_const_splat((1 << LIMB_BITS) - 1);
  // x86 has no arithmetic shift of 64-bit lanes before AVX-512. So 2^63 is added to each column to
  // make it unsigned, and what the shift leaves of that is taken from the next.
  const uint64_t bias = UINT64_C(1) << 63;
  wide m[LIMBS];
  wide carry = wasm_u64x2_splat(bias >> LIMB_BITS);
  UNROLLED for (int k = 0; k < 2 * LIMBS - 1; k++) {
    wide sum = column(a, b, k, square, wasm_u64x2_splat(bias - (bias >> LIMB_BITS)));
    UNROLLED for (int i = 0; i < LIMBS; i++) {
      if (i < k && k - i < LIMBS) {
        sum = add_multiple(sum, m[i], digits[k - i]);
      }
    }
    sum = wasm_i64x2_add(sum, carry);
    if (k >= LIMBS) {
      const wide limb = wasm_v128_and(sum, low);
      wasm_v128_store32_lane(out + k - LIMBS, limb, 0);
      wasm_v128_store32_lane(out + k, limb, 2);
    } else if (NEG_INVERSE == 1) {
      // The lowest digit is -1, and the shift below drops just what it would take.
      m[k] = wasm_v128_and(sum, low);
    } else {
      m[k] = wasm_v128_and(product(to_narrow(sum), wasm_i32x4_splat(NEG_INVERSE)), low);
      sum = add_multiple(sum, m[k], digits[0]);
    }
    carry = wasm_u64x2_shr(sum, LIMB_BITS);
  }
  // What is left of the bias lies above these 32 bits.
  wasm_v128_store32_lane(out + LIMBS - 1, carry, 0);
  wasm_v128_store32_lane(out + 2 * LIMBS - 1, carry, 2);
}

// Writes a * b, then c * d.
void MUL_PAIR(int32_t *out, const int32_t *a, const int32_t *b, const int32_t *c,
              const int32_t *d) {
  narrow left[LIMBS], right[LIMBS];
  interleave(left, a, c);
  interleave(right, b, d);
  montgomery(out, left, right, 0);
}

// Writes a * a, then b * b.
void SQUARE_PAIR(int32_t *out, const int32_t *a, const int32_t *b) {
  narrow limbs[LIMBS], doubled[LIMBS];
  interleave(limbs, a, b);
  UNROLLED for (int i = 0; i < LIMBS; i++) { doubled[i] = wasm_i32x4_add(limbs[i], limbs[i]); }
  montgomery(out, limbs, doubled, 1);
}
