import { type Bytes, EMPTY } from './bytes.js';
import { CurvecraftError, hostError } from './errors.js';

/** The error for a CSPRNG that answers, but with bytes that chance would never give. */
export function notRandom(): CurvecraftError {
  const message = 'crypto.getRandomValues gives bytes that are not random';
  return new CurvecraftError('RANDOM_UNAVAILABLE', message);
}

/** The draws in one run of synchronous code after which bytes are drawn ahead, and how many. */
const BURST = 32;
const AHEAD = 4096;

let draws = 0;
/** Bytes drawn ahead, and the function that gave them. They are wiped when that run of code ends. */
let ahead: Uint8Array = EMPTY;
let source: unknown;

function endBurst(): void {
  ahead.fill(0);
  ahead = EMPTY;
  draws = 0;
}

/**
 * Fills `bytes` from the platform's CSPRNG. Throws `RANDOM_UNAVAILABLE`. A call to it costs a fifth of
 * a keygen, so a loop of them shares one.
 */
export function fillRandom(bytes: Uint8Array): void {
  try {
    const { crypto } = globalThis;
    if (draws++ === 0) Promise.resolve().then(endBurst);
    if (source !== crypto.getRandomValues || ahead.length < bytes.length) {
      ahead.fill(0);
      ahead = EMPTY;
      source = crypto.getRandomValues;
      const drawn = draws > BURST ? new Uint8Array(AHEAD) : (bytes as Bytes);
      crypto.getRandomValues(drawn);
      if (drawn === bytes) return;
      ahead = drawn;
    }
    const taken = ahead.subarray(0, bytes.length);
    bytes.set(taken);
    taken.fill(0);
    ahead = ahead.subarray(bytes.length);
  } catch (cause) {
    const message = 'this call needs crypto.getRandomValues, which is missing or failed';
    throw hostError('RANDOM_UNAVAILABLE', message, cause);
  }
}

/** Bytes from it, which are not the zeros that a generator that does nothing would leave. */
export function drawSeed(length = 32): Bytes {
  const seed = new Uint8Array(length);
  fillRandom(seed);
  if (seed.reduce((any, byte) => any | byte) === 0) throw notRandom();
  return seed;
}
