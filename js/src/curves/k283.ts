import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/k283.js';

/** NIST K-283 (sect283k1). */
export const k283: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'k283',
    index: 16,
    params: {
      type: 'binary',
      poly: 0x800000000000000000000000000000000000000000000000000000000000000000010a1n,
      a: 0n,
      b: 1n,
      gx: 0x503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836n,
      gy: 0x1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259n,
      n: 0x1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61n,
      h: 4n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
