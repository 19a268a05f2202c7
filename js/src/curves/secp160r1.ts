import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/secp160r1.js';

/** SEC 2's secp160r1, for legacy use only. Its secret keys have 21 bytes. */
export const secp160r1: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'secp160r1',
    index: 0,
    params: {
      type: 'prime',
      p: 0xffffffffffffffffffffffffffffffff7fffffffn,
      a: 0xffffffffffffffffffffffffffffffff7ffffffcn,
      b: 0x1c97befc54bd7a8b65acf89f81d4d4adc565fa45n,
      gx: 0x4a96b5688ef573284664698968c38bb913cbfc82n,
      gy: 0x23a628553168947d59dcc912042351377ac5fb32n,
      n: 0x100000000000000000001f4c8f927aed3ca752257n,
      h: 1n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
