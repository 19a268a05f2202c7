import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/b283.js';

/** NIST B-283 (sect283r1). */
export const b283: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'b283',
    index: 17,
    params: {
      type: 'binary',
      poly: 0x800000000000000000000000000000000000000000000000000000000000000000010a1n,
      a: 1n,
      b: 0x27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5n,
      gx: 0x5f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b12053n,
      gy: 0x3676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4n,
      n: 0x3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307n,
      h: 2n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
