import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/p224.js';

/** NIST P-224 (secp224r1). */
export const p224: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'p224',
    index: 2,
    params: {
      type: 'prime',
      p: 0xffffffffffffffffffffffffffffffff000000000000000000000001n,
      a: 0xfffffffffffffffffffffffffffffffefffffffffffffffffffffffen,
      b: 0xb4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4n,
      gx: 0xb70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21n,
      gy: 0xbd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34n,
      n: 0xffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3dn,
      h: 1n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
