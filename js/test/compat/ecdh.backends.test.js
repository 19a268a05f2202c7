import theirs from 'node:crypto';
import { getCurve } from 'curvecraft';
import * as ours from 'curvecraft/compat/ecdh';
import { expect, onTestFinished, test, vi } from 'vitest';
import { concat, seeded, toBytes } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { expectSame } from './compare.js';

const ENCODINGS = [
  undefined,
  'buffer',
  'hex',
  'base64',
  'base64url',
  'latin1',
  'ascii',
  'utf8',
  'UTF-16LE',
  'other',
];
const FORMATS = [undefined, 'compressed', 'uncompressed', 'hybrid', 'other'];

/** Node's messages for a wrong type quote the value. */
const describe = ({ name, code, message }) => [name, code, message.split(' Received')[0]];
const same = (call) => expectSame([ours, theirs], call, describe);

test("its names are Node's for our curves", () => {
  const isOurs = (name) => {
    try {
      return getCurve(name);
    } catch {
      return false;
    }
  };
  expect(ours.getCurves()).toEqual(theirs.getCurves().filter(isOurs));
  for (const name of ['P-256', 'secp256r1', 'PRIME256V1', '', 5, undefined]) {
    expect(same((library) => library.createECDH(name))).toHaveProperty('refused');
  }
});

describeEveryCurve(({ curve, openssl: name, orderBytes }) => {
  const random = seeded(name);
  const { n } = curve.params;
  const secret = toBytes(random.scalar(n), orderBytes);
  const keyed = (library, key = secret) => library.createECDH(name).setPrivateKey(key);
  const other = keyed(theirs, toBytes(random.scalar(n), orderBytes));

  test('secret keys of any length', () => {
    const numbers = [0n, 1n, 256n, n - 1n, n].map((d) => toBytes(d, orderBytes));
    for (const key of [
      ...numbers,
      concat([0, 0], secret),
      concat([1], secret),
      secret.subarray(3),
      new Uint8Array(0),
    ]) {
      same((library) => [
        keyed(library, key).getPrivateKey(),
        keyed(library, key).computeSecret(other.getPublicKey()),
      ]);
    }
  });

  test('points in each format, and bad ones', () => {
    const points = FORMATS.slice(1, 4).map((format) => other.getPublicKey(null, format));
    const bad = [
      points[1].subarray(1),
      concat([points[2][0] ^ 1], points[2].subarray(1)),
      concat(points[1].subarray(0, -1), [points[1].at(-1) ^ 2]),
      Uint8Array.of(0),
      new Uint8Array(0),
      5,
    ];
    for (const format of FORMATS) same((library) => keyed(library).getPublicKey(null, format));
    for (const point of [...points, ...bad]) {
      same((library) => keyed(library).computeSecret(point));
      for (const format of FORMATS)
        same(({ ECDH }) => ECDH.convertKey(point, name, null, 'hex', format));
    }
  });

  test('a new pair agrees with one of Node', () => {
    const exchange = ours.ECDH(name);
    const publicKey = exchange.generateKeys('hex', 'compressed');
    expect(exchange).toBeInstanceOf(ours.ECDH);
    expect(exchange.computeSecret(other.getPublicKey())).toStrictEqual(
      other.computeSecret(publicKey, 'hex'),
    );
  });
});

describeCurves(['p256'], () => {
  const secret = seeded('encodings').bytes(32);
  const keyed = (library) => library.createECDH('prime256v1').setPrivateKey(secret);
  const point = keyed(theirs).getPublicKey();

  test.each([true, false])('every encoding, with Buffer: %s', (hasBuffer) => {
    const texts = ENCODINGS.slice(2, -1).map((encoding) => [point.toString(encoding), encoding]);
    if (!hasBuffer) {
      vi.stubGlobal('Buffer', undefined);
      onTestFinished(() => vi.unstubAllGlobals());
    }
    expect(keyed(ours).getPrivateKey().constructor.name).toBe(hasBuffer ? 'Buffer' : 'Uint8Array');
    for (const output of ENCODINGS) {
      same((library) => [
        keyed(library).getPublicKey(output),
        keyed(library).getPrivateKey(output),
      ]);
      for (const input of [...texts, ['zz', 'other'], [Uint8Array.from(point).buffer]]) {
        same((library) => keyed(library).computeSecret(input[0], input[1], output));
      }
    }
  });

  test('calls out of order', () => {
    const fresh = (library) => library.createECDH('prime256v1');
    const another = fresh(theirs).generateKeys();
    for (const call of ['getPublicKey', 'getPrivateKey']) same((library) => fresh(library)[call]());
    same((library) => fresh(library).computeSecret(point));
    for (const key of [point, another, secret]) {
      same((library) => keyed(library).setPublicKey(key).computeSecret(point));
    }
  });
});

describeCurves(['k163'], () => {
  test('a point of small order is refused, where Node would leak a bit of the key', () => {
    const exchange = ours.createECDH('sect163k1').setPrivateKey('01', 'hex');
    expect(() => exchange.computeSecret(`04${'00'.repeat(41)}01`, 'hex')).toThrow(
      expect.objectContaining({ code: 'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY' }),
    );
  });
});
