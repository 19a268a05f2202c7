// Today's package against the record of the released one, which no change may rewrite.
import * as curvecraft from 'curvecraft';
import * as keys from 'curvecraft/keys';
import * as lab from 'curvecraft/lab';
import { expect, test } from 'vitest';
import { fromHex } from '../support/bytes.js';
import { describeCurves, isBuilt } from '../support/curves.js';
import { observeCurve, observePackage } from './observe.js';
import RELEASED from './version-1.json';

const names = Object.keys(RELEASED.curves);

test('every export and curve is still there, and the curves are in their order', () => {
  for (const [entry, exported] of Object.entries({ curvecraft, keys, lab })) {
    expect(Object.keys(exported)).toEqual(expect.arrayContaining(RELEASED.exports[entry]));
  }
  expect(curvecraft.listCurves().filter((name) => names.includes(name))).toEqual(names);
});

test.runIf(['p256', 'keys', 'lab'].every(isBuilt))('names, key files and the lab', () => {
  expect(observePackage(curvecraft, keys, lab)).toEqual(RELEASED.package);
});

describeCurves(names, ({ name, curve }) => {
  const released = RELEASED.curves[name];
  const [secretKey, publicKey] = [released.keys.secret, released.keys.public].map(fromHex);

  test('it gives the released bytes and error codes', () => {
    const files = isBuilt('keys') ? {} : { files: expect.anything() };
    expect(observeCurve(curve, keys)).toEqual({ ...released, ...files });
  });

  test.runIf(isBuilt('keys'))('the released key files open', () => {
    const { pkcs8, sec1, spki, jwk } = released.files;
    const padded = RELEASED.paddedFiles[name] ?? [];
    for (const file of [pkcs8, fromHex(sec1), ...(jwk.kty ? [jwk] : []), ...padded]) {
      expect(keys.importKey(file)).toEqual({ curve, secretKey, publicKey });
    }
    expect(keys.importKey(spki)).toEqual({ curve, publicKey });
  });

  test('the released signatures verify', () => {
    const { plain, der } = released.signatures;
    expect(curve.verify(fromHex(plain), 'sample', publicKey)).toBe(true);
    expect(curve.prepare(publicKey).verify(fromHex(der), 'sample', { format: 'der' })).toBe(true);
  });
});
