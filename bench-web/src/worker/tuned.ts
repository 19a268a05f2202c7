// Each tuned curve, and each scheme that stands apart, is a download of its own.
import type { Curve, Sm2 } from 'curvecraft';
import type { Raced } from '../catalogue.js';
import { LOADERS } from '../derived/curves.js';
import { download } from '../protocol.js';

/** The calls that tuned curves and the lab's share. */
export type Calls = Pick<Curve, 'keygen' | 'getPublicKey' | 'sign' | 'verify' | 'ecdh'>;

/** The calls that the page makes. It asks `offers` first, as a scheme has only some of them. */
export type Tuned = Sm2 & { name: Raced };

/** Downloads and compiles a curve or a scheme, and builds its tables. */
export async function openTuned(name: Raced) {
  const curve = (await download<unknown>(LOADERS[name])) as Tuned;
  await curve.ready();
  return curve;
}
