// What the page calls each curve, coordinate system and multiplier.
import type { CurveName } from 'curvecraft';
import type { Coordinates, Counts, MethodPair, Multiplier } from 'curvecraft/lab';
import { LABELS } from './derived/labels.js';

/** The text shown for each of some values, in the order shown. */
export type Labels<T extends string> = Readonly<Record<T, string>>;

/** The keys of a record, with their type. */
export const keysOf = <T extends string>(record: Readonly<Record<T, unknown>>) =>
  Object.keys(record) as T[];

/** The labels of one family's tuned curves, from the package's own table. */
const family = (wanted: string) =>
  Object.fromEntries(
    keysOf(LABELS).flatMap((name) =>
      LABELS[name].family === wanted ? [[name, LABELS[name].label]] : [],
    ),
  ) as Labels<CurveName>;

const PRIME = family('prime');
const BINARY = family('binary');

/** The curves with a tuned path. */
export const TUNED: Labels<CurveName> = { ...PRIME, ...BINARY };

/** The schemes that are exports of their own. */
export const SCHEMES = {
  ed25519: 'Ed25519',
  x25519: 'X25519',
  ed448: 'Ed448',
  x448: 'X448',
  schnorr: 'Schnorr (BIP 340)',
};

/** The groups that have no keys, and so only race. */
const KEYLESS = { ristretto255: 'ristretto255' };

/** Everything with a tuned path. */
export const RACED = { ...TUNED, ...SCHEMES, ...KEYLESS };

/** A key of {@link SCHEMES}. */
export type Scheme = keyof typeof SCHEMES;
/** A key of {@link RACED}. */
export type Raced = keyof typeof RACED;

/** Whether this is one of those schemes. */
export const isScheme = (name: string): name is Scheme => Object.hasOwn(SCHEMES, name);

/** Whether a curve or a scheme has a tuned path. */
export const isRaced = (name: string): name is Raced => Object.hasOwn(RACED, name);

const OPRF_GROUPS = ['p256', 'p384', 'p521', 'ristretto255'];
const HASHED_TO = [...OPRF_GROUPS, 'secp256k1', 'ed25519', 'ed448'];

/** The operations of the race that only a few have, and which those are. */
const RARE: Record<string, string[] | undefined> = {
  encrypt: ['sm2'],
  decrypt: ['sm2'],
  keyExchange: ['sm2'],
  hashToCurve: HASHED_TO,
  multiply: HASHED_TO,
  blindEvaluate: OPRF_GROUPS,
};

/** Whether a curve or a scheme has an operation of the race. */
export function offers(name: string, operation: string): boolean {
  if (operation in RARE || name in KEYLESS) return RARE[operation]?.includes(name) ?? false;
  const agreesOnly = name === 'x25519' || name === 'x448' || name in EDWARDS || name === 'ed103';
  if (!(isScheme(name) || agreesOnly) || operation === 'keygen') return true;
  return operation !== 'handshake' && operation.startsWith('ecdh') === agreesOnly;
}

/** The lab's own curves. */
export const EDWARDS = { curve1174: 'Curve1174', e222: 'E-222', edwards448: 'Edwards448' };

/** Curves small enough to draw. */
export const SMALL = {
  f17: 'y² = x³ + 2x + 2 mod 17',
  f97: 'y² = x³ − 3x + 6 mod 97',
  gf128: 'y² + xy = x³ + x² + 1 over GF(2⁷)',
  ed103: 'x² + y² = 1 + 3x²y² mod 103',
};

/** Every curve of the page. */
export const CURVES = { ...TUNED, ...EDWARDS, ...SMALL };

/** A curve small enough to draw. */
export type SmallCurve = keyof typeof SMALL;
/** Any curve of the page. */
export type CurveId = keyof typeof CURVES;

/** What the lab runs. */
export type LabId = CurveId | Exclude<Scheme, 'schnorr'>;

/** Whether a curve has a tuned path, with SEC 1's keys. */
export const isTuned = (curve: string): curve is CurveName => Object.hasOwn(TUNED, curve);

/** Whether `curvecraft/keys` reads a curve's keys. */
export const readsKeyFiles = (curve: string): curve is Raced =>
  isRaced(curve) && curve !== 'schnorr';

/** What a key box takes on such a curve, and on any other. */
export const KEY_FORMS = { files: 'hex, base64, PEM, JWK or OpenSSH', bare: 'hex or base64' };

/** The tuned curves under their headings. */
export const TUNED_GROUPS = { 'Prime fields': PRIME, 'Binary fields': BINARY };
/** Those, and the schemes. */
export const RACED_GROUPS = { ...TUNED_GROUPS, 'Other schemes': { ...SCHEMES, ...KEYLESS } };
/** The full-size curves under their headings. */
export const LAB_GROUPS = { ...TUNED_GROUPS, 'Edwards curves': EDWARDS };

/** The coordinate systems of all families. */
export const COORDINATES: Labels<Coordinates> = {
  affine: 'Affine',
  projective: 'Projective',
  homogeneous: 'Homogeneous',
  jacobian: 'Jacobian',
  chudnovsky: 'Chudnovsky',
  'modified-jacobian': 'Modified Jacobian',
  mixed: 'Mixed',
  xyzz: 'XYZZ',
  complete: 'Complete',
  'co-z': 'Co-Z',
  'lopez-dahab': 'López-Dahab',
  lambda: 'Lambda',
  extended: 'Extended',
  inverted: 'Inverted',
  montgomery: 'Montgomery',
};

/** The methods of scalar multiplication. */
export const MULTIPLIERS: Labels<Multiplier> = {
  'double-add': 'Double-and-add',
  naf: 'NAF',
  wnaf: 'wNAF',
  booth: 'Booth',
  ladder: 'Ladder',
  tnaf: 'τ-NAF',
  glv: 'GLV',
  'triple-double-add': 'Triple-double-add',
  ternary: 'Ternary',
  'balanced-ternary': 'Balanced ternary',
  'stored-binary': 'Stored binary',
  'stored-ternary': 'Stored ternary',
  'booth-table': 'Booth table',
  'split-wnaf': 'Split wNAF',
  comb: 'Comb',
};

/** Why the lab lacks a pair whose system the curve has. */
export function whyNot({ coordinates, multiplier }: MethodPair): string {
  if (coordinates === 'co-z' || coordinates === 'montgomery')
    return `${COORDINATES[coordinates]} takes the ladder alone`;
  return multiplier === 'glv' ? 'GLV needs secp256k1' : 'τ-NAF needs a Koblitz curve';
}

/** What the lab counts. */
export const COUNTS: Labels<keyof Counts> = {
  mul: 'Products (M)',
  sqr: 'Squarings (S)',
  inv: 'Inversions (I)',
  lookupTables: 'Lookup tables',
  double: 'Doublings',
  add: 'Additions',
  triple: 'Triplings',
  frobenius: 'Frobenius maps',
};

/** The formats of a signature. */
export const FORMATS = { compact: 'Compact (r, s)', der: 'DER' };

/** The hashes of a signature. */
export const HASHES = {
  sha1: 'SHA-1',
  sha224: 'SHA-224',
  sha256: 'SHA-256',
  sha384: 'SHA-384',
  sha512: 'SHA-512',
  sm3: 'SM3',
};

/** A key of {@link HASHES}. */
export type Hash = keyof typeof HASHES;
