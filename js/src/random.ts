import { CurvecraftError } from './errors.js';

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
    throw new CurvecraftError('RANDOM_UNAVAILABLE', message, { cause });
  }
}

/** The same for a seed of 32 zeros, which a generator that does nothing would leave as it is. */
export function fillSeed(seed: Uint8Array): void {
  fillRandom(seed);
  if (seed.reduce((any, byte) => any | byte) === 0) throw notRandom();
}
