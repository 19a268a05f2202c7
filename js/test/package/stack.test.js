// The bindings wipe the stack to a fixed depth. These tests show that no call goes deeper.
import { existsSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { APART, CURVES, isBuilt } from '../support/curves.js';
import { groupCalls } from '../support/group-calls.js';
import { inNewThread } from '../support/threads.js';
import { variantCalls } from '../support/variant-calls.js';

const names = [...CURVES.map(({ name }) => name), ...Object.keys(APART).filter(isBuilt)];

/** The calls to measure, on a curve with a secret key d and a public key q. */
const CALLS = `(require, curve, { secretKey: d, publicKey: q } = curve.keygen?.() ?? { secretKey: curve.scalars.random() }) => ({
  ...(${groupCalls})({ ...require('curvecraft/group'), ...require('curvecraft/oprf') }, curve, Array(9).fill(d)).calls,
  ...(${variantCalls})(curve, d, q),
  keygen: () => curve.keygen?.(),
  sign: () => curve.sign?.('m', d),
  ecdh: () => curve.ecdh?.(d, q),
  decrypt: () => curve.decrypt?.(curve.encrypt('m', q), d),
  signEach: () => curve.signEach?.(Array(20).fill(['m', d])),
  ecdhEach: () => curve.ecdhEach?.(Array(20).fill([d, q])),
})`;

/** For each call: how many bytes its requests leave below the part of the stack that is wiped. */
function leftInAddon(require, { names, calls, probe }) {
  const [PAINT, { dlopen }, loaded] = [0xa5, process, { exports: {} }];
  dlopen(loaded, probe);
  const painted = Buffer.alloc(64, PAINT);
  let most;
  process.dlopen = (addon, path) => {
    dlopen(addon, path);
    const { call, limitKernels } = addon.exports;
    function watchedCall(...parameters) {
      let answer;
      const stack = loaded.exports.stackAfter(PAINT, () => {
        answer = call(...parameters);
      });
      let lowest = 0;
      while (painted.compare(stack, lowest, lowest + 64) === 0) lowest += 64;
      while (stack[lowest] === PAINT) lowest++;
      // So many zeros in a row are the wiped part.
      const wiped = stack.indexOf(Buffer.alloc(16 << 10), lowest);
      most = Math.max(most, wiped < 0 ? Number.POSITIVE_INFINITY : wiped - lowest);
      return answer;
    }
    addon.exports = { call: watchedCall, limitKernels };
  };

  const left = {};
  for (const name of names) {
    const curve = require('curvecraft')[name];
    const each = require('node:vm').runInThisContext(calls)(require, curve);
    for (const [kind, call] of Object.entries(each)) {
      // The first call builds tables, which are public.
      call();
      most = 0;
      call();
      left[`${name} ${kind}`] = most;
    }
  }
  return left;
}

/** The same in WebAssembly, whose stack is the start of its memory. */
function leftInWasm(require, { names, calls }) {
  let memory;
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...parameters) {
      super(...parameters);
      memory = this.exports.memory;
    }
  };
  const left = {};
  for (const name of names) {
    const curve = require('curvecraft')[name];
    const each = require('node:vm').runInThisContext(calls)(require, curve);
    // Less the binding's own frame.
    const stack = () => new Uint8Array(memory.buffer, 0, (256 << 10) - 256);
    stack().fill(0);
    for (const [kind, call] of Object.entries(each)) {
      call();
      left[`${name} ${kind}`] = stack().filter((byte) => byte !== 0).length;
    }
  }
  return left;
}

async function expectAtMost(allowed, measure, input) {
  const left = Object.entries(await inNewThread(measure, { names, calls: CALLS, ...input }));
  expect(left.length).toBeGreaterThanOrEqual(6 * names.length);
  expect(left.filter(([, bytes]) => !(bytes <= allowed))).toEqual([]);
}

const isWasm = process.env.CURVECRAFT_BACKEND === 'wasm';
const probe = inject('probe');

if (isWasm) {
  test('WebAssembly wipes all that it used', () => expectAtMost(0, leftInWasm));
} else {
  // `npm test` builds the probe. The wipe's own call to memset leaves a return address and the like.
  test.runIf(existsSync(probe))('the addon wipes all that it used', () =>
    expectAtMost(64, leftInAddon, { probe }),
  );
}
