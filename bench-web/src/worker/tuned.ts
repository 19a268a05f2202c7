// Each tuned curve, and each scheme that stands apart, is a download of its own.
import { type Curve, CurvecraftError, type Sm2 } from 'curvecraft';
import { isTuned, RACED, type Raced, type Scheme } from '../catalogue.js';
import { LOADERS } from '../derived/curves.js';
import type { Calls } from './inputs.js';

/** The calls that the page makes. It asks `offers` first, as a scheme has only some of them. */
export type Tuned = Calls &
  Pick<Curve, 'backend' | 'prepare' | 'signEach' | 'verifyEach' | 'ecdhEach'> &
  Pick<Sm2, 'encrypt' | 'decrypt'> & { name: Raced };

/** Downloads and compiles a curve, and builds its tables. */
export async function openCurve<Name extends Raced>(name: Name) {
  const curve = (await LOADERS[name]()) as Awaited<ReturnType<(typeof LOADERS)[Name]>>;
  await curve.ready();
  return curve;
}

/** A scheme's keys have one form, so to convert one is to check it. */
async function openScheme(name: Scheme) {
  const scheme = await openCurve(name);
  const convertPublicKey = (key: Uint8Array) => {
    if (scheme.isValidPublicKey(key)) return key;
    throw new CurvecraftError('INVALID_PUBLIC_KEY', `this is no public key of ${RACED[name]}`);
  };
  return { ...scheme, convertPublicKey };
}

/** The same for a curve or a scheme. */
export const openTuned = async (name: Raced) =>
  (await (isTuned(name) ? openCurve(name) : openScheme(name))) as Tuned;
