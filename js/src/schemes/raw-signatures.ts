// What Ed25519 and Schnorr share: signatures of 64 bytes, on messages that signing reads twice.
import { type Method, readBytes } from '../api/call.js';
import type { Faults } from '../api/domain.js';
import { batches } from '../api/each.js';
import { sendable } from '../api/request.js';
import type { RawSigning } from '../api/scheme-types.js';
import { run } from '../api/single.js';
import { type Bytes, copyBytes, expectBytes } from '../bytes.js';
import { FAULT_MESSAGE_CHANGED } from '../derived/protocol.js';
import { expectMessage } from './arguments.js';
import { prepared } from './prepare.js';
import { KEY_LENGTH, keyForm, type RawPort } from './raw-keys.js';
import { type Rules, signAndVerify, signer, verifier } from './signatures.js';

/** The fault of reading twice. */
export const SIGNING_FAULTS: Faults = {
  [FAULT_MESSAGE_CHANGED]: ['INVALID_ARGUMENT', 'the message changed while it was being signed'],
};

/** The members that sign and verify. */
export function signingMembers<S, V>(
  port: RawPort,
  operations: Record<'sign' | 'verify', Omit<Rules, 'message'>> & { prepare: number },
): RawSigning<S, V> {
  const signs = signer(port, { ...operations.sign, message: expectMessage }, port.secret);
  const verifies = verifier(port, { ...operations.verify, message: expectMessage }, keyForm);
  const method: Method<Bytes> = {
    operation: operations.prepare,
    check: (_, key) => [key as Uint8Array],
    read: readBytes,
  };
  return {
    lengths: Object.freeze({ secretKey: KEY_LENGTH, publicKey: KEY_LENGTH, signature: 64 }),
    ...signAndVerify(signs, verifies),
    prepare(publicKey) {
      const given = expectBytes(publicKey, 'publicKey');
      const key = copyBytes(sendable(given));
      const misshapen = (): string => keyForm(given);
      return prepared(verifies, key, run({ port, method, settings: [], misshapen }, key));
    },
    ...batches('sign', signs),
    ...batches('verify', verifies),
  };
}
