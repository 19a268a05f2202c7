// Two modular products at once, one in each 64-bit lane. The representation, its bounds and the
// scalar twin are in field/prime/unsaturated.rs.
//
// On x86 an engine spends two shuffles on each widening product, and has 15 registers. So a product
// is by Karatsuba's method, a register holds two limbs, and each row is reduced as soon as it is done.
//
// Compiled once per prime, with these macros:
//   MUL_PAIR, SQUARE_PAIR  the names of the two functions
//   LIMBS, LIMB_BITS       the shape of an element
// and for Montgomery's reduction:
//   DIGITS                 the prime in signed digits
//   NEG_INVERSE            -1/p modulo 2^LIMB_BITS
// or for a prime with a `Fold` (field/prime/digits.rs), its values:
//   FOLD_LOW, FOLD_HIGH, TOP_BITS, SURPLUS

#include <stdint.h>
#include <wasm_simd128.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("clang loop unroll(full)")
#define TWOS ((LIMBS + 1) / 2)

// An even limb of both elements in the low half, and the next limb of both in the high half.
typedef v128_t narrow;
// A column of both products, in 64-bit lanes.
typedef v128_t wide;

// x86 has no arithmetic shift of 64-bit lanes before AVX-512. So 2^63 is added to each column to make
// it unsigned, and what the shift leaves of that is taken from the next. These are read from memory,
// as V8 would otherwise build them anew for each use.
#define BIAS (UINT64_C(1) << 63)
static const volatile uint64_t first_bias = BIAS, later_bias = BIAS - (BIAS >> LIMB_BITS);
static const volatile uint64_t low_bits = (1 << LIMB_BITS) - 1;

// A widening product. Written out, because the compiler would turn the intrinsic into i64x2.mul,
// which engines emulate, and would move it away from its row.
#define EXTMUL(kind, result, a, b)                                                                 \
  __asm__ volatile("local.get %1\nlocal.get %2\ni64x2.extmul_" kind "\nlocal.set %0"               \
                   : "=r"(result)                                                                  \
                   : "r"(a), "r"(b))

// The product of the halves that hold limb j.
INLINE wide product(narrow a, narrow b, int j) {
  wide result;
  if (j % 2) {
    EXTMUL("high_i32x4_s", result, a, b);
  } else {
    EXTMUL("low_i32x4_s", result, a, b);
  }
  return result;
}

INLINE wide plus(wide a, wide b) { return wasm_i64x2_add(a, b); }

// Limbs go two at a time, as Rust copies them: a load that spans two stores has to wait for them.
INLINE v128_t load_two(const int32_t *a, int i) {
  return i + 1 < LIMBS ? wasm_v128_load64_zero(a + i) : wasm_v128_load32_zero(a + i);
}

INLINE void interleave(narrow limbs[TWOS], const int32_t *a, const int32_t *b) {
  UNROLLED for (int i = 0; i < LIMBS; i += 2) {
    limbs[i / 2] = wasm_i32x4_shuffle(load_two(a, i), load_two(b, i), 0, 4, 1, 5);
  }
}

// Limb i in both halves.
INLINE narrow limb(const narrow limbs[TWOS], int i) {
  const narrow a = limbs[i / 2];
  return i % 2 ? wasm_i64x2_shuffle(a, a, 1, 1) : wasm_i64x2_shuffle(a, a, 0, 0);
}

// Moves what column k holds beyond a limb to the next.
INLINE void carry(wide *t, int k, wide low) {
  t[k + 1] = plus(t[k + 1], wasm_u64x2_shr(t[k], LIMB_BITS));
  t[k] = wasm_v128_and(t[k], low);
}

// Either reduction has two parts. `reduce_column` gets each low column once it is complete. `finish`
// then gets them all, and returns the carried limbs.
#ifdef FOLD_LOW

#define FOLD_DIGITS (FOLD_HIGH ? 2 : 1)
#define SPARE_BITS (LIMB_BITS - TOP_BITS)

// What the low and the high 32 bits of a value count in two columns, when it is multiplied by a digit.
#define BY(digit) {(digit), (digit), (digit) << (32 - LIMB_BITS), (digit) << (32 - LIMB_BITS)}
static const volatile narrow factor[] = {BY(FOLD_LOW), BY(FOLD_HIGH)};
static const volatile narrow weight[] = {BY(FOLD_LOW << SPARE_BITS), BY(FOLD_HIGH << SPARE_BITS)};
static const volatile uint64_t top_bits = (1 << TOP_BITS) - 1, surplus[] = {SURPLUS};

// Adds the product of an unsigned value and some digits to the first columns of t.
INLINE void add_multiple(wide *t, wide value, const volatile narrow *digits) {
  const narrow halves = wasm_i32x4_shuffle(value, value, 0, 2, 1, 3);
  UNROLLED for (int j = 0; j < FOLD_DIGITS; j++) {
    const narrow both = digits[j];
    wide lower, upper;
    EXTMUL("low_i32x4_u", lower, halves, both);
    t[j] = plus(t[j], lower);
    EXTMUL("high_i32x4_u", upper, halves, both);
    t[j + 1] = plus(t[j + 1], upper);
  }
}

INLINE void reduce_column(wide *t, wide low) { (void)t, (void)low; }

