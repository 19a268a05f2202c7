import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/k233.js';

/** NIST K-233 (sect233k1). Its secret keys have 29 bytes, or 30 when padded. */
export const k233: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'k233',
    index: 13,
    params: {
      type: 'binary',
      poly: 0x20000000000000000000000000000000000000004000000000000000001n,
      a: 0n,
      b: 1n,
      gx: 0x17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126n,
      gy: 0x1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3n,
      n: 0x8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdfn,
      h: 4n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
