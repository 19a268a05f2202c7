// Runs every `js` example of the manual as a module of its own, against the built package.
import { execFile } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { EXPORTS } from '../../scripts/build/parts.js';
import { isBuilt } from './support/curves.js';
import { ROOT } from './support/host.js';

const pages = readdirSync(ROOT)
  .concat(readdirSync(join(ROOT, 'docs')).map((page) => `docs/${page}`))
  .filter((page) => page.endsWith('.md'));

const blocks = pages.flatMap((page) => {
  const text = readFileSync(join(ROOT, page), 'utf8');
  return [...text.matchAll(/^ *```(\w*)\n(.*?)^ *```$/gms)].map(
    ({ 1: language, 2: code, index }) => ({
      place: `${page}:${text.slice(0, index).split('\n').length}`,
      language,
      code,
    }),
  );
});

/** An empty project that has the package and our development dependencies installed. */
function emptyProject() {
  const folder = mkdtempSync(join(tmpdir(), 'curvecraft-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  mkdirSync(join(folder, 'project/node_modules'), { recursive: true });
  symlinkSync(ROOT, join(folder, 'project/node_modules/curvecraft'), 'junction');
  return join(folder, 'project');
}

test('no example escapes by being in another dialect', () => {
  const dialects = ['ts', 'typescript', 'javascript', 'mjs', 'cjs'];
  expect(
    blocks.filter(({ language }) => dialects.includes(language)).map(({ place }) => place),
  ).toEqual([]);
});

describe('the example at', () => {
  for (const { place, code } of blocks.filter(({ language }) => language === 'js')) {
    const runnable = EXPORTS.every((name) => isBuilt(name) || !code.includes(name));
    test.runIf(runnable)(place, async () => {
      const cwd = emptyProject();
      writeFileSync(join(cwd, 'example.mjs'), code);
      const { stderr } = await promisify(execFile)(process.execPath, ['example.mjs'], { cwd });
      expect(stderr).toBe('');
    });
  }
});
