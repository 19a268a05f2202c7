// The error for each `Flaw` of `core/src/lab/define.rs`.
import { FLAW_MEMBERS } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';

/** The error for a curve beyond the lab's limit. */
export function tooLarge(): CurvecraftError {
  const message = 'the curve is too large: its field may have at most 576 bits';
  return new CurvecraftError('LIMIT_EXCEEDED', message);
}

/** The error for the flaw with this number. `right` is the number that it names, or 0. */
export function flawError(flaw: number, right: number): CurvecraftError {
  const name = FLAW_MEMBERS[flaw];
  if (name === 'tooLarge') return tooLarge();
  const large = 'in a field of 2^20 elements or more';
  const reasons = {
    fieldTooSmall:
      'the field is too small: p must be at least 5, and the degree of poly at least 2',
    compositeModulus: 'the modulus p is composite',
    reducible: 'the polynomial poly is reducible',
    unreduced:
      'a coefficient or a coordinate of the generator is not reduced, so it is outside the field',
    singular: 'the curve is singular',
    squareD: 'd is a square, so the addition law would have exceptions',
    nonSquareA: 'a is no square, so the addition law would have exceptions',
    offCurve: 'the generator is not on the curve',
    incomplete: `gx, gy, n and h must all be given ${large}`,
    orderTwo: `the order n is 2, and must be an odd prime ${large}`,
    compositeOrder: `the order n is composite, and must be prime ${large}`,
    wrongOrder: `the order is wrong: the generator ${right ? `has order ${right}` : 'does not have order n'}`,
    noSuchOrder: `the order or the cofactor is wrong: the curve has ${right} points, and none of that order`,
    wrongCofactor: `the cofactor is wrong: the curve does not have n·h points${right ? `, for h is ${right}` : ''}`,
  };
  return new CurvecraftError('INVALID_ARGUMENT', `no valid curve: ${reasons[name]}`);
}
