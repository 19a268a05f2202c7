// The browser's WebCrypto in its fastest form: every key is imported before the clock starts.

import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import type { KeyPair } from 'curvecraft';
import { type Raced, SCHEMES } from '../catalogue.js';
import type { Input } from './inputs.js';
import type { Library } from './tasks.js';

const CURVES: Partial<Record<Raced, { crv: string; hash: string; bits: number }>> = {
  p256: { crv: 'P-256', hash: 'SHA-256', bits: 256 },
  p384: { crv: 'P-384', hash: 'SHA-384', bits: 384 },
  p521: { crv: 'P-521', hash: 'SHA-512', bits: 528 },
};

async function importKeys(crv: string, input: Input) {
  const ecdsa = { name: 'ECDSA', namedCurve: crv };
  const ecdh = { name: 'ECDH', namedCurve: crv };
  const middle = (input.publicKey.length + 1) / 2;
  const jwk = {
    kty: 'EC',
    crv,
    x: toBase64url(input.publicKey.subarray(1, middle)),
    y: toBase64url(input.publicKey.subarray(middle)),
    d: toBase64url(input.secretKey),
  };
  return {
    signer: await crypto.subtle.importKey('jwk', jwk, ecdsa, false, ['sign']),
    verifier: await crypto.subtle.importKey('raw', input.publicKey, ecdsa, false, ['verify']),
    own: await crypto.subtle.importKey('jwk', jwk, ecdh, false, ['deriveBits']),
    peer: await crypto.subtle.importKey('raw', input.peer.publicKey, ecdh, false, []),
  };
}

/** Ed25519 or X25519, unless this browser lacks it. */
async function open25519(
  crv: 'Ed25519' | 'X25519',
  inputs: Input[],
): Promise<Library<CryptoKeyPair> | undefined> {
  const { subtle } = crypto;
  const [secretUses, publicUses]: KeyUsage[][] =
    crv === 'Ed25519' ? [['sign'], ['verify']] : [['deriveBits'], []];
  const keygen = () =>
    subtle.generateKey(crv, true, [...secretUses, ...publicUses]) as Promise<CryptoKeyPair>;
  if (!(await keygen().catch(() => undefined))) return undefined;
  const importInput = async ({ secretKey, publicKey, peer }: Input) => {
    const jwk = { kty: 'OKP', crv, x: toBase64url(publicKey), d: toBase64url(secretKey) };
    return {
      own: await subtle.importKey('jwk', jwk, crv, false, secretUses),
      verifier: await subtle.importKey('raw', publicKey, crv, false, publicUses),
      peer: await subtle.importKey('raw', peer.publicKey, crv, false, publicUses),
    };
  };
  const imported = await Promise.all(inputs.map(importInput));
  const keysOf = (input: Input) => imported[inputs.indexOf(input)];
  return {
    keygen,
    sign: (x) => subtle.sign(crv, keysOf(x).own, x.message),
    verify: (x) => subtle.verify(crv, keysOf(x).verifier, x.signature, x.message),
    ecdh: (x) => subtle.deriveBits({ name: crv, public: keysOf(x).peer }, keysOf(x).own, 256),
    async exportKeys({ privateKey }) {
      const { d = '', x = '' } = await subtle.exportKey('jwk', privateKey);
      return { secretKey: fromBase64url(d), publicKey: fromBase64url(x) };
    },
  };
}

/** Its calls on these inputs, if it has the curve. Pages served over plain HTTP have no WebCrypto. */
export async function openWebCrypto(
  name: Raced,
  inputs: Input[],
): Promise<Library<CryptoKeyPair> | undefined> {
  const curve = CURVES[name];
  const { subtle } = crypto;
  if (subtle && (name === 'ed25519' || name === 'x25519'))
    return open25519(SCHEMES[name] as 'Ed25519' | 'X25519', inputs);
  if (!curve || !subtle) return undefined;
  const ecdsa = { name: 'ECDSA', hash: curve.hash };
  const imported = await Promise.all(inputs.map((input) => importKeys(curve.crv, input)));
  const keysOf = (input: Input) => imported[inputs.indexOf(input)];
  return {
    keygen: () => subtle.generateKey({ name: 'ECDH', namedCurve: curve.crv }, true, ['deriveBits']),
    sign: (x) => subtle.sign(ecdsa, keysOf(x).signer, x.message),
    verify: (x) => subtle.verify(ecdsa, keysOf(x).verifier, x.signature, x.message),
    ecdh(x, keys) {
      const { own, peer } = keysOf(x);
      return subtle.deriveBits({ name: 'ECDH', public: peer }, keys?.privateKey ?? own, curve.bits);
    },
    async exportKeys({ privateKey }): Promise<KeyPair> {
      const { d = '', x = '', y = '' } = await subtle.exportKey('jwk', privateKey);
      const publicKey = Uint8Array.of(4, ...fromBase64url(x), ...fromBase64url(y));
      return { secretKey: fromBase64url(d), publicKey };
    },
  };
}
