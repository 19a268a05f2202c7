import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/b163.js';

/** NIST B-163 (sect163r2), for legacy use only. */
export const b163: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'b163',
    index: 12,
    params: {
      type: 'binary',
      poly: 0x800000000000000000000000000000000000000c9n,
      a: 1n,
      b: 0x20a601907b8c953ca1481eb10512f78744a3205fdn,
      gx: 0x3f0eba16286a2d57ea0991168d4994637e8343e36n,
      gy: 0xd51fbc6c71a0094fa2cdd545b11c5c0c797324f1n,
      n: 0x40000000000000000000292fe77e70c12a4234c33n,
      h: 2n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
