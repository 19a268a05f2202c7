// The twin of `core/src/scheme/sm2_encryption.rs`.
import { type Call, type Method, readBytes } from '../api/call.js';
import type { Domain, Faults } from '../api/domain.js';
import type { Sm2, Sm2Encryption } from '../api/scheme-types.js';
import { run, runOnCandidates } from '../api/single.js';
import { type Bytes, byteLength, expectBytes, expectText } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { expectChoice, expectOptions } from '../options.js';
import { withFrame } from '../wire/frame.js';
import { expectSecretKey, pointForm } from './keypair.js';

export type Extended = Sm2;

const LONGEST_MESSAGE = 16 << 20;
/** The most that a ciphertext is longer, which it is in DER. */
const OVERHEAD = 116;

function expectWithin(length: number, name: string, limit: number): void {
  if (length <= limit) return;
  const message = `${name} may have at most ${limit} bytes, but has ${length} or more`;
  throw new CurvecraftError('LIMIT_EXCEEDED', message);
}

/** The length of a string in UTF-8. */
function utf8Length(text: string): number {
  return withFrame((frame) => {
    frame.field(text);
    return frame.length - 4;
  });
}

const ENCRYPT: Method<Bytes, Domain> = {
  operation: wire.SM2_ENCRYPTION_ENCRYPT,
  check(_, value, publicKey) {
    const message = expectText(value, 'message');
    const isText = typeof message === 'string';
    const length = isText ? message.length : byteLength(message);
    if (length === 0) throw new CurvecraftError('INVALID_ARGUMENT', 'message must not be empty');
    expectWithin(length, 'message', LONGEST_MESSAGE);
    if (isText) expectWithin(utf8Length(message), 'message', LONGEST_MESSAGE);
    return [expectBytes(publicKey, 'publicKey'), message];
  },
  read: readBytes,
  message: 'whole',
};

const DECRYPT: Method<Bytes, Domain> = {
  operation: wire.SM2_ENCRYPTION_DECRYPT,
  check({ port }, value, secretKey) {
    const ciphertext = expectBytes(value, 'ciphertext');
    expectWithin(byteLength(ciphertext), 'ciphertext', LONGEST_MESSAGE + OVERHEAD);
    return [expectSecretKey(port, secretKey), ciphertext];
  },
  read: readBytes,
  message: 'whole',
};

/** `encrypt` and `decrypt`. */
export function members(domain: Domain): Sm2Encryption {
  const faults: Faults = {
    [wire.FAULT_CIPHERTEXT_FORM]: [
      'DECRYPTION_FAILED',
      'ciphertext is cut short, is in another format, or has no C1 that is a point',
    ],
    [wire.FAULT_CIPHERTEXT_TAG]: [
      'DECRYPTION_FAILED',
      'ciphertext was changed, has its parts in another order, or is for another key',
    ],
  };
  const port = { ...domain, faults };
  const call = (method: Method<Bytes, Domain>, options: unknown): Call<Bytes, Domain> => {
    const { format = 'c1c3c2' } = expectOptions(options, ['format']);
    const settings = [expectChoice(format, 'format', wire.LAYOUT_NAMES)];
    return { port, method, settings, misshapen: pointForm(port) };
  };
  return {
    encrypt: (message, publicKey, options) =>
      runOnCandidates(call(ENCRYPT, options), message, publicKey),
    decrypt: (ciphertext, secretKey, options) => run(call(DECRYPT, options), ciphertext, secretKey),
  };
}
