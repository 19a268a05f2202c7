// Products in GF(2^DEGREE) in WebAssembly SIMD128, which has no carry-less multiplier. Their twin
// is field/binary/portable.rs.
//
// `i8x16.swizzle` looks up sixteen nibbles at once in a register, so no address depends on an
// operand. For a product a·b, table i holds byte i of u·a for each of the sixteen u, and the nibbles
// of b are the indices. The results land in lanes that are four bits apart, and overlap until they
// are packed at the end.
//
// The build defines DEGREE, TERMS (the polynomial's lower exponents, highest first) and PREFIX.
// An element is VECTORS vectors, and is reduced below x^DEGREE on the way in and out.

#include <stddef.h>
#include <wasm_simd128.h>

#define WORDS ((DEGREE + 63) / 64)
#define VECTORS ((WORDS + 1) / 2)
// The bytes of u·a.
#define TABLES ((DEGREE + 3 + 7) / 8)
_Static_assert(TABLES <= 8 * WORDS, "u·a fits in an element's words");

#define JOIN(prefix, name) prefix##_##name
#define NAMED(prefix, name) JOIN(prefix, name)
#define EXPORT(name) NAMED(PREFIX, name)
#define INLINE static inline __attribute__((always_inline))
#define NOINLINE static __attribute__((noinline))
#define UNROLLED _Pragma("clang loop unroll(full)")
#define ROLLED _Pragma("clang loop unroll(disable)")

static const int terms[] = {TERMS};
#define TERM_COUNT ((int)(sizeof terms / sizeof *terms))

