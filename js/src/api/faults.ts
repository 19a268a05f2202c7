// The error for each `Fault` of the core.
import * as wire from '../derived/protocol.js';
import { CurvecraftError, type ErrorCode } from '../errors.js';
import type { Call, Item } from './call.js';
import type { Definition, Port } from './domain.js';

/** The code of a fault's error, and its reason, unless the call words that. */
function meaning(fault: number, { faults }: Pick<Port, 'faults'>): [ErrorCode, string?] {
  switch (fault) {
    case wire.FAULT_SECRET_KEY:
      return ['INVALID_SECRET_KEY'];
    case wire.FAULT_SCALAR:
      return ['INVALID_SECRET_KEY', 'it is out of the range 0 to n − 1'];
    case wire.FAULT_ZERO_SCALAR:
      return ['INVALID_SECRET_KEY', 'zero has no inverse'];
    case wire.FAULT_POINT_FORM:
      return ['INVALID_PUBLIC_KEY'];
    case wire.FAULT_POINT_HYBRID:
      return ['INVALID_PUBLIC_KEY', 'its hybrid prefix is at odds with its y'];
    case wire.FAULT_POINT_UNREDUCED:
      return ['INVALID_PUBLIC_KEY', 'a coordinate is not reduced, so it is outside the field'];
    case wire.FAULT_POINT_OFF_CURVE:
      return ['INVALID_PUBLIC_KEY', 'the point is not on the curve'];
    case wire.FAULT_POINT_OUTSIDE_SUBGROUP:
      return ['INVALID_PUBLIC_KEY', 'the point is outside the prime-order subgroup'];
    case wire.FAULT_MISMATCH:
      return ['INVALID_SIGNATURE', 'no public key can be recovered from it'];
    case wire.FAULT_SIGNATURE_FORM:
    case wire.FAULT_SIGNATURE_RECOVERY:
      return ['INVALID_SIGNATURE'];
    case wire.FAULT_SIGNATURE_RANGE:
      return ['INVALID_SIGNATURE', 'r or s is out of the range 1 to n − 1'];
    case wire.FAULT_NO_SIGNATURE:
      return ['LIMIT_EXCEEDED', 'no nonce gives such a signature'];
    case wire.FAULT_NO_SHARED_SECRET:
      return ['UNSUPPORTED', 'there is no cofactor ECDH, since n divides h,'];
    default:
      return (
        faults?.[fault] ?? [
          'BACKEND_UNAVAILABLE',
          `a core from another build may have given fault ${fault}`,
        ]
      );
  }
}

/** The code of the error for a fault. */
export const faultCode = (fault: number, port: Pick<Port, 'faults'>): ErrorCode =>
  meaning(fault, port)[0];

const SUBJECTS: Partial<Record<ErrorCode, string>> = {
  INVALID_PUBLIC_KEY: 'publicKey',
  INVALID_SIGNATURE: 'signature',
};

/** The error for the fault of `item`. `subject` is the argument to blame, if not the usual one. */
export function faultError(
  fault: number,
  {
    port,
    misshapen,
  }: { port: Omit<Definition, 'params'> & Pick<Port, 'faults'> } & Pick<Call<unknown>, 'misshapen'>,
  item?: Item,
  subject?: string,
): CurvecraftError {
  const [code, reason] = meaning(fault, port);
  const blamed = subject ?? SUBJECTS[code];
  const highest = port.excludesMinusOne ? 2 : 1;
  const message = blamed
    ? `${blamed} is not valid on ${port.name}: ${reason ?? misshapen?.(item?.[0] as Uint8Array)}`
    : `${reason ?? `secretKey is out of the range 1 to n − ${highest}`} on ${port.name}`;
  return new CurvecraftError(code, message);
}

/** The same error, but naming the item that caused it, if the call is a batch. */
export function atIndex(call: Call<unknown>, error: unknown, index: number): unknown {
  return call.parameters && error instanceof CurvecraftError && error.code.startsWith('INVALID')
    ? new CurvecraftError(error.code, `item at index ${index}: ${error.message}`)
    : error;
}
