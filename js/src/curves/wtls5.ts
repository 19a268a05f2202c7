import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/wtls5.js';

/** WTLS curve 5 (X9.62's c2pnb163v1), for legacy use only. */
export const wtls5: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'wtls5',
    index: 22,
    params: {
      type: 'binary',
      poly: 0x80000000000000000000000000000000000000107n,
      a: 0x72546b5435234a422e0789675f432c89435de5242n,
      b: 0xc9517d06d5240d3cff38c74b20b6cd4d6f9dd4d9n,
      gx: 0x7af69989546103d79329fcc3d74880f33bbe803cbn,
      gy: 0x1ec23211b5966adea1d3f87f7ea5848aef0b7ca9fn,
      n: 0x400000000000000000001e60fc8821cc74daeafc1n,
      h: 2n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