INLINE wide *finish(wide *t, wide low) {
  UNROLLED for (int k = 0; k < 2 * FOLD_DIGITS - 1; k++) {
    t[k] = wasm_i64x2_sub(t[k], wasm_u64x2_splat(surplus[k]));
  }
  // The highest column goes first, since it may fold onto the lowest of the high ones.
  UNROLLED for (int k = LIMBS - 2; k >= 0; k--) { add_multiple(t + k, t[LIMBS + k], weight); }
  // The two highest limbs are carried first, so that one round of carries is enough.
  carry(t, LIMBS - 2, low);
  add_multiple(t, wasm_u64x2_shr(t[LIMBS - 1], TOP_BITS), factor);
  t[LIMBS - 1] = wasm_v128_and(t[LIMBS - 1], wasm_u64x2_splat(top_bits));
  UNROLLED for (int k = 0; k + 1 < LIMBS; k++) { carry(t, k, low); }
  return t;
}

#else

static const int32_t digits[LIMBS] = {DIGITS};

// sum + m * digit, by a shift if the digit is a power of two. Only the low half of m counts in a product.
INLINE wide add_multiple(wide sum, wide m, int32_t digit) {
  const uint32_t magnitude = (uint32_t)(digit < 0 ? -digit : digit);
  if (magnitude == 0) {
    return sum;
  }
  if (magnitude & (magnitude - 1)) {
    return plus(sum, product(wasm_i32x4_shuffle(m, m, 0, 2, 0, 2), wasm_i32x4_splat(digit), 0));
  }
  const wide shifted = wasm_i64x2_shl(m, (uint32_t)__builtin_ctz(magnitude));
  return digit < 0 ? wasm_i64x2_sub(sum, shifted) : plus(sum, shifted);
}

// Adds the multiple of p that clears the lowest column of t, and carries that column.
INLINE void reduce_column(wide *t, wide low) {
  const wide m = wasm_v128_and(add_multiple(wasm_i64x2_splat(0), t[0], NEG_INVERSE), low);
  // If the lowest digit is -1, the shift drops just what it would take.
  const wide cleared = digits[0] == -1 ? t[0] : add_multiple(t[0], m, digits[0]);
  t[1] = plus(t[1], wasm_u64x2_shr(cleared, LIMB_BITS));
  UNROLLED for (int j = 1; j < LIMBS; j++) { t[j] = add_multiple(t[j], m, digits[j]); }
}

INLINE wide *finish(wide *t, wide low) {
  // What is left of the bias lies above the 32 bits of the last limb.
  t[2 * LIMBS - 1] = wasm_u64x2_splat(0);
  UNROLLED for (int k = LIMBS; k + 1 < 2 * LIMBS; k++) { carry(t, k, low); }
  return t + LIMBS;
}

#endif

// Writes the two elements with these limbs.
INLINE void write(int32_t *out, const wide *t) {
  UNROLLED for (int k = 0; k + 1 < LIMBS; k += 2) {
    const v128_t two = wasm_v128_or(t[k], wasm_i64x2_shl(t[k + 1], 32));
    wasm_v128_store64_lane(out + k, two, 0);
    wasm_v128_store64_lane(out + LIMBS + k, two, 1);
  }
  if (LIMBS % 2) {
    wasm_v128_store32_lane(out + LIMBS - 1, t[LIMBS - 1], 0);
    wasm_v128_store32_lane(out + 2 * LIMBS - 1, t[LIMBS - 1], 2);
  }
}

// Writes a * b, then c * d.
//
// For i < j, x[i]y[j] + x[j]y[i] = (x[i] - x[j])(y[j] - y[i]) + x[i]y[i] + x[j]y[j], so a column takes
// half its products and a run of the diagonal ones (Scott, "Missing a trick: Karatsuba variations").
void MUL_PAIR(int32_t *out, const int32_t *a, const int32_t *b, const int32_t *c,
              const int32_t *d) {
  narrow x[TWOS], y[TWOS];
  interleave(x, a, c);
  interleave(y, b, d);
  const wide low = wasm_u64x2_splat(low_bits);
  wide t[2 * LIMBS] = {0}, diagonal[LIMBS], run = wasm_u64x2_splat(later_bias);
  UNROLLED for (int i = 0; i < LIMBS; i++) {
    diagonal[i] = product(x[i / 2], y[i / 2], i);
    run = plus(run, diagonal[i]);
    t[i] = i ? plus(t[i], run) : plus(wasm_u64x2_splat(first_bias), diagonal[0]);
    UNROLLED for (int j = i + 1; j < LIMBS; j++) {
      const narrow left = wasm_i32x4_sub(limb(x, i), x[j / 2]);
      t[i + j] = plus(t[i + j], product(left, wasm_i32x4_sub(y[j / 2], limb(y, i)), j));
    }
    reduce_column(t + i, low);
  }
  UNROLLED for (int k = 0; k + 1 < LIMBS; k++) {
    run = wasm_i64x2_sub(run, diagonal[k]);
    t[LIMBS + k] = plus(t[LIMBS + k], run);
  }
  write(out, finish(t, low));
}

// Writes a * a, then b * b.
void SQUARE_PAIR(int32_t *out, const int32_t *a, const int32_t *b) {
  narrow x[TWOS];
  interleave(x, a, b);
  const wide low = wasm_u64x2_splat(low_bits), bias = wasm_u64x2_splat(later_bias);
  wide t[2 * LIMBS];
  UNROLLED for (int k = 0; k < 2 * LIMBS; k++) { t[k] = k ? bias : wasm_u64x2_splat(first_bias); }
  UNROLLED for (int i = 0; i < LIMBS; i++) {
    t[2 * i] = plus(t[2 * i], product(x[i / 2], x[i / 2], i));
    const narrow twice = wasm_i32x4_add(limb(x, i), limb(x, i));
    UNROLLED for (int j = i + 1; j < LIMBS; j++) {
      t[i + j] = plus(t[i + j], product(twice, x[j / 2], j));
    }
    reduce_column(t + i, low);
  }
  write(out, finish(t, low));
}
