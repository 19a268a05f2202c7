import type { Curve } from './api/types.js';
import { wrongType } from './bytes.js';
import { CURVES } from './derived/curves.js';
import { expectCurveName } from './names.js';

/**
 * The curve with an export name, a NIST, SECG, X9.62 or OpenSSL name in any letter case, or a dotted
 * OID. Throws `UNKNOWN_CURVE`. A bundle that calls this holds every curve.
 *
 * @example
 * getCurve('P-256') === p256; // true
 */
export function getCurve(name: string): Curve {
  if (typeof name !== 'string') throw wrongType('name', 'a string', name);
  return CURVES[expectCurveName(name)];
}
