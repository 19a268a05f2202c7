import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/b233.js';

/** NIST B-233 (sect233r1). */
export const b233: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'b233',
    index: 14,
    params: {
      type: 'binary',
      poly: 0x20000000000000000000000000000000000000004000000000000000001n,
      a: 1n,
      b: 0x66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90adn,
      gx: 0xfac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558bn,
      gy: 0x1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052n,
      n: 0x1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7n,
      h: 2n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
