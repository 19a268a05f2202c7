// The build's own logic.
import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as format from '../../../dist/web/backend/embedding.js';
import { embed } from '../../../scripts/build/embedding.js';
import { fingerprint } from '../../../scripts/build/fingerprint.js';
import { chosenParts, modulesOf } from '../../../scripts/build/parts.js';
import { platformName } from '../../../scripts/build/platforms.js';
import { run } from '../../../scripts/support/process.js';
import { ROOT } from '../support/host.js';
import { emptyFolder } from './scratch.js';

test('every byte survives embedding, as printable ASCII', () => {
  const bytes = Uint8Array.from({ length: 512 }, (_, i) => (i < 256 ? i : 511 - i));
  // Some end within an instruction.
  for (const length of [1, 17, 33, 41, 66, 254, 512]) {
    const text = embed(bytes.subarray(0, length), format);
    expect(text).toMatch(/^[ -~]+$/);
    expect(format.extract(JSON.parse(text))).toEqual(bytes.subarray(0, length));
  }
});

test.each([
  ['x86_64-unknown-linux-gnu', 'linux-x64-gnu'],
  ['aarch64-unknown-linux-musl', 'linux-arm64-musl'],
  ['armv7-unknown-linux-gnueabihf', 'linux-arm-gnu'],
  ['aarch64-apple-darwin', 'darwin-arm64'],
  ['x86_64-pc-windows-msvc', 'win32-x64'],
])('the addon of %s is named %s', (target, name) => {
  expect(platformName(target)).toBe(name);
});

test('a fingerprint follows the content and the settings, and not the place or the time', () => {
  const [here, there] = [emptyFolder(), emptyFolder()];
  for (const folder of [here, there]) writeFileSync(join(folder, 'input'), 'one');
  const first = fingerprint([here], 'a');
  expect(fingerprint([there], 'a')).toBe(first);
  expect(fingerprint([here], 'b')).not.toBe(first);
  writeFileSync(join(here, 'input'), 'two');
  expect(fingerprint([here], 'a')).not.toBe(first);
  writeFileSync(join(there, 'other'), '');
  expect(fingerprint([there], 'a')).not.toBe(first);
});

test("a curve's module depends on neither the lab nor the key reader", async () => {
  const query = ['tree', '--package=curvecraft-wasm', '--target=wasm32-unknown-unknown'];
  const tree = await run('cargo', [...query, '--edges=normal', '--format={p} {f}'], {
    capture: true,
  });
  expect(tree).toContain('curvecraft-wire');
  expect(tree).not.toMatch(/curvecraft-(lab|encoding)|\) \S*compare/);
});

test.each(modulesOf(chosenParts()))("the module %s names none of the builder's folders", (part) => {
  const module = readFileSync(join(ROOT, `dist/modules/${part}.wasm`), 'latin1');
  for (const folder of [ROOT, join(homedir(), '.cargo')]) expect(module).not.toContain(folder);
});

test.each(modulesOf(chosenParts()))('the short copies in the module %s are written out', (part) => {
  const module = readFileSync(join(ROOT, `dist/modules/${part}.wasm`), 'latin1');
  // `i32.const LENGTH` and `memory.copy`, for a length of one or two bytes.
  const copies = module.matchAll(/A([\0-?]|[\x80-\xff][\0-?])\xfc\n\0\0/g);
  const lengths = Array.from(copies, ([, bytes]) => {
    const [low, high = 0] = Buffer.from(bytes, 'latin1');
    return (low & 127) + (high << 7);
  });
  expect(lengths.filter((length) => length <= 112 && length % 4 === 0)).toEqual([]);
  expect(lengths.length).toBeGreaterThan(0);
});
