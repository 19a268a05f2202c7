// What a race is made of.
import type { Raced } from '../catalogue.js';
import type { Spread } from '../protocol.js';

/** The number of inputs, and so of items in an `Each` call. */
export const BATCH = 64;

/** The operations that are raced, by their names in `npm run bench`. */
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

/** One operation on one curve, in operations a second. A library that lacks the curve is absent. */
export interface Heat {
  curve: Raced;
  operation: Operation;
  rounds: number;
  /** How many rounds it has when it is over. */
  planned: number;
  rates: Partial<Record<Runner, Spread>>;
}

/** The key of a heat in a map. */
export const heatKey = (curve: string, operation: string) => `${curve} ${operation}`;
