// Checks the manual: its links lead somewhere, and each example passes strict TypeScript and runs as
// a module of its own, against the built package.
import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { transform } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { EXPORTS } from '../../scripts/build/parts.js';
import { isBuilt } from './support/curves.js';
import { ROOT } from './support/host.js';

const FENCED = /^ *```(\w*)\n(.*?)^ *```$/gms;
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const node = (args, cwd) => promisify(execFile)(process.execPath, args, { cwd });

const pages = readdirSync(ROOT)
  .concat(readdirSync(join(ROOT, 'docs'), { recursive: true }).map((page) => `docs/${page}`))
  .filter((page) => page.endsWith('.md'));

const blocks = pages.flatMap((page) => {
  const text = read(page);
  return [...text.matchAll(FENCED)].map(({ 1: language, 2: code, index }) => ({
    place: `${page}:${text.slice(0, index).split('\n').length}`,
    language,
    code,
  }));
});
const examples = blocks.filter(({ language }) => language === 'ts');

/** An empty project that has the package and our development dependencies installed. */
function emptyProject() {
  const folder = mkdtempSync(join(tmpdir(), 'curvecraft-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  mkdirSync(join(folder, 'project/node_modules'), { recursive: true });
  symlinkSync(ROOT, join(folder, 'project/node_modules/curvecraft'), 'junction');
  return join(folder, 'project');
}

/** The anchors that GitHub gives the headings of a page. */
const anchorsOf = (page) =>
  [
    ...read(page)
      .replace(FENCED, '')
      .matchAll(/^#+ (.*)$/gm),
  ].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test('every link leads to a file, and to a heading that it has', () => {
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(FENCED, '')
        .matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g),
    ]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('no example escapes by being in another dialect', () => {
  const dialects = ['js', 'typescript', 'javascript', 'mjs', 'cjs'];
  expect(
    blocks.filter(({ language }) => dialects.includes(language)).map(({ place }) => place),
  ).toEqual([]);
});

test('the examples pass strict TypeScript', async () => {
  const cwd = emptyProject();
  for (const { place, code } of examples) {
    writeFileSync(join(cwd, `${place.replace(/\W/g, '-')}.mts`), code);
  }
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'nodenext',
    target: 'es2022',
    lib: ['es2022', 'esnext.disposable', 'dom'],
    types: ['node'],
  };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { stdout, code } = await node([tsc], cwd).catch((failure) => failure);
  expect({ stdout, code }).toEqual({ stdout: '' });
});

describe('the example at', () => {
  for (const { place, code } of examples) {
    const runnable = [...EXPORTS, 'lab', 'keys'].every(
      (name) => isBuilt(name) || !code.includes(name),
    );
    test.runIf(runnable)(place, async () => {
      const cwd = emptyProject();
      const module = await transform(code, { loader: 'ts', target: 'node20' });
      writeFileSync(join(cwd, 'example.mjs'), module.code);
      expect((await node(['example.mjs'], cwd)).stderr).toBe('');
    });
  }
});
