// SM2 encryption.
import type { Sec1Domain } from '../api/domain.js';
import { ask, askWithCandidates } from '../api/request.js';
import type { Sm2Encryption } from '../api/scheme-types.js';
import { byteLength, expectBytes, expectText } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { expectChoice, expectOptions } from '../options.js';
import { encodeUtf8 } from '../vendor/utf8.js';
import { expectSecretKey, pointForm } from './keypair.js';

const LONGEST_MESSAGE = 16 << 20;
/** The most that a ciphertext is longer, which it is in DER. */
const OVERHEAD = 116;

function expectWithin(length: number, name: string, limit: number): void {
  if (length <= limit) return;
  const message = `${name} may have at most ${limit} bytes, but has ${length} or more`;
  throw new CurvecraftError('LIMIT_EXCEEDED', message);
}

function layoutOption(options: unknown): wire.Layout {
  const { format = 'c1c3c2' } = expectOptions(options, ['format']);
  return wire.LAYOUT_NAMES[expectChoice(format, 'format', wire.LAYOUT_NAMES)];
}

/** `encrypt` and `decrypt`. */
export function members(domain: Sec1Domain): Sm2Encryption {
  return {
    encrypt(value, key, options) {
      const layout = layoutOption(options);
      const given = expectText(value, 'message');
      const publicKey = expectBytes(key, 'publicKey');
      const isText = typeof given === 'string';
      if (isText) expectWithin(given.length, 'message', LONGEST_MESSAGE);
      const message = isText ? encodeUtf8(given) : given;
      try {
        const length = byteLength(message);
        if (length === 0)
          throw new CurvecraftError('INVALID_ARGUMENT', 'message must not be empty');
        expectWithin(length, 'message', LONGEST_MESSAGE);
        return askWithCandidates(
          domain,
          wire.SM2_ENCRYPTION_ENCRYPT,
          (candidates) => ({ layout, publicKey, message, candidates }),
          { malformed: () => pointForm(domain)(publicKey) },
        );
      } finally {
        if (isText) message.fill(0);
      }
    },
    decrypt(value, key, options) {
      const layout = layoutOption(options);
      const ciphertext = expectBytes(value, 'ciphertext');
      expectWithin(byteLength(ciphertext), 'ciphertext', LONGEST_MESSAGE + OVERHEAD);
      const secretKey = expectSecretKey(domain, key);
      return ask(domain, wire.SM2_ENCRYPTION_DECRYPT, { layout, secretKey, ciphertext });
    },
  };
}
