// Faults planted in the shipped modules, which the proofs must refuse.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { chosenParts } from '../../../scripts/build/parts.js';
import { fromRoot } from '../../../scripts/support/paths.js';
import { in29Bits } from '../kernels/forms.js';
import { moduleClaims } from '../kernels/module.js';
import { decode, encode, instruction } from '../machines/wasm-text.js';
import { rowOf, shippedModule } from '../parts.js';
import { verdictOn } from '../report.js';
import { proveConstantTime } from '../taint/calls.js';

const shipped = (part) => readFileSync(shippedModule(part));
const has = (func, pattern) => func.body.some(({ name }) => pattern.test(name));
const isMulPair = (func) => func.params.length === 5 && has(func, /extmul/);

/** A module in which `edit` has changed the instructions of the first function that `wanted` keeps. */
function edited(part, wanted, edit) {
  const module = decode(shipped(part));
  const func = module.functions.find((func) => wanted(func, module));
  const before = func.body.map(({ text }) => text).join('\n');
  expect(edit(before)).not.toBe(before);
  func.body = [instruction(edit(before))];
  return encode(module);
}

/** Replaces the last match, which in a kernel is among its final carries. */
const last = (old, text) => (body) => body.replace(new RegExp(`(.*)${old}`, 's'), `$1${text}`);

const refusals = (row, bytes, form) =>
  Object.fromEntries(
    moduleClaims(row, bytes, form)
      .map(verdictOn)
      .map((v) => [v.name, v.refusal]),
  );

// One reduces by Montgomery's method, and the other by a fold, which has more room for large values.
for (const [name, claims, slack] of [
  ['p256', 7, 2n],
  ['secp256k1', 8, 64n],
]) {
  describe.runIf(chosenParts().includes(name))(`the kernels of ${name}`, () => {
    const row = rowOf(name);

    test('are proved once they are decoded and encoded again', () => {
      const verdicts = refusals(row, encode(decode(shipped(name))));
      expect(Object.values(verdicts)).toEqual(Array(claims).fill(undefined));
    });

    test.each([
      ['a swapped sign', last('i64x2.add', 'i64x2.sub'), /not found/],
      ['a dropped carry', last('i64x2.shr_u', 'drop drop v128.const i64x2 0 0'), /not found/],
      ['an unknown instruction', last('i64x2.add', 'i64x2.add i64x2.abs'), /not found/],
      ['a write to an operand', (body) => `${body} local.get 1 i32.const 0 i32.store`, /not found/],
      // The example has no negative limb, so only the proof can see this.
      [
        'a lost sign of a limb',
        (body) =>
          body.replace(/v128.load64_zero.*/, '$& v128.const i32x4 0x7fffffff -1 -1 -1 v128.and'),
        /not shown to be right/,
      ],
    ])('refuse %s', (_, edit, reason) => {
      const verdicts = refusals(row, edited(name, isMulPair, edit));
      expect(verdicts).toMatchObject({
        mul_pair: expect.stringMatching(reason),
        square: undefined,
      });
      expect(verdicts['no other SIMD product']).toMatch(/is no proved kernel/);
    });

    test('refuse a wrong prime', () => {
      const modulus = (BigInt(`0x${row.modulus}`) + 2n).toString(16);
      const { half, ...others } = refusals({ ...row, modulus }, shipped(name));
      expect([half, ...Object.values(others)]).not.toContain(undefined);
    });

    test.each([
      [
        'looser limbs',
        ({ loose }) => ({ loose: { ...loose, limb: [-(2n ** 31n), 2n ** 31n - 1n] } }),
      ],
      [
        'looser values',
        ({ loose }) => ({ loose: { ...loose, value: loose.value.map((v) => slack * v) } }),
      ],
      ['a closer result', ({ settled, p }) => ({ settled: { ...settled, value: [0n, p] } })],
    ])('refuse %s than those stated', (_, change) => {
      const form = in29Bits(BigInt(`0x${row.modulus}`));
      const verdicts = refusals(row, shipped(name), { ...form, ...change(form) });
      expect(verdicts.mul_pair).toMatch(/not shown to be right|out of its bounds/);
    });

    test('--module exits 1 with the name of a wrong kernel, and 0 on the right one', () => {
      const folder = mkdtempSync(join(tmpdir(), 'prove-'));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      const prove = (bytes) => {
        writeFileSync(join(folder, 'given.wasm'), bytes);
        const args = [fromRoot('checks/prove/main.js'), name, '--module', 'given.wasm'];
        return spawnSync(process.execPath, args, {
          env: { ...process.env, INIT_CWD: folder },
          encoding: 'utf8',
        });
      };
      const wrong = prove(edited(name, isMulPair, last('i64x2.add', 'i64x2.sub')));
      expect(wrong).toMatchObject({ status: 1, stderr: expect.stringContaining('mul_pair') });
      expect(prove(shipped(name)).status).toBe(0);
    });
  });
}

