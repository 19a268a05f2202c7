// What strict TypeScript must accept and refuse. It is compiled, and never run.
import {
  type Curve,
  type Ed25519,
  ed25519,
  p256,
  type Sm2,
  schnorr,
  sm2,
  x25519,
} from 'curvecraft';
import {
  explainSignature,
  exportKey,
  type ImportedKey,
  importKey,
  importKeyFor,
  importKeySet,
} from 'curvecraft/keys';

declare const file: string;
declare const bytes: Uint8Array;

const key = importKey(file);
// @ts-expect-error X25519 does not sign.
key.curve.sign('', bytes);
if ('sign' in key.curve) key.curve.verify(key.curve.sign('', bytes), '', key.publicKey);
if ('ecdh' in key.curve) key.curve.ecdh(bytes, key.publicKey);
if ('params' in key.curve) key.curve.verify(bytes, '', key.publicKey, { hash: key.hash });
if (key.curve.name === 'ed25519') key.curve satisfies Ed25519;
exportKey(key) satisfies string;
exportKey(key, { format: 'jwk' }).kty satisfies 'EC' | 'OKP';

importKeyFor(p256, file) satisfies ImportedKey<Curve>;
importKeyFor(sm2, file).curve satisfies Sm2;
importKeyFor(schnorr, bytes, { raw: 'public' }).curve.verify(bytes, '', bytes);
importKeyFor([p256, ed25519], file).curve.verify(bytes, '', bytes);
const allowed = [p256, x25519];
importKeyFor(allowed, file).curve.ecdh(bytes, bytes);
// @ts-expect-error Neither does it in a list.
importKeyFor(allowed, file).curve.sign('', bytes);
// @ts-expect-error A name is no curve.
importKeyFor(['p256'], file);

for (const { curve, kid } of importKeySet(file, { curves: [p256, ed25519] })) {
  curve.verify(bytes, kid ?? '', bytes);
}
// @ts-expect-error Without `curves` a key may be of any kind.
importKeySet(file, { password: file })[0]?.curve.verify(bytes, '', bytes);

exportKey({ curve: p256, publicKey: bytes }, { format: 'jwk' }).y satisfies string;
exportKey({ curve: ed25519, publicKey: bytes }, { format: 'jwk' }).kty satisfies 'OKP';
ed25519.verify(bytes, '', bytes, explainSignature(ed25519, bytes, '', bytes).options);
p256.verify(bytes, '', bytes, explainSignature(p256, bytes, '', bytes).options);
// @ts-expect-error It signs nothing that could be explained.
explainSignature(x25519, bytes, '', bytes);
