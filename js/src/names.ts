/**
 * The OID of each curve, then its other names and OIDs, in the order of the core's list. This file
 * imports no curve, so it bundles none.
 */
const NAMES = {
  secp160r1: ['1.3.132.0.8', 'ansip160r1'],
  p192: ['1.2.840.10045.3.1.1', 'P-192', 'secp192r1', 'prime192v1'],
  p224: ['1.3.132.0.33', 'P-224', 'secp224r1', 'ansip224r1'],
  p256: ['1.2.840.10045.3.1.7', 'P-256', 'secp256r1', 'prime256v1'],
  p384: ['1.3.132.0.34', 'P-384', 'secp384r1', 'ansip384r1'],
  p521: ['1.3.132.0.35', 'P-521', 'secp521r1', 'ansip521r1'],
  secp256k1: ['1.3.132.0.10', 'ansip256k1'],
  sm2: ['1.2.156.10197.1.301', 'sm2p256v1'],
  brainpoolP256r1: ['1.3.36.3.3.2.8.1.1.7'],
  brainpoolP384r1: ['1.3.36.3.3.2.8.1.1.11'],
  brainpoolP512r1: ['1.3.36.3.3.2.8.1.1.13'],
  k163: [
    '1.3.132.0.1',
    'K-163',
    'sect163k1',
    'ansit163k1',
    'wtls3',
    'wap-wsg-idm-ecid-wtls3',
    '2.23.43.1.4.3',
  ],
  b163: ['1.3.132.0.15', 'B-163', 'sect163r2', 'ansit163r2'],
  k233: [
    '1.3.132.0.26',
    'K-233',
    'sect233k1',
    'ansit233k1',
    'wap-wsg-idm-ecid-wtls10',
    '2.23.43.1.4.10',
  ],
  b233: [
    '1.3.132.0.27',
    'B-233',
    'sect233r1',
    'ansit233r1',
    'wap-wsg-idm-ecid-wtls11',
    '2.23.43.1.4.11',
  ],
  sect239k1: ['1.3.132.0.3', 'ansit239k1'],
  k283: ['1.3.132.0.16', 'K-283', 'sect283k1', 'ansit283k1'],
  b283: ['1.3.132.0.17', 'B-283', 'sect283r1', 'ansit283r1'],
  k409: ['1.3.132.0.36', 'K-409', 'sect409k1', 'ansit409k1'],
  b409: ['1.3.132.0.37', 'B-409', 'sect409r1', 'ansit409r1'],
  k571: ['1.3.132.0.38', 'K-571', 'sect571k1', 'ansit571k1'],
  b571: ['1.3.132.0.39', 'B-571', 'sect571r1', 'ansit571r1'],
  wtls5: ['2.23.43.1.4.5', 'wap-wsg-idm-ecid-wtls5', 'c2pnb163v1', '1.2.840.10045.3.0.1'],
} as const;

/** The name that a curve is exported under. */
export type CurveName = keyof typeof NAMES;

/** The export names of all curves, the prime ones first. */
export function listCurves(): CurveName[] {
  return Object.keys(NAMES) as CurveName[];
}

/** The export name behind any name of a curve, in any letter case, or behind a dotted OID. */
export function findCurveName(name: string): CurveName | undefined {
  const wanted = name.toLowerCase();
  return listCurves().find((curve) =>
    [curve, ...NAMES[curve]].some((known) => known.toLowerCase() === wanted),
  );
}

/** The dotted OID that key files give a curve. */
export function oidOf(curve: CurveName): string {
  return NAMES[curve][0];
}
