// The names that the package answers to. A change here breaks somebody's program.
import { createRequire } from 'node:module';
import * as curvecraft from 'curvecraft';
import { expect, test } from 'vitest';
import { describeEveryCurve } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { FACTS } from '../support/facts.js';

const { CurvecraftError, getCurve, listCurves } = curvecraft;
const require = createRequire(import.meta.url);
const NAMES = FACTS.map(({ name }) => name);

const PARTS = [...NAMES, 'ed25519', 'x25519', 'ed448', 'x448', 'schnorr', 'ristretto255'];

const EXPORTS = {
  curvecraft: [...PARTS, 'CurvecraftError', 'getCurve', 'listCurves'],
  'curvecraft/group': ['CurvecraftError', 'groupOf'],
  'curvecraft/oprf': ['CurvecraftError', 'oprfOf'],
  'curvecraft/keys': [
    'CurvecraftError',
    'explainSignature',
    'exportKey',
    'importKey',
    'importKeyFor',
    'importKeySet',
    'ready',
  ],
  'curvecraft/lab': [
    'CurvecraftError',
    'countOperations',
    'curve1174',
    'defineCurve',
    'e222',
    'edwards448',
    'judge',
    'listMethods',
    'methodTrial',
    'paperTrials',
    'papers',
    'ready',
    'runPaper',
    'withMethod',
  ],
  ...Object.fromEntries(PARTS.map((name) => [`curvecraft/${name}`, [name]])),
};

const MEMBERS =
  `addRecoveryId backend constantTime convertPublicKey convertSignature ecdh ecdhEach ecdhEachAsync
  getPublicKey isValidPublicKey isValidSecretKey keygen lengths name params prepare ready
  ecdhAsync recoverEach recoverEachAsync recoverPublicKey sign signAsync signEach signEachAsync
  signer verify verifyAsync verifyEach verifyEachAsync`.split(/\s+/);

test.for(Object.keys(EXPORTS))(
  '%s exports these names, by import and by require',
  async (entry) => {
    const expected = EXPORTS[entry].toSorted();
    expect(Object.keys(await import(entry)).sort()).toEqual(expected);
    expect(Object.keys(require(entry)).sort()).toEqual(expected);
  },
);

test('listCurves gives the export names, in a list of its own', () => {
  listCurves().pop();
  expect(listCurves()).toEqual(NAMES);
});

test('getCurve refuses what it does not know', () => {
  for (const name of [
    'ed25519',
    'p255',
    '',
    'constructor',
    '__proto__',
    '1.3.132.0',
    'sect163r1',
  ]) {
    expectError(() => getCurve(name), 'UNKNOWN_CURVE');
  }
  for (const name of [undefined, null, 256, {}])
    expectError(() => getCurve(name), 'INVALID_ARGUMENT');
});

test('an error is one class, by import and by require', () => {
  const error = expectError(() => require('curvecraft').getCurve('x448'), 'UNKNOWN_CURVE', /x448/);
  expect(error).toBeInstanceOf(Error);
  expect(error.name).toBe('CurvecraftError');
  expect(require('curvecraft').CurvecraftError).toBe(CurvecraftError);
});

describeEveryCurve(({ curve, name, aliases }) => {
  test('is one object, by every name and from every entry point', async () => {
    expect(curve.name).toBe(name);
    for (const alias of [name, ...aliases]) {
      for (const spelling of [alias, alias.toUpperCase(), alias.toLowerCase()]) {
        expect(getCurve(spelling), spelling).toBe(curve);
      }
    }
    expect((await import(`curvecraft/${name}`))[name]).toBe(curve);
    expect(require(`curvecraft/${name}`)[name]).toBe(curve);
    expect(require('curvecraft')[name]).toBe(curve);
  });

  test('has these members', () => {
    const own = name === 'sm2' ? ['encrypt', 'decrypt', 'keyExchange'] : [];
    expect(Object.keys(curve).sort()).toEqual([...MEMBERS, ...own].sort());
  });

  test('runs on the backend and the kernels that were asked for', async () => {
    await curve.ready();
    const { kernels, ...rest } = curve.backend();
    expect(rest).toEqual({ name: process.env.CURVECRAFT_BACKEND });
    expect(kernels.length).toBeGreaterThan(0);
    if (process.env.CURVECRAFT_KERNELS) expect(kernels).toEqual(['portable']);
  });
});

test.each(['Ed25519', 'x448', 'ristretto255'])('getCurve says to import %s instead', (name) => {
  expect(() => getCurve(name)).toThrow(`import { ${name.toLowerCase()} } from 'curvecraft'`);
});