describe.runIf(chosenParts().includes('k283'))('the kernels of k283', () => {
  const [row, MUL] = [rowOf('k283'), 'mul (tabulate and multiply)'];
  const isMultiply = (func) => func.params.length === 3 && has(func, /swizzle/);

  test('refuse a dropped term', () => {
    const bytes = edited('k283', isMultiply, last('v128.xor', 'drop'));
    expect(refusals(row, bytes)).toMatchObject({ [MUL]: expect.any(String), square: undefined });
  });

  test('refuse a wrong polynomial', () => {
    const modulus = (BigInt(`0x${row.modulus}`) ^ 2n).toString(16);
    expect(Object.values(refusals({ ...row, modulus }, shipped('k283')))).not.toContain(undefined);
  });
});

describe.runIf(chosenParts().includes('p256'))('constant time on p256', () => {
  // In the product, on the lowest limb of an operand: a secret that has come a long way.
  const limb = 'local.get 1 i32.load';
  const planted = (code) => edited('p256', isMulPair, (body) => `${code}\n${body}`);
  const prove = (bytes) => () => proveConstantTime('p256', shipped('p256'), bytes);

  test.each([
    ['if', `${limb} i32.const 0x12345678 i32.eq if nop end`],
    ['select', `i32.const 0 i32.const 1 ${limb} select drop`],
    ['i32.load8_u', `${limb} i32.const 1 i32.and i32.load8_u drop`],
    ['i32.div_u', `${limb} i32.const 3 i32.div_u drop`],
    [
      'br_table',
      `block (result i32) ${limb} br 0 end local.set 5 block local.get 5 br_table 0 0 end`,
    ],
    ['memory.fill', `local.get 0 i32.const 0 ${limb} i32.const 1 i32.and memory.fill`],
  ])('refuses a secret that reaches %s', (name, code) => {
    // The local 5 is the first of the kernel's own, and a vector.
    const typed = code
      .replace('local.set 5', 'i32x4.splat local.set 5')
      .replace('local.get 5', '$& i32x4.extract_lane 2');
    expect(prove(planted(typed))).toThrow(`a secret reaches ${name},`);
  });

  test('refuses a call that does not end', () => {
    expect(prove(planted('loop br 0 end'))).toThrow('WebAssembly stopped');
  });

  test('refuses an instruction that it has no rule for', () => {
    expect(prove(planted('f32.const 1 drop'))).toThrow('unknown instruction f32.const');
  });

  test('refuses a module whose declassify it cannot find, or which it would not see', () => {
    const bytes = Buffer.from(shipped('p256'));
    const at = bytes.indexOf('(public)');
    expect(prove(Buffer.from(bytes).fill('x', at, at + 1))).toThrow('is not found');
    // With the mark elsewhere, what is declassified stays secret.
    const moved = decode(Buffer.from(bytes).fill('x', at, at + 1));
    moved.rest.push('(data (i32.const 8) "(public)")');
    expect(prove(encode(moved))).toThrow('a secret reaches');
  });
});
