// The bindings wipe the stack to a fixed depth. These tests show that no call goes deeper.
import { expect, test } from 'vitest';
import { CURVES, isBuilt } from '../support/curves.js';
import { inNewProcess } from './scratch.js';

// The addon wipes deeper for longer fields, and a measurement sees only the deepest call so far.
const schemes = ['schnorr', 'x25519', 'ed25519']
  .filter(isBuilt)
  .map((name) => ({ name, fieldBits: 283 }));
const names = [...CURVES, ...schemes]
  .toSorted((a, b) => a.fieldBits - b.fieldBits)
  .map(({ name }) => name);

/** For each curve and kind of call: how many bytes it leaves below the part that is wiped. */
async function leftInAddon(require, names) {
  const fs = require('node:fs');
  const { dlopen } = process;
  // Each measured call starts further down the stack than anything before it, where all is zero.
  const descend = (depth, call) => (depth === 0 ? call() : descend(depth - 1, call));
  let depth = 0;
  process.dlopen = (addon, path) => {
    dlopen(addon, path);
    const { call, limitKernels } = addon.exports;
    const deepCall = (...parameters) => {
      if (depth > 0) depth += 3;
      return descend(depth, () => call(...parameters));
    };
    addon.exports = { call: deepCall, limitKernels };
  };

  function leftBelow() {
    const range = fs.readFileSync('/proc/self/maps', 'latin1').match(/(\w+)-(\w+).*\[stack\]/);
    const [start, end] = range.slice(1).map((address) => BigInt(`0x${address}`));
    const stack = Buffer.alloc(Number(end - start));
    fs.readSync(fs.openSync('/proc/self/mem'), stack, 0, stack.length, start);
    const lowest = stack.findIndex((byte) => byte !== 0);
    // So many zeros in a row are the wiped part.
    return stack.indexOf(Buffer.alloc(20 << 10), lowest) - lowest;
  }

  const left = {};
  const kinds = Object.entries({
    single: (curve, d, q) => [
      curve.keygen(),
      curve.sign?.('m', d),
      curve.ecdh?.(d, q),
      curve.decrypt?.(curve.encrypt('m', q), d),
    ],
    batch: (curve, d, q) => [
      curve.signEach?.(Array(20).fill(['m', d])),
      curve.ecdhEach?.(Array(20).fill([d, q])),
    ],
  });
  for (const [kind, calls] of kinds) {
    for (const name of names) {
      const curve = require('curvecraft')[name];
      const resume = depth || 6000;
      depth = 0;
      const { secretKey, publicKey } = curve.keygen();
      calls(curve, secretKey, publicKey);
      depth = resume + 1;
      calls(curve, secretKey, publicKey);
      left[`${name} ${kind}`] = leftBelow();
    }
  }
  return left;
}

/** The same in WebAssembly, whose stack is the start of its memory. */
async function leftInWasm(require, names) {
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
    const { secretKey: d, publicKey: q } = curve.keygen();
    // Less the binding's own frame.
    const stack = new Uint8Array(memory.buffer, 0, (256 << 10) - 256).fill(0);
    const calls = {
      keygen: () => curve.keygen(),
      sign: () => curve.sign?.('m', d),
      ecdh: () => curve.ecdh?.(d, q),
      batch: () => [
        curve.signEach?.(Array(9).fill(['m', d])),
        curve.ecdhEach?.(Array(9).fill([d, q])),
      ],
    };
    for (const [kind, call] of Object.entries(calls)) {
      call();
      left[`${name} ${kind}`] = stack.filter((byte) => byte !== 0).length;
    }
  }
  return left;
}

/** The cases that left more than `allowed` bytes, or could not be measured. */
const offenders = (left, allowed) =>
  Object.entries(left).filter(([, bytes]) => !(bytes >= 0 && bytes <= allowed));

test.runIf(process.platform === 'linux').each(['', 'portable'])(
  'the addon, kernels "%s"',
  (kernels) => {
    const env = { CURVECRAFT_BACKEND: 'native', CURVECRAFT_KERNELS: kernels };
    // Without a compiler, a frame of `descend` keeps its size.
    const left = inNewProcess(leftInAddon, {
      env,
      flags: ['--jitless'],
      input: names,
    });
    expect(Object.keys(left)).toHaveLength(2 * names.length);
    // The wipe's own call to memset leaves a return address and the like.
    expect(offenders(left, 64)).toEqual([]);
  },
);

test('WebAssembly', () => {
  const left = inNewProcess(leftInWasm, {
    env: { CURVECRAFT_BACKEND: 'wasm' },
    input: names,
  });
  expect(Object.keys(left)).toHaveLength(4 * names.length);
  expect(offenders(left, 0)).toEqual([]);
});
