// Each layer of js/src/ imports only from the layers before it. Biome's noImportCycles does the rest.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/host.js';

/** The folders and files of js/src/, lowest layer first. Those in one list know nothing of each other. */
const LAYERS = [
  ['errors', 'vendor', 'queue', 'other-curves'],
  ['bytes'],
  ['options', 'random'],
  ['names', 'wire'],
  ['backend'],
  ['api'],
  ['schemes'],
  ['curves', 'registry', 'group'],
  ['index', 'keys', 'oprf'],
  ['compat', 'bench'],
  ['lab'],
];

/** The build writes these, with a file for each layer that needs one. */
const BUILT = ['derived', 'generated'];

const SOURCE = join(ROOT, 'js/src');
const nameOf = (path) => path.split(/[/.]/)[0];
const levelOf = (name) => LAYERS.findIndex((names) => names.includes(name));

const files = readdirSync(SOURCE, { recursive: true })
  .map((path) => path.replaceAll(sep, '/'))
  .filter((path) => path.endsWith('.ts') && !BUILT.includes(nameOf(path)));

test('every file belongs to a layer', () => {
  expect(files.filter((path) => levelOf(nameOf(path)) < 0)).toEqual([]);
});

test('no import goes up or sideways', () => {
  const imports = files.flatMap((path) =>
    [...readFileSync(join(SOURCE, path), 'utf8').matchAll(/(?:from |import[ (])'(\.[^']*)'/g)].map(
      ([, target]) => [path, posix.join(posix.dirname(path), target)],
    ),
  );
  const wrong = imports.filter((paths) => {
    const [from, to] = paths.map(nameOf);
    return from !== to && !BUILT.includes(to) && levelOf(to) >= levelOf(from);
  });
  expect(imports.length).toBeGreaterThan(files.length);
  expect(wrong).toEqual([]);
});
