// The TypeScript that follows from the core: `js/src/curves/`, `js/src/derived/` and the page's
// `derived/`. It is written before every build and every type check, and never committed.
import { rmSync } from 'node:fs';
import { fromRoot, write } from '../support/paths.js';
import { CURVES, EXPORTS, LISTED, ROWS } from './parts.js';
import { protocolSource } from './protocol.js';

/** @typedef {import('./parts.js').Row} Row */

const PURE = '/* @__PURE__ */';

/** @type {(row: Row) => string[]} */
const schemesOf = ({ schemes }) => schemes ?? ['ecdsa'];

/** @type {(part: string, lines: string[]) => string} */
const partSource = (part, lines) =>
  [
    "import { lazyCore } from '../backend/load.js';",
    ...lines,
    // Last, so that a bundle has all the code in one piece, which gzip packs best.
    `import { wasm } from '../generated/${part}.js';`,
    '',
  ].join('\n');

const CORE = `${PURE} lazyCore('curve', wasm)`;

/**
 * A curve signs by the first of its schemes. Any others add members, and then the curve has a type of
 * its own name.
 * @type {(row: Row, number: number) => string}
 */
function curveSource(row, number) {
  const { name, family, lowS, isDeterministic, excludesMinusOne } = row;
  const [signing, ...others] = schemesOf(row);
  const isBinary = family === 'binary';
  const numbers = /** @type {const} */ (['a', 'b', 'gx', 'gy', 'n']).map(
    (key) => `${key}: 0x${row[key]}n`,
  );
  const modulus = `${isBinary ? 'poly' : 'p'}: 0x${row.modulus}n`;
  const facts = JSON.stringify({ name, number, lowS, isDeterministic, excludesMinusOne }).slice(
    1,
    -1,
  );
  const parameters = [
    `{ ${facts}, params: { type: '${family}', ${modulus}, ${numbers.join(', ')}, h: ${row.h}n } }`,
    isBinary ? `${PURE} seeded(${number}, ${CORE})` : CORE,
    'signatures',
    ...others.map((_, i) => `members${i}`),
  ];
  return partSource(name, [
    "import { createCurve } from '../schemes/curve.js';",
    `import { signatures } from '../schemes/${signing}.js';`,
    ...(isBinary ? ["import { seeded } from '../api/seeded.js';"] : []),
    ...others.map(
      (scheme, i) => `import { members as members${i} } from '../schemes/${scheme}.js';`,
    ),
    others.length > 0
      ? `import type { ${name[0].toUpperCase()}${name.slice(1)} as Curve } from '../api/scheme-types.js';`
      : "import type { Curve } from '../api/types.js';",
    `/** ${row.about} */`,
    `export const ${name}: Curve = ${PURE} createCurve<Curve>(${parameters.join(', ')});`,
  ]);
}

/** @type {(scheme: string, number: number) => string} */
const apartSource = (scheme, number) =>
  partSource(scheme, [
    "import { onRow } from '../api/domain.js';",
    `import { create, type Scheme } from '../schemes/${scheme}.js';`,
    `export const ${scheme}: Scheme = ${PURE} create(${PURE} onRow(${number}, ${CORE}));`,
  ]);

/** @type {(value: (row: Row) => unknown) => string} */
const table = (value) =>
  JSON.stringify(Object.fromEntries(LISTED.map((row) => [row.name, value(row)])), null, 2);

/** @type {(verb: string, names: string[]) => string} */
const each = (verb, names) =>
  names.map((name) => `${verb} { ${name} } from '../curves/${name}.js';\n`).join('');

function derivedSources() {
  const names = table((row) => {
    const { oids, aliases, family, lowS, excludesMinusOne } = row;
    return { oids, aliases, family, signing: schemesOf(row)[0], lowS, excludesMinusOne };
  });
  return {
    protocol: protocolSource(),
    names: `export const NAMES = ${names} as const;\n`,
    exports: each('export', EXPORTS),
    curves: `${each('import', CURVES)}export const CURVES = { ${CURVES.join(', ')} };\n`,
  };
}

function pageSources() {
  const loaders = EXPORTS.map(
    (name) => `  ${name}: async () => (await import('curvecraft/${name}')).${name},\n`,
  );
  return {
    labels: `export const LABELS = ${table(({ label, family }) => ({ label, family }))} as const;\n`,
    curves: `export const LOADERS = {\n${loaders.join('')}};\n`,
  };
}

/** Writes those folders anew. */
export function writeDerived() {
  for (const folder of ['curves', 'derived']) {
    rmSync(fromRoot('js/src', folder), { recursive: true, force: true });
  }
  /** @type {(file: string, source: string) => void} */
  const put = (file, source) => write(fromRoot('js/src', `${file}.ts`), source);
  for (const [file, source] of Object.entries(derivedSources())) put(`derived/${file}`, source);
  for (const [file, source] of Object.entries(pageSources())) {
    write(fromRoot('bench-web/src/derived', `${file}.ts`), source);
  }
  for (const [number, row] of ROWS.entries()) {
    if (LISTED.includes(row)) put(`curves/${row.name}`, curveSource(row, number));
    for (const name of Object.keys(row.apart ?? {}))
      put(`curves/${name}`, apartSource(name, number));
  }
}
