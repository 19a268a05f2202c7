import type { Curve } from './api/types.js';
import { wrongType } from './bytes.js';
import { b163 } from './curves/b163.js';
import { b233 } from './curves/b233.js';
import { b283 } from './curves/b283.js';
import { b409 } from './curves/b409.js';
import { b571 } from './curves/b571.js';
import { brainpoolP256r1 } from './curves/brainpoolP256r1.js';
import { brainpoolP384r1 } from './curves/brainpoolP384r1.js';
import { brainpoolP512r1 } from './curves/brainpoolP512r1.js';
import { k163 } from './curves/k163.js';
import { k233 } from './curves/k233.js';
import { k283 } from './curves/k283.js';
import { k409 } from './curves/k409.js';
import { k571 } from './curves/k571.js';
import { p192 } from './curves/p192.js';
import { p224 } from './curves/p224.js';
import { p256 } from './curves/p256.js';
import { p384 } from './curves/p384.js';
import { p521 } from './curves/p521.js';
import { secp160r1 } from './curves/secp160r1.js';
import { secp256k1 } from './curves/secp256k1.js';
import { sect239k1 } from './curves/sect239k1.js';
import { sm2 } from './curves/sm2.js';
import { wtls5 } from './curves/wtls5.js';
import { CurvecraftError } from './errors.js';
import { type CurveName, findCurveName, listCurves } from './names.js';
import { quote } from './options.js';

const CURVES: Readonly<Record<CurveName, Curve>> = {
  secp160r1,
  p192,
  p224,
  p256,
  p384,
  p521,
  secp256k1,
  sm2,
  brainpoolP256r1,
  brainpoolP384r1,
  brainpoolP512r1,
  k163,
  b163,
  k233,
  b233,
  sect239k1,
  k283,
  b283,
  k409,
  b409,
  k571,
  b571,
  wtls5,
};

/**
 * The curve with an export name, a NIST, SECG, X9.62 or OpenSSL name in any letter case, or a dotted
 * OID. Throws `UNKNOWN_CURVE`. A bundle that calls this holds every curve.
 *
 * @example
 * getCurve('P-256') === p256; // true
 */
export function getCurve(name: string): Curve {
  if (typeof name !== 'string') throw wrongType('name', 'a string', name);
  const found = findCurveName(name);
  if (found) return CURVES[found];
  const message = `${quote(name)} names no known curve; there are ${listCurves().join(', ')}`;
  throw new CurvecraftError('UNKNOWN_CURVE', message);
}
