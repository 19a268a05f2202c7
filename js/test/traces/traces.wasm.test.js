// Each shipped module takes the same branches and touches the same addresses, whatever the secrets.
import { describe, expect, test, vi } from 'vitest';
import { seeded, times, toBytes, utf8 } from '../support/bytes.js';
import { APART, CURVES, describeCurves, isBuilt } from '../support/curves.js';
import { freshPackage } from '../support/fresh.js';
import { groupCalls } from '../support/group-calls.js';
import { digest } from '../support/openssl.js';
import { candidates } from '../support/rfc6979.js';
import { unhedged } from '../support/unhedged.js';
import { variantCalls } from '../support/variant-calls.js';
import { instrument } from './instrument.js';

/** Enough that a prime curve's sums stay affine. */
const LONG_BATCH = 80;

const SCHEMES = Object.keys(APART)
  .filter(isBuilt)
  .map((name) => ({ name, orderBytes: APART[name].lengths?.secretKey }));

/** A sparse key, a dense one and a random one, each with a message that its first nonce signs. */
function secretsOf(subject) {
  const random = seeded(subject.name);
  const { curve, hash, orderBytes = 32, ecdsa } = subject;
  const n = curve?.params.n ?? 2n ** BigInt(8 * orderBytes - 1);
  return [1n, n - 2n, random.scalar(n)].map((d) => {
    const key = toBytes(d, orderBytes);
    for (;;) {
      const hashed = digest(hash ?? 'sha256', random.bytes(8));
      // How many candidates are out of range is public.
      const [k] = curve ? candidates(subject, hash, key, hashed, ecdsa ? [] : utf8('SM2')) : [0n];
      if (k < n) return { key, hashed };
    }
  });
}

/** Every call that takes a secret. The other side's key is the same for all secrets. */
function secretCalls(curve, { key, hashed }, draw) {
  const other = new Uint8Array(key.length).fill(7, 2);
  const peer = curve.getPublicKey(other);
  const options = curve.params && { prehashed: true, lowS: false };
  const batch = (count, item) => times(count, () => item);
  draw(other);
  const sealed = curve.encrypt?.(hashed, curve.getPublicKey(key));
  const compressed = { compressed: true };
  draw(key);
  return {
    keygen: () => curve.keygen(),
    isValidSecretKey: () => curve.isValidSecretKey(key),
    getPublicKey: () => curve.getPublicKey(key, curve.params && compressed),
    ...(curve.sign && {
      sign: () => unhedged(curve).sign(hashed, key, options),
      signer: () => curve.signer(key).sign(hashed, options && { ...options, extraEntropy: false }),
      signEach: () =>
        unhedged(curve).signEach(batch(curve.params?.p ? LONG_BATCH : 3, [hashed, key]), options),
    }),
    ...(curve.ecdh && {
      ecdh: () => curve.ecdh(key, peer),
      ecdhEach: () => curve.ecdhEach(batch(2, [key, peer])),
    }),
    ...(sealed && {
      encrypt: () => curve.encrypt(hashed, peer),
      decrypt: () => curve.decrypt(sealed, key),
    }),
    ...variantCalls(curve, key, peer),
    ...(curve.toX25519SecretKey && { toX25519SecretKey: () => curve.toX25519SecretKey(key) }),
  };
}

/** The calls whose traces differ between secrets. Each secret has an instance and a seed of its own. */
function leakingCalls(subject, edit) {
  const { Module, Instance } = WebAssembly;
  let [module, trace, drawn] = [];
  vi.spyOn(WebAssembly, 'Module').mockImplementation(function compile(bytes) {
    module ??= new Module(instrument(bytes, edit));
    return module;
  });
  vi.spyOn(WebAssembly, 'Instance').mockImplementation(function instantiate(module) {
    const instance = new Instance(module);
    ({ trace } = instance.exports);
    return instance;
  });
  const draw = (bytes) => {
    drawn = bytes;
  };
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => {
    bytes.set(times(bytes.length, (i) => drawn[i % drawn.length]));
    return bytes;
  });

  const runs = secretsOf(subject).map((secret) => {
    const entries = freshPackage('curvecraft', 'curvecraft/group', 'curvecraft/oprf');
    const { [subject.name]: curve, ...rest } = Object.assign({}, ...entries);
    draw(secret.hashed);
    const calls = {
      ...(curve.keygen && secretCalls(curve, secret, draw)),
      ...groupCalls(rest, curve, [secret.key, secret.key]).calls,
    };
    // A blind is the first candidate that is in range, and which one that is, is public.
    if (!curve.keygen) draw(secret.key.with(0, 0));
    return Object.entries(calls).map(([name, call]) => {
      trace.value = 0n;
      call();
      expect(trace.value, name).not.toBe(0n);
      return [name, trace.value];
    });
  });
  const differs = ([, value], i) => runs.some((run) => run[i][1] !== value);
  return runs[0].filter(differs).map(([name]) => name);
}

describe('no secret steers', () => {
  test.each([...CURVES, ...SCHEMES])('$name', (subject) => {
    expect(leakingCalls(subject)).toEqual([]);
  });
});

describeCurves(['p256'], (subject) => {
  test.each([
    ['branch', 'i32.const 1\n i32.and\n if\n nop\n end'],
    ['index', 'i32.load8_u\n drop'],
    ['division', 'i32.const 3\n i32.div_u\n drop'],
  ])('a planted %s is caught', (_, leak) => {
    // On the last byte of each request, which for these calls is the key's.
    const lastByte = 'local.get 0\n local.get 1\n i32.add\n i32.const 1\n i32.sub\n i32.load8_u';
    function plant(text) {
      const [, serve] = text.match(/\(export "serve" \(func (\d+)\)\)/);
      const head = new RegExp(`\\(func \\(;${serve};\\) .*(\\n +\\(local .*)?`);
      return text.replace(head, `$&\n ${lastByte}\n ${leak}`);
    }
    expect(leakingCalls(subject, plant)).toEqual(expect.arrayContaining(['getPublicKey', 'ecdh']));
  });
});