// Engines know these interleavings as single instructions. Each comes in a low and a high half.
INLINE v128_t zip8(v128_t a, v128_t b, int half) {
  return half ? wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
              : wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

INLINE v128_t zip16(v128_t a, v128_t b, int half) {
  return half ? wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
              : wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

INLINE v128_t zip32(v128_t a, v128_t b, int half) {
  return half ? wasm_i32x4_shuffle(a, b, 2, 6, 3, 7) : wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
}

INLINE v128_t zip64(v128_t a, v128_t b, int half) {
  return half ? wasm_i64x2_shuffle(a, b, 1, 3) : wasm_i64x2_shuffle(a, b, 0, 2);
}

// The high word of a, then the low word of b.
INLINE v128_t straddle(v128_t a, v128_t b) { return wasm_i64x2_shuffle(a, b, 1, 2); }

// The last two bytes of a, then the first fourteen of b.
INLINE v128_t slide(v128_t a, v128_t b) { return wasm_i16x8_shuffle(a, b, 7, 8, 9, 10, 11, 12, 13, 14); }

INLINE v128_t shl(v128_t a, int count) { return wasm_i64x2_shl(a, (uint32_t)count); }

INLINE v128_t shr(v128_t a, int count) { return wasm_u64x2_shr(a, (uint32_t)count); }

// Constants are loaded, because V8 builds a `v128.const` anew from integer registers at each use.
static const volatile v128_t low_nibbles = {0x0f0f0f0f, 0x0f0f0f0f, 0x0f0f0f0f, 0x0f0f0f0f};
static const volatile v128_t low_bytes = {0x00ff00ff, 0x00ff00ff, 0x00ff00ff, 0x00ff00ff};
static const volatile v128_t nibble_squares = {0x05040100, 0x15141110, 0x45444140, 0x55545150};
static const volatile v128_t zeros = {0};
#define ONES_BELOW(bit) ((bit) >= 32 ? -1 : (bit) > 0 ? (int32_t)((1u << ((bit) & 31)) - 1) : 0)
static const volatile v128_t below_degree = {ONES_BELOW(DEGREE % 128), ONES_BELOW(DEGREE % 128 - 32),
                                             ONES_BELOW(DEGREE % 128 - 64), ONES_BELOW(DEGREE % 128 - 96)};

// Sixteen nibbles of each word, one to a byte.
INLINE void split_nibbles(v128_t nibbles[WORDS], const v128_t a[VECTORS], v128_t mask) {
  UNROLLED for (int i = 0; i < WORDS; i++) {
    nibbles[i] = zip8(a[i / 2] & mask, wasm_u16x8_shr(a[i / 2], 4) & mask, i % 2);
  }
}

// Reduces `wide`, of degree 2·DEGREE − 2 at most. Each round moves the bits from DEGREE on down by
// the polynomial's lower terms. Every index is a constant once the loops are unrolled.
INLINE void reduce(v128_t result[VECTORS], const v128_t wide[WORDS], v128_t zero, v128_t mask) {
  v128_t sum[WORDS + 2] = {0};
  UNROLLED for (int i = 0; i < WORDS; i++) { sum[i] = wide[i]; }
  UNROLLED for (int excess = DEGREE - 1; excess > 0; excess -= DEGREE - terms[0]) {
    // Part j starts at word j, so it overlaps its neighbours.
    v128_t parts[2 * WORDS + 2] = {0};
    int last = 0;
    UNROLLED for (int i = 0; i < VECTORS; i++) {
      if (128 * i >= excess) {
        continue;
      }
      const int at = DEGREE / 128 + i;
      const v128_t above = 128 * (at + 1) < DEGREE + excess ? sum[at + 1] : zero;
      const v128_t between = straddle(sum[at], above);
      const v128_t high = DEGREE % 128 < 64 ? shr(sum[at], DEGREE % 64) | shl(between, 64 - DEGREE % 64)
                                            : shr(between, DEGREE % 64) | shl(above, 64 - DEGREE % 64);
      UNROLLED for (int t = 0; t < TERM_COUNT; t++) {
        const int word = 2 * i + terms[t] / 64, shift = terms[t] % 64;
        parts[word] ^= shl(high, shift);
        const int spills = shift > 0 && excess - 128 * i + shift > 64;
        if (spills) {
          parts[word + 1] ^= shr(high, 64 - shift);
        }
        last = word + spills > last ? word + spills : last;
      }
    }
    sum[VECTORS - 1] &= mask;
    UNROLLED for (int i = 0; i < WORDS; i++) {
      sum[i] = (i < VECTORS ? sum[i] : (v128_t){0}) ^ parts[2 * i];
      if (last > 0 && 2 * i - 1 <= last) {
        sum[i] ^= straddle(i > 0 ? parts[2 * i - 1] : zero, 2 * i < last ? parts[2 * i + 1] : zero);
      }
    }
  }
  UNROLLED for (int i = 0; i < VECTORS; i++) { result[i] = sum[i]; }
}

// tables[i] has byte i of u·a in lane u.
NOINLINE void tabulate(v128_t tables[restrict TABLES], const v128_t a[VECTORS]) {
  const v128_t zero = zeros;
  UNROLLED for (int v = 0; v < VECTORS; v++) {
    const v128_t a1 = a[v], carry = straddle(v > 0 ? a[v - 1] : zero, a1);
    const v128_t a2 = shl(a1, 1) | shr(carry, 63);
    const v128_t a4 = shl(a1, 2) | shr(carry, 62);
    const v128_t a8 = shl(a1, 3) | shr(carry, 61);
    // Each interleaving halves the tables in a vector and doubles their entries. The compiler
    // computes what several tables share once.
    UNROLLED for (int i = 0; i < 16; i++) {
      if (16 * v + i >= TABLES) {
        continue;
      }
      const int h8 = i >> 3, h4 = i >> 2 & 1, h2 = i >> 1 & 1;
      const v128_t four = zip16(zip8(zero, a1, h8), zip8(a2, a2 ^ a1, h8), h4);
      const v128_t plus4 = zip16(zip8(a4, a4, h8), zip8(a4, a4, h8), h4);
      const v128_t plus8 = zip16(zip8(a8, a8, h8), zip8(a8, a8, h8), h4);
      const v128_t low = zip32(four, four ^ plus4, h2);
      tables[16 * v + i] = zip64(low, low ^ zip32(plus8, plus8, h2), i & 1);
    }
  }
}

// V8 spills freely once a loop has more vectors than registers. A sum that long is better kept in
// memory, where its loads and stores also hold the lookups of each column together.
#if WORDS > 3
typedef volatile v128_t column_t;
#else
typedef v128_t column_t;
#endif

// Moves `sum` up by a byte, and adds the products of b with a byte of each of a's first `words`.
INLINE void accumulate(column_t sum[2 * WORDS], const column_t *tables, const v128_t nibbles[WORDS],
                       int words, v128_t zero) {
  v128_t table[WORDS], below = zero;
  UNROLLED for (int column = 0; column < words + WORDS; column++) {
    if (column < words) {
      table[column] = tables[8 * column];
    }
    const v128_t old = sum[column];
    v128_t total = slide(below, old);
    UNROLLED for (int j = 0; j < WORDS; j++) {
      if (j <= column && column - j < words) {
        total ^= wasm_i8x16_swizzle(table[column - j], nibbles[j]);
      }
    }
    sum[column] = total;
    below = old;
  }
}

// a·b, from the tables of a.
NOINLINE void multiply(v128_t result[VECTORS], const v128_t tables[TABLES], const v128_t b[VECTORS]) {
  const v128_t zero = zeros;
  v128_t nibbles[WORDS], wide[WORDS];
  column_t sum[2 * WORDS];
  split_nibbles(nibbles, b, low_nibbles);
  UNROLLED for (int i = 0; i < 2 * WORDS; i++) { sum[i] = zero; }
  // Horner's rule over the bytes of a word. The last word of a may lack the highest ones.
  int byte = 7;
  ROLLED for (; 8 * (WORDS - 1) + byte >= TABLES; byte--) {
    accumulate(sum, tables + byte, nibbles, WORDS - 1, zero);
  }
  ROLLED for (; byte >= 0; byte--) { accumulate(sum, tables + byte, nibbles, WORDS, zero); }
  // Even lanes are bytes of the product. Odd lanes lie four bits higher.
  const v128_t mask = low_bytes;
  v128_t below = zero;
  UNROLLED for (int i = 0; i < WORDS; i++) {
    const v128_t low = sum[2 * i], high = sum[2 * i + 1];
    const v128_t even = wasm_u8x16_narrow_i16x8(low & mask, high & mask);
    const v128_t odd = wasm_u8x16_narrow_i16x8(wasm_u16x8_shr(low, 8), wasm_u16x8_shr(high, 8));
    wide[i] = even ^ shl(odd, 4) ^ shr(straddle(below, odd), 60);
    below = odd;
  }
  reduce(result, wide, zero, below_degree);
}

// result = a·b.
void EXPORT(mul)(v128_t *result, const v128_t *a, const v128_t *b) {
  v128_t tables[TABLES];
  tabulate(tables, a);
  multiply(result, tables, b);
}

// results = a·b, then a·c, from one set of tables (King, "An Improved Implementation of Elliptic
// Curves over GF(2^n) when Using Projective Point Arithmetic").
void EXPORT(mul_both)(v128_t *results, const v128_t *a, const v128_t *b, const v128_t *c) {
  v128_t tables[TABLES];
  tabulate(tables, a);
  multiply(results, tables, b);
  multiply(results + VECTORS, tables, c);
}

// result = a². They may be the same.
void EXPORT(square)(v128_t *result, const v128_t *a) {
  v128_t wide[WORDS];
  split_nibbles(wide, a, low_nibbles);
  const v128_t squares = nibble_squares;
  UNROLLED for (int i = 0; i < WORDS; i++) { wide[i] = wasm_i8x16_swizzle(squares, wide[i]); }
  reduce(result, wide, zeros, below_degree);
}
