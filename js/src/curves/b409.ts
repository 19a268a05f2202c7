import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/b409.js';

/** NIST B-409 (sect409r1). */
export const b409: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'b409',
    index: 19,
    params: {
      type: 'binary',
      poly: 0x2000000000000000000000000000000000000000000000000000000000000000000000000000000008000000000000000000001n,
      a: 1n,
      b: 0x21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272822f6cd57a55aa4f50ae317b13545fn,
      gx: 0x15d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703dc255a868a1180515603aeab60794e54bb7996a7n,
      gy: 0x61b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38514f1fdf4b4f40d2181b3681c364ba0273c706n,
      n: 0x10000000000000000000000000000000000000000000000000001e2aad6a612f33307be5fa47c3c9e052f838164cd37d9a21173n,
      h: 2n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
