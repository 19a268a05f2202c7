// The error for a failure that the core reports.
import type { Failure } from '../derived/protocol.js';
import { CurvecraftError, type ErrorCode } from '../errors.js';
import type { Domain } from './domain.js';

/** What the caller knows of a failure that the core does not. */
export interface Blame {
  /** The argument at fault, if it is not the usual one. */
  readonly argument?: string | undefined;
  /** Says what form that argument must have, and what is wrong with it. */
  readonly malformed?: (() => string) | undefined;
  /** Its place in the caller's list. */
  readonly index?: number | undefined;
}

const ARGUMENTS: Partial<Record<ErrorCode, string>> = {
  INVALID_PUBLIC_KEY: 'publicKey',
  INVALID_SIGNATURE: 'signature',
};

/** Words the core's cause for a user: with the curve's name, and the argument at fault. */
export function errorOf(
  { code, reason, message: cause, index: place }: Failure,
  { name, excludesMinusOne }: Partial<Domain>,
  { argument = ARGUMENTS[code], malformed, index = place }: Blame = {},
): CurvecraftError {
  let message = name ? `${cause} on ${name}` : cause;
  if (name && argument && code.startsWith('INVALID')) {
    message = `${argument} is not valid on ${name}: ${(reason === 'malformed' && malformed?.()) || cause}`;
  } else if (name && code === 'INVALID_SECRET_KEY' && reason === 'out-of-range') {
    message = `secretKey is out of the range 1 to n − ${excludesMinusOne ? 2 : 1} on ${name}`;
  }
  return new CurvecraftError(code, message, { reason, index });
}

/** The same error, but naming the item of a batch that caused it. */
export function atIndex(error: unknown, index: number): unknown {
  if (!(error instanceof CurvecraftError && error.code.startsWith('INVALID'))) return error;
  const { code, reason, message } = error;
  return new CurvecraftError(code, `item at index ${index}: ${message}`, { reason, index });
}
