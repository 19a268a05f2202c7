// The names of curves. This file imports no curve, so it bundles none.
import { NAMES } from './derived/names.js';
import { CurvecraftError } from './errors.js';
import { quote } from './options.js';
import { OTHER_CURVES } from './other-curves.js';

/** The name that a curve is exported under. */
export type CurveName = keyof typeof NAMES;

/** What is known of a curve beside its numbers. */
export interface Naming {
  /** Dotted, the one that is written first. */
  readonly oids: readonly string[];
  readonly aliases: readonly string[];
  readonly family: 'prime' | 'binary';
  /** The name of the scheme that it signs by. */
  readonly signing: string;
  readonly lowS?: boolean;
  readonly excludesMinusOne?: boolean;
}

/** What is known of a curve. */
export const namingOf = (curve: CurveName): Naming => NAMES[curve];

/** The export names of all curves, the prime ones first. */
export function listCurves(): CurveName[] {
  return Object.keys(NAMES) as CurveName[];
}

/** The export name behind any name of a curve, in any letter case, or behind a dotted OID. */
export function findCurveName(name: string): CurveName | undefined {
  const wanted = name.toLowerCase();
  return listCurves().find((curve) => {
    const { oids, aliases } = NAMES[curve];
    return [curve, ...oids, ...aliases].some((known) => known.toLowerCase() === wanted);
  });
}

/** What an error calls a curve that the package lacks: by its usual name too, if given an OID. */
export function describeCurve(name: string): string {
  if (!/^\d(\.\d{1,10}){2,20}$/.test(name)) return quote(name);
  for (const [arc, names] of Object.entries(OTHER_CURVES)) {
    const usual = name.startsWith(arc) && names.split(' ')[Number(name.slice(arc.length))];
    if (usual && usual !== '-') return `${usual} (the OID ${name})`;
  }
  return `the OID ${name}`;
}

/** The names and OIDs of the exports that do not both sign and agree on keys. */
const APART = {
  ed25519: /^(ed(wards)?25519|1\.3\.101\.112)$/i,
  x25519: /^((x|curve)25519|1\.3\.101\.110)$/i,
  ed448: /^(ed(wards)?448|1\.3\.101\.113)$/i,
  x448: /^((x|curve)448|1\.3\.101\.111)$/i,
  schnorr: /^(schnorr|bip-?340)$/i,
  ristretto255: /^ristretto(255)?$/i,
};

/** What is exported under a name that `getCurve` does not take. */
const findApart = (name: string): string | undefined =>
  Object.entries(APART).find(([, names]) => names.test(name))?.[0];

/** The same as {@link findCurveName}, or else it throws `UNKNOWN_CURVE`. */
export function expectCurveName(name: string): CurveName {
  const found = findCurveName(name);
  if (found) return found;
  const apart = findApart(name);
  const message = apart
    ? `${apart} does not both sign and agree on keys, so it is not found by name: import { ${apart} } from 'curvecraft'`
    : `${describeCurve(name)} names no known curve; there are ${listCurves().join(', ')}`;
  throw new CurvecraftError('UNKNOWN_CURVE', message);
}
