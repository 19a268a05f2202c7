// elliptic's `curves`.
import { p192 } from 'curvecraft/p192';
import { p224 } from 'curvecraft/p224';
import { p256 } from 'curvecraft/p256';
import { p384 } from 'curvecraft/p384';
import { p521 } from 'curvecraft/p521';
import { secp256k1 } from 'curvecraft/secp256k1';
import { ShortCurve } from './curve.js';
import { HASHES, type Hash } from './hashes.js';
import { refusing } from './values.js';

export type Preset = Pick<ShortCurve, 'g' | 'n'> & { curve: ShortCurve; hash: Hash };

/** Each is made on first use. */
export const curves: Record<string, Preset> = {};

Object.assign(curves, { PresetCurve: refusing('custom curves') });

for (const own of [p192, p224, p256, p384, p521, secp256k1]) {
  let preset: Preset | undefined;
  function get(): Preset {
    if (preset) return preset;
    const curve = new ShortCurve(own);
    preset = {
      curve,
      g: curve.g,
      n: curve.n,
      hash: HASHES[own === p521 ? 'sha512' : own === p384 ? 'sha384' : 'sha256'],
    };
    return preset;
  }
  Object.defineProperty(curves, own.name, { get, enumerable: true });
}

for (const name of ['curve25519', 'ed25519']) {
  const get = refusing(`the points of ${name}: use eddsa, or curvecraft's x25519`);
  Object.defineProperty(curves, name, { get });
}
