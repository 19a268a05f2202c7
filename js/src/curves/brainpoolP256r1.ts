import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/brainpoolP256r1.js';

/** RFC 5639's brainpoolP256r1. */
export const brainpoolP256r1: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'brainpoolP256r1',
    index: 8,
    params: {
      type: 'prime',
      p: 0xa9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377n,
      a: 0x7d5a0975fc2c3057eef67530417affe7fb8055c126dc5c6ce94a4b44f330b5d9n,
      b: 0x26dc5c6ce94a4b44f330b5d9bbd77cbf958416295cf7e1ce6bccdc18ff8c07b6n,
      gx: 0x8bd2aeb9cb7e57cb2c4b482ffc81b7afb9de27e1e3bd23c23a4453bd9ace3262n,
      gy: 0x547ef835c3dac4fd97f8461a14611dc9c27745132ded8e545c1d54c72f046997n,
      n: 0xa9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7n,
      h: 1n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
