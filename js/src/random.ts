import type { Bytes } from './bytes.js';
import { CurvecraftError, hostError } from './errors.js';

/** The error for a CSPRNG that answers, but with bytes that chance would never give. */
export function notRandom(): CurvecraftError {
  const message = 'crypto.getRandomValues gives bytes that are not random';
  return new CurvecraftError('RANDOM_UNAVAILABLE', message);
}

/** Fills `bytes` from the platform's CSPRNG. Throws `RANDOM_UNAVAILABLE`. */
export function fillRandom(bytes: Uint8Array): void {
  try {
    globalThis.crypto.getRandomValues(bytes as Uint8Array<ArrayBuffer>);
  } catch (cause) {
    const message = 'this call needs crypto.getRandomValues, which is missing or failed';
    throw hostError('RANDOM_UNAVAILABLE', message, cause);
  }
}

/** 32 bytes from it, which are not the zeros that a generator that does nothing would leave. */
export function drawSeed(): Bytes {
  const seed = new Uint8Array(32);
  fillRandom(seed);
  if (seed.reduce((any, byte) => any | byte) === 0) throw notRandom();
  return seed;
}
