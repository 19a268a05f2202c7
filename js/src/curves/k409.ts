import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/k409.js';

/** NIST K-409 (sect409k1). Its secret keys have 51 bytes, or 52 when padded. */
export const k409: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'k409',
    index: 18,
    params: {
      type: 'binary',
      poly: 0x2000000000000000000000000000000000000000000000000000000000000000000000000000000008000000000000000000001n,
      a: 0n,
      b: 1n,
      gx: 0x60f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c460189eb5aaaa62ee222eb1b35540cfe9023746n,
      gy: 0x1e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3da5f6c42e9c55215aa9ca27a5863ec48d8e0286bn,
      n: 0x7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20400ec4557d5ed3e3e7ca5b4b5c83b8e01e5fcfn,
      h: 4n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
