// Makes one call on a drop-in and on its original, and expects the same of both.
import { expect } from 'vitest';
import { toHex } from '../support/bytes.js';

/** A result with its bytes and bn.js numbers spelt out, whatever their class. */
export function plain(value) {
  if (value instanceof ArrayBuffer) return toHex(new Uint8Array(value));
  if (value instanceof Uint8Array) return toHex(value);
  if (value?.words) return `BN ${value.toString(16)}`;
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, plain(member)]));
}

/** What `call` gives, or what `describe` makes of its error. */
export function outcome(call, describe) {
  const refusal = (error) => ({ refused: describe(error) });
  try {
    const result = call();
    return result instanceof Promise ? result.then(plain, refusal) : plain(result);
  } catch (error) {
    return refusal(error);
  }
}

/** Returns the outcome that the two agree on. */
export function expectSame([ours, theirs], call, describe, label = `${call}`) {
  const expected = outcome(() => call(theirs), describe);
  expect(
    outcome(() => call(ours), describe),
    label,
  ).toEqual(expected);
  return expected;
}

export const pick = (random, choices) => choices[random.index(choices.length)];
