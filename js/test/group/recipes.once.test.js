// The recipes of the guides to groups and to the OPRF, each against another implementation.
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { ristretto255_oprf } from '@noble/curves/ed25519.js';
import { schnorr } from '@noble/curves/secp256k1.js';
import { transform } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { flipBit, fromHex, seeded, times, toBigInt, toHex, utf8 } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { findProgram, ROOT } from '../support/host.js';

const BOUNCY_CASTLE = '/usr/share/java/bcprov.jar';

/** The exports of the first example after a heading. It runs inside the package, to find it by name. */
async function recipe(guide, heading) {
  const text = readFileSync(join(ROOT, 'docs/guides', guide), 'utf8');
  const [, source] = text.slice(text.indexOf(`# ${heading}\n`)).match(/```ts\n(.*?)```/s);
  mkdirSync(join(ROOT, 'target'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, 'target/recipe-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'recipe.mjs');
  writeFileSync(file, (await transform(source, { loader: 'ts' })).code);
  return import(pathToFileURL(file).href);
}

test.runIf(isBuilt('secp256k1') && isBuilt('schnorr'))('a Taproot tweak', async () => {
  const { outputKey, outputSecretKey } = await recipe('group.md', 'A Taproot tweak');
  const { lift_x, pointToBytes, taggedHash } = schnorr.utils;
  const random = seeded('taproot');
  for (const root of times(16, (i) => (i % 2 ? random.bytes(32) : undefined))) {
    const secretKey = random.bytes(32);
    const key = schnorr.getPublicKey(secretKey);
    const tweak = toBigInt(taggedHash('TapTweak', key, root ?? new Uint8Array(0)));
    const expected = pointToBytes(lift_x(toBigInt(key)).add(schnorr.Point.BASE.multiply(tweak)));
    expect(outputKey(key, root)).toEqual(expected);
    expect(schnorr.getPublicKey(outputSecretKey(secretKey, root))).toEqual(expected);
  }
});

test.runIf(isBuilt('k283') && existsSync(BOUNCY_CASTLE) && findProgram('java'))(
  'ECIES',
  async () => {
    const { encrypt, decrypt } = await recipe('group.md', 'ECIES as Bouncy Castle does it');
    const pair = generateKeyPairSync('ec', { namedCurve: 'sect283k1' });
    const der = (key, type) => key.export({ type, format: 'der' });
    const spki = der(pair.publicKey, 'spki');
    // SEC 1 has the secret after its version, and SPKI ends with the point.
    const sec1 = der(pair.privateKey, 'sec1');
    const start = sec1.indexOf(Uint8Array.of(2, 1, 1, 4)) + 5;
    const secretKey = sec1.subarray(start, start + sec1[start - 1]);

    const message = seeded('ecies').bytes(100);
    const values = [der(pair.privateKey, 'pkcs8'), spki, encrypt(message, spki.subarray(-73))];
    const source = fileURLToPath(new URL('Ecies.java', import.meta.url));
    const output = execFileSync('java', ['-cp', BOUNCY_CASTLE, source, ...values.map(toHex)]);
    const [opened, sealed] = `${output}`.split(' ').map(fromHex);
    expect(opened).toEqual(message);
    expect(decrypt(sealed, secretKey)).toEqual(message);
    expect(() => decrypt(flipBit(sealed, 8 * 80), secretKey)).toThrow('tag');
  },
);

test.runIf(isBuilt('ristretto255'))('a password through the OPRF', async () => {
  const { keyFor, seed } = await recipe('oprf.md', 'Oblivious pseudorandom functions');
  const [{ oprf }, input] = [ristretto255_oprf, utf8('pässword')];
  const { blind, blinded } = oprf.blind(input);
  const evaluated = oprf.blindEvaluate(oprf.deriveKeyPair(seed, utf8('ada')).secretKey, blinded);
  expect(keyFor('ada', 'pa\u0308ssword')).toEqual(oprf.finalize(input, blind, evaluated));
});
