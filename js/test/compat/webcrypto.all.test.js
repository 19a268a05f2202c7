// Against the platform's WebCrypto, in Node and in the browser.

import { ecdsa as nobleEcdsa, weierstrass } from '@noble/curves/abstract/weierstrass.js';
import { ed448 as nobleEd448 } from '@noble/curves/ed448.js';
import { sha512 } from '@noble/hashes/sha2.js';
import { createECDH } from 'curvecraft/compat/ecdh';
import { crypto as ours } from 'curvecraft/compat/webcrypto';
import { describe, expect, test } from 'vitest';
import { testIf } from '../support/applies.js';
import { times, toHex, utf8 } from '../support/bytes.js';
import { describeCurves, describeEveryCurve, isBuilt } from '../support/curves.js';
import { outcome, plain } from './compare.js';

const [subtle, theirs] = [ours.subtle, crypto.subtle];
const data = utf8('a message');
const USAGES = [
  [],
  ['sign'],
  ['verify'],
  ['verify', 'sign'],
  ['deriveBits'],
  ['deriveKey'],
  ['encrypt'],
  ['other'],
];

/** Node 20 has a name of its own for one error. */
const nameOf = ({ name }) => name.replace('InvalidAccessException', 'InvalidAccessError');
const look = ({ type, extractable, algorithm, usages }) => ({
  type,
  extractable,
  algorithm,
  usages: usages.toSorted(),
});

async function same(call, label = `${call}`) {
  const [found, expected] = await Promise.all(
    [subtle, theirs].map((one) => outcome(() => call(one), nameOf)),
  );
  expect(found, label).toEqual(expected);
  return found;
}

