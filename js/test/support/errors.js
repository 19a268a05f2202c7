// Assertions on the package's errors.
import { CurvecraftError } from 'curvecraft';
import { expect } from 'vitest';

function check(error, code, message, call) {
  expect(error, `${call}`).toBeInstanceOf(CurvecraftError);
  expect(error.code, `${call}: ${error.message}`).toBe(code);
  expect(error.message).toMatch(message);
  return error;
}

/** Asserts that `call` throws a CurvecraftError with this code and message, and returns it. */
export function expectError(call, code, message = /\w/) {
  try {
    call();
  } catch (error) {
    return check(error, code, message, call);
  }
  return expect.unreachable(`no ${code} from ${call}`);
}

/** The same for a call that must return a rejected promise, and must not throw. */
export const expectRejection = (call, code, message = /\w/) =>
  call().then(
    () => expect.unreachable(`no ${code} from ${call}`),
    (error) => check(error, code, message, call),
  );
