import { createCurve } from '../api/curve.js';
import type { Curve } from '../api/types.js';
import { lazyCore } from '../backend/load.js';
import { wasm } from '../generated/sm2.js';

/** The curve of GB/T 32918. It signs by the SM2 scheme with SM3, not by ECDSA. */
export const sm2: Curve = /* @__PURE__ */ createCurve(
  {
    name: 'sm2',
    index: 7,
    scheme: 'sm2',
    params: {
      type: 'prime',
      p: 0xfffffffeffffffffffffffffffffffffffffffff00000000ffffffffffffffffn,
      a: 0xfffffffeffffffffffffffffffffffffffffffff00000000fffffffffffffffcn,
      b: 0x28e9fa9e9d9f5e344d5a9e4bcf6509a7f39789f515ab8f92ddbcbd414d940e93n,
      gx: 0x32c4ae2c1f1981195f9904466a39c9948fe30bbff2660be1715a4589334c74c7n,
      gy: 0xbc3736a2f4f6779c59bdcee36b692153d0a9877cc62a474002df32e52139f0a0n,
      n: 0xfffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123n,
      h: 1n,
    },
  },
  /* @__PURE__ */ lazyCore('curve', wasm),
);
