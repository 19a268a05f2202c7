import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/sect239k1.js';

/** SEC 2's Koblitz curve sect239k1. */
export const sect239k1: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'sect239k1',
    index: 15,
    params: {
      type: 'binary',
      poly: 0x800000000000000000004000000000000000000000000000000000000001n,
      a: 0n,
      b: 1n,
      gx: 0x29a0b6a887a983e9730988a68727a8b2d126c44cc2cc7b2a6555193035dcn,
      gy: 0x76310804f12e549bdb011c103089e73510acb275fc312a5dc6b76553f0can,
      n: 0x2000000000000000000000000000005a79fec67cb6e91f1c1da800e478a5n,
      h: 4n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
