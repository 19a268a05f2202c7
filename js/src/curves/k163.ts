import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/k163.js';

/** NIST K-163 (sect163k1, WTLS 3), for legacy use only. */
export const k163: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'k163',
    index: 11,
    params: {
      type: 'binary',
      poly: 0x800000000000000000000000000000000000000c9n,
      a: 1n,
      b: 1n,
      gx: 0x2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8n,
      gy: 0x289070fb05d38ff58321f2e800536d538ccdaa3d9n,
      n: 0x4000000000000000000020108a2e0cc0d99f8a5efn,
      h: 2n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
