// elliptic's `curves`.
import { p192 } from 'curvecraft/p192';
import { p224 } from 'curvecraft/p224';
import { p256 } from 'curvecraft/p256';
import { p384 } from 'curvecraft/p384';
import { p521 } from 'curvecraft/p521';
import { secp256k1 } from 'curvecraft/secp256k1';
import type { Curve } from './curve.js';
import { EdwardsCurve } from './edwards.js';
import { type Hash, type HashName, hashOf } from './hashes.js';
import { MontgomeryCurve } from './montgomery.js';
import { ShortCurve } from './short.js';
import { refusing } from './values.js';

export type Preset = Pick<Curve, 'g' | 'n'> & { curve: Curve; hash: Hash; hashName: HashName };

/** Each is made on first use. */
export const curves: Record<string, Preset> = {};

Object.assign(curves, { PresetCurve: refusing('custom curves') });

function define(name: string, hashName: HashName, make: () => Curve): void {
  let preset: Preset | undefined;
  function get(): Preset {
    if (preset) return preset;
    const curve = make();
    preset = { curve, g: curve.g, n: curve.n, hash: hashOf(hashName), hashName };
    return preset;
  }
  Object.defineProperty(curves, name, { get, enumerable: true });
}

define('p192', 'sha256', () => new ShortCurve(p192));
define('p224', 'sha256', () => new ShortCurve(p224));
define('p256', 'sha256', () => new ShortCurve(p256));
define('p384', 'sha384', () => new ShortCurve(p384));
define('p521', 'sha512', () => new ShortCurve(p521));
define('secp256k1', 'sha256', () => new ShortCurve(secp256k1));
define('curve25519', 'sha256', () => new MontgomeryCurve());
define('ed25519', 'sha256', () => new EdwardsCurve());
