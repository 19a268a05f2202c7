// BIP 340's Schnorr signatures.
import type { Endpoint } from '../api/domain.js';
import { ask, askWithCandidates } from '../api/request.js';
import type { Schnorr } from '../api/scheme-types.js';
import { byteLength, isBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import type { Options } from '../options.js';
import { expectMessage } from './arguments.js';
import { nonceOption } from './nonce.js';
import { rawKeys } from './raw-keys.js';
import { signatureMembers } from './signatures.js';

export type Scheme = Schnorr;

function signSettings({ extraEntropy }: Options): { nonce: wire.Nonce } {
  if (isBytes(extraEntropy) && byteLength(extraEntropy) !== 32) {
    const message = `extraEntropy must have 32 bytes on schnorr, but has ${byteLength(extraEntropy)}`;
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }
  return { nonce: nonceOption({ extraEntropy }, true) };
}

/** The export `schnorr`. */
export function create(endpoint: Endpoint): Scheme {
  const domain = { ...endpoint, name: 'schnorr', orderBits: 256 } as const;
  const keys = rawKeys(domain, {
    length: 32,
    publicKey: wire.SCHNORR_PUBLIC_KEY,
    checkPublic: wire.SCHNORR_CHECK_PUBLIC,
    generate: () =>
      askWithCandidates(domain, wire.SCHNORR_GENERATE, (candidates) => ({ candidates })),
  });
  return Object.freeze({
    ...keys.members,
    lengths: Object.freeze({ secretKey: 32, publicKey: 32, signature: 64 }),
    ...signatureMembers(domain, {
      ...keys,
      sign: {
        operation: wire.SCHNORR_SIGN,
        options: ['extraEntropy'],
        settings: signSettings,
        message: expectMessage,
      },
      verify: {
        operation: wire.SCHNORR_VERIFY,
        options: [],
        settings: () => ({}),
        message: expectMessage,
      },
      derive(secretKey) {
        const publicHalf = ask(domain, wire.SCHNORR_PUBLIC_HALF, { secretKey });
        return { publicKey: publicHalf.slice(1), publicHalf };
      },
      prepare: (publicKey) => keys.prepareBy(wire.SCHNORR_PREPARE, publicKey),
    }),
  });
}
