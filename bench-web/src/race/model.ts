// What a race is made of.
import type { Standings } from 'curvecraft/bench';
import type { Raced } from '../catalogue.js';

/** The number of inputs, and so of items in an `Each` call. */
export const BATCH = 64;

/** The operations that are raced, by their names in `curvecraft/bench`. */
export const OPERATIONS = {
  keygen: 'Keygen',
  sign: 'Sign',
  verify: 'Verify',
  ecdh: 'ECDH',
  handshake: 'Handshake',
  verifyPrepared: 'Prepared verify',
  signEach: 'signEach',
  verifyEach: 'verifyEach',
  ecdhEach: 'ecdhEach',
  encrypt: 'SM2 encrypt',
  decrypt: 'SM2 decrypt',
  keyExchange: 'SM2 key exchange',
  hashToCurve: 'Hash to curve',
  multiply: 'Group product',
  blindEvaluate: 'OPRF evaluation',
};

/** The peers that run only when chosen, as each is a large download with two of the curves. */
export const EXTRAS = { libsodium: 'libsodium', 'tiny-secp256k1': 'tiny-secp256k1' };

/** The libraries that can run in the page. */
export const RUNNERS = {
  curvecraft: 'curvecraft',
  noble: '@noble/curves',
  webcrypto: 'WebCrypto',
  ...EXTRAS,
};

/** Those whose figures come from a loaded report. */
export const GUESTS = { addon: 'Node addon', openssl: 'node:crypto' };

/** A key of {@link OPERATIONS}. */
export type Operation = keyof typeof OPERATIONS;
/** A key of {@link RUNNERS}. */
export type Runner = keyof typeof RUNNERS;
/** A key of {@link EXTRAS}. */
export type Extra = keyof typeof EXTRAS;
/** A key of {@link GUESTS}. */
export type Guest = keyof typeof GUESTS;

/** The libraries of a race with these extra peers. */
export const runnersWith = (peers: Extra[]): Runner[] => [
  'curvecraft',
  'noble',
  'webcrypto',
  ...peers,
];

/** What to race. */
export interface RaceOrder {
  curves: Raced[];
  operations: Operation[];
  peers: Extra[];
  /** The fewest that each library runs. */
  rounds: number;
}

/** One operation on one curve. A lane is named by its runner. */
export interface Heat extends Standings {
  curve: Raced;
  operation: Operation;
  /** Those that were asked to run. One that has no lane lacks the curve or the operation. */
  entered: Runner[];
}

/** Operations a second in the median round, the slowest and the fastest. */
export interface Spread {
  median: number;
  low: number;
  high: number;
}

/** The key of a heat in a map. */
export const heatKey = (curve: string, operation: string) => `${curve} ${operation}`;
