// The masked table scan in WebAssembly SIMD128. Its twin is `portable` in field/arch/scan.rs.

#include <stddef.h>
#include <stdint.h>
#include <wasm_simd128.h>

// Keeps `vectors` vectors of the wanted entry, from byte `start` on. A vector that would pass the
// entry's end is moved back to overlap its neighbour.
static inline __attribute__((always_inline)) void
scan_columns(uint8_t *found, const uint8_t *table, size_t size, size_t count, v128_t wanted,
             size_t start, size_t vectors) {
  const size_t end = start + 16 * vectors;
  const size_t last = (end < size ? end : size) - 16;
  // This is read from memory, as V8 would otherwise build it anew for each entry.
  static const volatile uint32_t step = 1;
  const v128_t one = wasm_u32x4_splat(step);
  v128_t place = {0}, kept[5] = {0};
  for (size_t i = 0; i < count; i++, table += size) {
    v128_t mask = wasm_i32x4_eq(place, wanted);
    // Hidden, so that the compiler does not take the mask for a condition.
    __asm__("" : "+r"(mask));
    place = wasm_i32x4_add(place, one);
#pragma clang loop unroll(full)
    for (size_t j = 0; j < vectors; j++) {
      const size_t at = j + 1 < vectors ? start + 16 * j : last;
      kept[j] = wasm_v128_or(kept[j], wasm_v128_and(wasm_v128_load(table + at), mask));
    }
  }
#pragma clang loop unroll(full)
  for (size_t j = 0; j < vectors; j++) {
    wasm_v128_store(found + (j + 1 < vectors ? start + 16 * j : last), kept[j]);
  }
}

// `scan_N` does that for entry `index` of `count` entries, each of `size` >= 16 bytes, or gives zeros
// if there is none. A module links only those that its entries need.
#define SCAN(vectors)                                                                             \
  void scan_##vectors(uint8_t *found, const uint8_t *table, size_t size, size_t count,            \
                      uint32_t index, size_t start) {                                             \
    scan_columns(found, table, size, count, wasm_u32x4_splat(index), start, vectors);             \
  }

SCAN(1)
SCAN(2)
SCAN(3)
SCAN(4)
SCAN(5)