const SHARED = [
  ['p256', { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-384' }],
  ['p521', { name: 'ecdsa', namedCurve: 'P-521', hash: { name: 'sha-1' } }],
  ['p256', { name: 'ECDH', namedCurve: 'P-256' }],
  ['p384', { name: 'ECDH', namedCurve: 'P-384' }],
  ['ed25519', { name: 'Ed25519' }],
  ['x25519', { name: 'X25519' }],
  // Browsers lack these.
  ...(globalThis.process
    ? [
        ['ed448', { name: 'Ed448' }],
        ['x448', { name: 'X448' }],
      ]
    : []),
].filter(([name]) => isBuilt(name) && isBuilt('keys'));

describe.each(SHARED)('%s, %o', (_, algorithm) => {
  const signs = /^(ecdsa|ed)/i.test(algorithm.name);
  const [secretUses, publicUses] = signs
    ? [['sign'], ['verify']]
    : [['deriveKey', 'deriveBits'], []];
  const generate = (one, extractable = true) =>
    one.generateKey(algorithm, extractable, [...secretUses, ...publicUses]);

  /** A pair of the platform's in every format. */
  async function files() {
    const { privateKey, publicKey } = await generate(theirs);
    const exported = [
      ['raw', publicKey],
      ['spki', publicKey],
      ['jwk', publicKey],
      ['pkcs8', privateKey],
      ['jwk', privateKey],
    ];
    return Promise.all(
      exported.map(async ([format, key]) => [
        format,
        await theirs.exportKey(format, key),
        key.usages,
      ]),
    );
  }

  test('generateKey, with any usages', async () => {
    for (const usages of USAGES) {
      await same(async (one) => {
        const { publicKey, privateKey } = await one.generateKey(algorithm, false, usages);
        return [publicKey, privateKey].map(look);
      }, `${usages}`);
    }
  });

  test('importKey and exportKey, in each format and with any usages', async () => {
    for (const [format, file, own] of await files()) {
      const open = (one, usages = own, extractable = true) =>
        one.importKey(format, file, algorithm, extractable, usages);
      // Where a usage is wrong for the key and for its `key_ops` too, platforms differ on the error.
      const bare = format === 'jwk' ? { ...file, key_ops: undefined, use: undefined } : file;
      for (const usages of USAGES) {
        const read = (one) => one.importKey(format, bare, algorithm, true, usages).then(look);
        await same(read, `${format} ${usages}`);
      }
      for (const to of ['raw', 'spki', 'pkcs8', 'jwk', 'other']) {
        const write = async (one) => {
          const written = await one.exportKey(to, await open(one));
          // Platforms differ on `alg`, and on the order of usages.
          return to === 'jwk'
            ? { ...written, alg: undefined, key_ops: written.key_ops.toSorted() }
            : written;
        };
        await same(write, `${format} to ${to}`);
      }
      expect(await same(async (one) => one.exportKey(format, await open(one, own, false)))).toEqual(
        { refused: 'InvalidAccessError' },
      );
    }
  });

  test('bad key data', async () => {
    const [raw, spki, jwk, pkcs8] = (await files()).map(([, file]) => file);
    const changes = [
      { kty: 'RSA' },
      { crv: 'P-192' },
      { x: undefined },
      { ext: false },
      { ext: 0 },
      { crv: jwk.crv.toLowerCase() },
      { key_ops: 'sign' },
      { d: null },
      { key_ops: ['sign', 'sign'] },
    ];
    if (signs) changes.push({ use: 'enc' }, { key_ops: [] }, { alg: 'ES384' });
    for (const [format, file] of [
      ['raw', raw.slice(1)],
      ['spki', pkcs8],
      ['spki', spki.slice(0, -1)],
      ['spki', utf8(toHex(new Uint8Array(spki)))],
      ['pkcs8', spki],
      ['raw', 'text'],
      ...changes.map((change) => ['jwk', { ...jwk, ...change }]),
    ]) {
      const usages = format === 'pkcs8' ? secretUses : publicUses;
      const found = await same(
        (one) => one.importKey(format, file, algorithm, true, usages),
        `${format} ${JSON.stringify(file)}`,
      );
      expect(found).toHaveProperty('refused');
    }
  });

  test("a private key that is not extractable is the platform's, however it was made", async () => {
    const pkcs8 = (await files())[3][1];
    const gcm = { name: 'AES-GCM', length: 128, iv: new Uint8Array(12) };
    const wrapper = await subtle.generateKey(gcm, false, ['wrapKey', 'unwrapKey']);
    const { privateKey: open } = await generate(subtle);
    const keys = [
      (await generate(subtle, false)).privateKey,
      await subtle.importKey('pkcs8', pkcs8, algorithm, false, secretUses),
      await subtle.importKey(
        'jwk',
        await subtle.exportKey('jwk', open),
        algorithm,
        false,
        secretUses,
      ),
    ];
    for (const format of ['pkcs8', 'jwk']) {
      const wrapped = await subtle.wrapKey(format, open, wrapper, gcm);
      keys.push(
        await subtle.unwrapKey(format, wrapped, wrapper, gcm, algorithm, false, secretUses),
      );
    }
    const { publicKey } = await generate(theirs);
    for (const key of keys) {
      const stored = structuredClone(key);
      const result = await (signs
        ? theirs.sign(algorithm, stored, data)
        : theirs.deriveBits({ ...algorithm, public: publicKey }, stored, 256));
      expect([stored.extractable, result.byteLength >= 32]).toEqual([false, true]);
    }
  });

  testIf(signs)('each verifies what the other signs', async () => {
    for (const [signer, verifier] of [
      [subtle, theirs],
      [theirs, subtle],
    ]) {
      const { privateKey, publicKey } = await generate(signer);
      const signature = await signer.sign(algorithm, privateKey, data);
      const key = await verifier.importKey(
        'spki',
        await signer.exportKey('spki', publicKey),
        algorithm,
        false,
        ['verify'],
      );
      const verdicts = [
        [signature, data],
        [signature, data.subarray(1)],
        [signature.slice(1), data],
      ].map((given) => verifier.verify(algorithm, key, ...given));
      expect(await Promise.all(verdicts)).toEqual([true, false, false]);
    }
    for (const [wrong, half] of [
      [algorithm, 'publicKey'],
      ['HMAC', 'privateKey'],
      ['other', 'privateKey'],
      ['ECDSA', 'privateKey'],
      [{ name: 'ECDSA', hash: 'MD5' }, 'privateKey'],
    ]) {
      await same(
        async (one) => one.sign(wrong, (await generate(one))[half], data),
        JSON.stringify(wrong),
      );
    }
  });

  testIf(signs)('calls in flight keep apart, and read their data at once', async () => {
    const pairs = [await generate(subtle), await generate(subtle)];
    const messages = times(40, (i) => Uint8Array.of(i));
    const signing = messages.map((message, i) =>
      subtle.sign(algorithm, pairs[i % 2].privateKey, message),
    );
    for (const message of messages) message.fill(255);
    const verdicts = (await Promise.all(signing)).map((signature, i) =>
      subtle.verify(algorithm, pairs[0].publicKey, signature, Uint8Array.of(i)),
    );
    expect(await Promise.all(verdicts)).toEqual(times(40, (i) => i % 2 === 0));
  });

  testIf(!signs)('derives the same bits and keys, from keys of either maker', async () => {
    const [raw, pkcs8] = [(await files())[0][1], (await files())[3][1]];
    const open = async (one, publicOne = one, shows = true) => [
      { name: algorithm.name, public: await publicOne.importKey('raw', raw, algorithm, shows, []) },
      await one.importKey('pkcs8', pkcs8, algorithm, true, secretUses),
    ];
    for (const length of [null, 0, 128, 256, 1024])
      await same(async (one) => one.deriveBits(...(await open(one)), length), `${length}`);
    for (const type of [
      { name: 'AES-KW', length: 192 },
      { name: 'AES-KW', length: 100 },
      { name: 'HMAC', hash: 'SHA-256', length: 256 },
      { name: 'HMAC', hash: 'SHA-512' },
    ]) {
      const usages = [type.hash ? 'sign' : 'wrapKey'];
      await same(
        async (one) =>
          one.exportKey('raw', await one.deriveKey(...(await open(one)), type, true, usages)),
        JSON.stringify(type),
      );
    }
    const expected = await theirs.deriveBits(...(await open(theirs)), 256);
    for (const makers of [
      [subtle, theirs],
      [theirs, subtle],
      [subtle, theirs, false],
      [theirs, subtle, false],
    ]) {
      expect(new Uint8Array(await subtle.deriveBits(...(await open(...makers)), 256))).toEqual(
        new Uint8Array(expected),
      );
    }
    await same(async (one) => {
      const [, key] = await open(one);
      return one.deriveBits({ name: algorithm.name, public: key }, key, 256);
    });
  });
});

describeEveryCurve(({ name, curve, openssl }) => {
  test.runIf(isBuilt('keys'))(
    'signs and agrees, with keys that go through each format',
    async () => {
      const ecdsa = { name: 'ECDSA', namedCurve: name, hash: 'SHA-256' };
      const { privateKey, publicKey } = await subtle.generateKey(ecdsa, true, ['sign', 'verify']);
      const again = async (format, key, algorithm, usages) =>
        subtle.importKey(format, await subtle.exportKey(format, key), algorithm, true, usages);
      const signature = await subtle.sign(
        ecdsa,
        await again('jwk', privateKey, ecdsa, ['sign']),
        data,
      );
      expect(plain(await subtle.sign(ecdsa, privateKey, data))).not.toBe(plain(signature));
      const verifier = await again('spki', publicKey, ecdsa, ['verify']);
      expect([
        await subtle.verify(ecdsa, verifier, signature, data),
        await subtle.verify(ecdsa, verifier, signature, data.subarray(1)),
      ]).toEqual([true, false]);
      const point = new Uint8Array(await subtle.exportKey('raw', publicKey));
      expect(
        curve.verify(
          new Uint8Array(signature),
          data,
          point,
          name === 'sm2' ? {} : { hash: 'sha256' },
        ),
      ).toBe(name !== 'sm2');

      const [ecdh, other] = [{ name: 'ECDH', namedCurve: name }, createECDH(openssl)];
      const theirKey = await subtle.importKey('raw', other.generateKeys(), ecdh, true, []);
      const bits = await subtle.deriveBits(
        { name: 'ECDH', public: theirKey },
        await again('pkcs8', privateKey, ecdh, ['deriveBits']),
        null,
      );
      expect(toHex(new Uint8Array(bits))).toBe(other.computeSecret(point, null, 'hex'));
    },
  );
});

test.runIf(isBuilt('ed25519') && isBuilt('x25519'))('a public key of small order', async () => {
  const zeros = new Uint8Array(32);
  const verifier = await subtle.importKey('raw', zeros, 'Ed25519', true, ['verify']);
  expect(await subtle.verify('Ed25519', verifier, new Uint8Array(64), data)).toBe(false);
  const { privateKey } = await subtle.generateKey('X25519', true, ['deriveBits']);
  const exchange = {
    name: 'X25519',
    public: await subtle.importKey('raw', zeros, 'X25519', true, []),
  };
  await expect(subtle.deriveBits(exchange, privateKey, 256)).rejects.toMatchObject({
    name: 'OperationError',
  });
});

test.runIf(isBuilt('ed448'))("Ed448 with a context is @noble/curves'", async () => {
  const { privateKey, publicKey } = await subtle.generateKey('Ed448', true, ['sign', 'verify']);
  const [point, context] = [new Uint8Array(await subtle.exportKey('raw', publicKey)), utf8('here')];
  const signature = await subtle.sign({ name: 'Ed448', context }, privateKey, data);
  expect([
    nobleEd448.verify(new Uint8Array(signature), data, point, { context }),
    await subtle.verify({ name: 'Ed448', context }, publicKey, signature, data),
    await subtle.verify('Ed448', publicKey, signature, data),
  ]).toEqual([true, true, false]);
  await expect(
    subtle.sign({ name: 'Ed448', context: new Uint8Array(256) }, privateKey, data),
  ).rejects.toMatchObject({ name: 'OperationError' });
});

describeCurves(['sm2'], ({ curve }) => {
  test("ECDSA on its curve is @noble/curves'", async () => {
    const { p, n, a, b, gx, gy, h } = curve.params;
    const noble = nobleEcdsa(weierstrass({ p, n, a, b, h, Gx: gx, Gy: gy }), sha512);
    const ecdsa = { name: 'ECDSA', namedCurve: 'sm2', hash: 'SHA-512' };
    const { privateKey, publicKey } = await subtle.generateKey(ecdsa, true, ['sign', 'verify']);
    const point = new Uint8Array(await subtle.exportKey('raw', publicKey));
    const signature = new Uint8Array(await subtle.sign(ecdsa, privateKey, data));
    expect(noble.verify(signature, data, point, { lowS: false })).toBe(true);
  });
});

describeCurves(['secp256k1'], () => {
  const ecdsa = { name: 'ECDSA', namedCurve: 'K-256', hash: 'SHA-256' };

  test.runIf(isBuilt('keys')).each(['jwk', 'pkcs8'])(
    "a key of the platform's wraps ours as %s",
    async (format) => {
      const { privateKey } = await subtle.generateKey(ecdsa, true, ['sign']);
      const gcm = { name: 'AES-GCM', length: 256, iv: ours.getRandomValues(new Uint8Array(12)) };
      const wrapper = await subtle.generateKey(gcm, false, ['wrapKey', 'unwrapKey']);
      const wrapped = await subtle.wrapKey(format, privateKey, wrapper, gcm);
      const opened = await subtle.unwrapKey(format, wrapped, wrapper, gcm, ecdsa, true, ['sign']);
      expect(await subtle.exportKey('jwk', opened)).toEqual(
        await subtle.exportKey('jwk', privateKey),
      );
    },
  );

  test('a key that is not extractable shows no bytes, and is not cloned as an empty object', async () => {
    const { privateKey: key } = await subtle.generateKey(ecdsa, false, ['sign']);
    expect(key).toBeInstanceOf(CryptoKey);
    expect(Object.getOwnPropertyNames(key)).toEqual([]);
    expect(Reflect.set(key, 'extractable', true)).toBe(false);
    key.usages.push('deriveBits');
    await expect(subtle.exportKey('jwk', key)).rejects.toMatchObject({
      name: 'InvalidAccessError',
    });
    await expect(subtle.deriveBits({ name: 'ECDH', public: key }, key, 8)).rejects.toMatchObject({
      name: 'InvalidAccessError',
    });
    expect(() => structuredClone(key)).toThrow(expect.objectContaining({ name: 'DataCloneError' }));
  });
});
