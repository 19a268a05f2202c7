import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/p192.js';

/** NIST P-192 (secp192r1, prime192v1), for legacy use only. */
export const p192: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'p192',
    index: 1,
    params: {
      type: 'prime',
      p: 0xfffffffffffffffffffffffffffffffeffffffffffffffffn,
      a: 0xfffffffffffffffffffffffffffffffefffffffffffffffcn,
      b: 0x64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1n,
      gx: 0x188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012n,
      gy: 0x7192b95ffc8da78631011ed6b24cdd573f977a11e794811n,
      n: 0xffffffffffffffffffffffff99def836146bc9b1b4d22831n,
      h: 1n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
