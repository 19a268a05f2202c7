// Each tuned curve is a download of its own.
import type { Curve, CurveName } from 'curvecraft';
import { LOADERS } from '../derived/curves.js';

/** Downloads and compiles a curve, and builds its tables. */
export async function openTuned(name: CurveName): Promise<Curve> {
  const curve = await LOADERS[name]();
  await curve.ready();
  return curve;
}
