// What an addon must answer rightly before it is trusted, on a platform where no test has run it.
// The cases cover each kind of field, and SHA-256 and SHA-512.
import * as wire from '../derived/protocol.js';
import { drawSeed } from '../random.js';
import { RECORD_HEAD, withFrame } from '../wire/frame.js';
import type { Core } from './core.js';

/** SHA-256, not prehashed, compact, any s, and no extra entropy. */
const ECDSA = [wire.HASH_SHA256, 0, wire.FORMAT_COMPACT, 0, 0, ''];

/** A curve, its way to sign, its key's length, and how the signature of "known" by a key of ones ends. */
const CASES = [
  [wire.ROW_P256, wire.ECDSA_SIGN, ECDSA, 32, 0xf0c0964a04aadb97fb03a87944673e26n],
  [wire.ROW_K283, wire.ECDSA_SIGN, ECDSA, 36, 0x9541412910992644fdef4702b326ec2cn],
  [wire.ROW_CURVE25519, wire.ED25519_SIGN, [], 32, 0xec722474140f06b668c18b3393b59f01n],
] as const;

/** The answer to a request, whose numbers go as a byte each and the rest as fields. */
function ask(
  core: Core,
  curve: number,
  operation: number,
  values: (number | string | Uint8Array)[],
): Uint8Array {
  return withFrame((frame) => {
    for (const value of [curve, operation >> 8, operation, 0, 0, 0, 0, 1, '', ...values]) {
      if (typeof value === 'number') frame.byte(value);
      else frame.field(value);
    }
    frame.send(core);
    return frame.view().slice();
  });
}

/** Whether the service of curves signs rightly on each of these curves that it was built with. */
export function givesKnownAnswers(core: Core): boolean {
  return CASES.every(([curve, sign, settings, length, ending]) => {
    ask(core, curve, wire.SETUP_SEED, [drawSeed()]);
    const answer = ask(core, curve, sign, [...settings, new Uint8Array(length).fill(1), 'known']);
    if (answer[0] === wire.OUTCOME_FAILED) return answer[RECORD_HEAD] === wire.FAULT_CLOSED;
    return answer.slice(-16).reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n) === ending;
  });
}
