// The build's own logic.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as format from '../../../dist/web/backend/embedding.js';
import { embed } from '../../../scripts/build/embedding.js';
import { modulePath } from '../../../scripts/build/modules.js';
import { platformName } from '../../../scripts/build/platforms.js';
import { run } from '../../../scripts/support/process.js';
import { describeCurves } from '../support/curves.js';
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

test('a stamp holds until an input or a setting changes', async () => {
  const [input, output] = ['input', 'output'].map((name) => join(emptyFolder(), name));
  // A run of the build reads each file once, so each question gets a process.
  const ask = (call) => {
    const program = `import * as stamps from './scripts/build/stamps.js';
      const [input, output] = process.argv.slice(1);
      process.stdout.write(String(stamps.${call}));`;
    return run(process.execPath, ['--input-type=module', '-e', program, input, output], {
      capture: true,
    });
  };
  for (const path of [input, output]) writeFileSync(path, 'one');
  await ask("stamp(output, 'a', [input])");
  writeFileSync(input, 'one');
  expect([await ask("isFresh(output, 'a')"), await ask("isFresh(output, 'b')")]).toEqual([
    'true',
    'false',
  ]);
  writeFileSync(input, 'two');
  expect(await ask("isFresh(output, 'a')")).toBe('false');
});

describeCurves(['p256'], () => {
  test("a curve's module depends on its own sources, not on the lab's or the key reader's", () => {
    const { inputs } = JSON.parse(readFileSync(`${modulePath('p256')}.stamp`, 'utf8'));
    expect(inputs).toEqual(
      expect.arrayContaining(['core/src/wire/mod.rs', 'core/simd', 'Cargo.lock']),
    );
    expect(inputs.filter((path) => /src\/(lab|encoding\/keys)\//.test(path))).toEqual([]);
  });
});
