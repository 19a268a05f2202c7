// What a release gives for fixed inputs. `version-1.json` holds the result for commit 9f20b7b.
import { concat, flipBit, seeded, toBytes, toHex } from '../support/bytes.js';

const HASHES = ['sha1', 'sha224', 'sha256', 'sha384', 'sha512', 'sm3'];

/** A result as JSON, or the code of the error. */
function outcome(call) {
  try {
    const result = call();
    return result instanceof Uint8Array ? toHex(result) : result;
  } catch (error) {
    return error.code ?? `${error}`;
  }
}

const outcomes = (calls) =>
  Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, outcome(call)]));

function signatures(curve, secretKey, random) {
  const sign = (message, options) => () => curve.sign(message, secretKey, options);
  return outcomes({
    plain: sign('sample'),
    der: sign('sample', { format: 'der' }),
    recovered: sign('sample', { format: 'recovered' }),
    lowS: sign('sample', { lowS: true }),
    anyS: sign('sample', { lowS: false }),
    hedged: sign('sample', { extraEntropy: random.bytes(40) }),
    id: sign('sample', { id: 'alice' }),
    prehashed: sign(random.bytes(32), { hash: 'sha256', prehashed: true }),
    long: sign(random.bytes(100_001)),
    longText: sign('aé€😀'.repeat(20_000)),
    ...Object.fromEntries(HASHES.map((hash) => [hash, sign('', { hash })])),
  });
}

function files(exportKey, key) {
  const write = (type, format) => () => exportKey(key, { type, format });
  return outcomes({
    pkcs8: write('pkcs8', 'pem'),
    sec1: write('sec1', 'der'),
    spki: write('spki', 'pem'),
    jwk: write('pkcs8', 'jwk'),
  });
}

function refusals(curve, { secretKey, publicKey }) {
  const signature = curve.sign('m', secretKey);
  const [zero, off] = [new Uint8Array(secretKey.length), flipBit(publicKey, 80)];
  const agree = (key) => () => curve.ecdh(secretKey, key);
  return outcomes({
    zeroSecret: () => curve.getPublicKey(zero),
    orderAsSecret: () => curve.sign('m', toBytes(curve.params.n, secretKey.length)),
    shortSecret: () => curve.ecdh(secretKey.subarray(1), publicKey),
    textSecret: () => curve.getPublicKey(toHex(secretKey)),
    offCurve: agree(off),
    infinity: agree(Uint8Array.of(0)),
    unreduced: agree(
      concat(
        [4],
        publicKey.subarray(1).map(() => 255),
      ),
    ),
    badKeyAndSecret: () => curve.ecdh(zero, off),
    badKeyAndSignature: () => curve.verify(zero, 'm', off),
    wrongMessage: () => curve.verify(signature, 'n', publicKey),
    shortSignature: () => curve.verify(zero, 'm', publicKey),
    emptyKey: () => curve.verify(signature, 'm', new Uint8Array(0)),
    unknownOption: () => curve.sign('m', secretKey, { hsah: 'sha256' }),
    unknownHash: () => curve.sign('m', secretKey, { hash: 'md5' }),
    shortDigest: () => curve.sign(Uint8Array.of(1), secretKey, { prehashed: true }),
    loneSurrogate: () => curve.sign('\ud800', secretKey),
    longEntropy: () => curve.sign('m', secretKey, { extraEntropy: new Uint8Array(8192) }),
    seededKeygen: () => curve.keygen(zero),
    convertZeros: () => curve.convertSignature(concat(zero, zero), 'compact', 'der'),
    convertToRecovered: () => curve.convertSignature(signature, 'compact', 'recovered'),
    recoverBadId: () => curve.recoverPublicKey(concat([9], signature), 'm'),
    prepareOffCurve: () => curve.prepare(off),
    batchZeroSecret: () => curve.signEach([['m', zero]]),
    batchBadKey: () => [
      curve.verifyEach([[signature, 'm', off]]),
      curve.ecdhEach([[secretKey, off]]),
    ],
    batchArity: () => curve.ecdhEach([[secretKey]]),
    batchTooLong: () => curve.signEach(new Array(1_000_001)),
  });
}

/** All that is pinned of one curve. */
export function observeCurve(curve, { exportKey }) {
  const random = seeded(`released ${curve.name}`);
  const draw = () => toBytes(random.scalar(curve.params.n), curve.lengths.secretKey);
  const [secretKey, peer] = [draw(), curve.getPublicKey(draw())];
  const publicKey = curve.getPublicKey(secretKey);
  return {
    lengths: { ...curve.lengths },
    keys: outcomes({
      secret: () => secretKey,
      public: () => publicKey,
      compressed: () => curve.getPublicKey(secretKey, { compressed: true }),
      shared: () => curve.ecdh(secretKey, peer),
      sharedWithCofactor: () => curve.ecdh(secretKey, peer, { cofactor: true }),
    }),
    signatures: signatures(curve, secretKey, random),
    files: files(exportKey, { curve, secretKey }),
    refusals: refusals(curve, { secretKey, publicKey }),
  };
}

/** All that is pinned of the rest. */
export function observePackage({ getCurve, p256, p384 }, keys, lab) {
  const secretKey = new Uint8Array(32).fill(1);
  const pem = keys.exportKey({ curve: p256, secretKey });
  const tiny = { type: 'prime', p: 17n, a: 2n, b: 2n, gx: 5n, gy: 1n, n: 19n, h: 1n };
  const edwardsKey = new Uint8Array(28).fill(1).with(0, 0);
  return outcomes({
    unknownCurve: () => getCurve('secp112r1'),
    numberAsCurve: () => getCurve(256),
    emptyFile: () => keys.importKey(''),
    cutFile: () => keys.importKey(pem.slice(0, 100)),
    hugeFile: () => keys.importKey(new Uint8Array(2 ** 20 + 1)),
    rsaJwk: () => keys.importKey({ kty: 'RSA' }),
    otherCurvesFile: () => keys.importKeyFor(p384, pem),
    mappedFiles: () => [pem, pem].map(keys.importKey).map(({ curve }) => curve.name),
    exportNothing: () => keys.exportKey({ curve: p256 }),
    labSignature: () => lab.withMethod('sm2', { coordinates: 'affine' }).sign('m', secretKey),
    labTinySignature: () => lab.defineCurve(tiny).sign('m', Uint8Array.of(7)),
    labEdwardsSecret: () => lab.e222.ecdh(edwardsKey, lab.e222.getPublicKey(edwardsKey)),
    labEdwardsSignature: () => lab.e222.sign('m', edwardsKey),
    labWrongOrder: () => lab.defineCurve({ ...tiny, n: 17n }),
    labWrongSystem: () => lab.withMethod(p256, { coordinates: 'lambda' }),
  });
}
