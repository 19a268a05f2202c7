// ECDSA, and the recovery of keys from its signatures.
import type { Call } from '../api/call.js';
import type { Sec1Domain } from '../api/domain.js';
import { batches, single } from '../api/forms.js';
import type { DsaMembers } from '../api/types.js';
import { type Bytes, expectBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectOptions, type Options } from '../options.js';
import { converter, signatureForm } from './conversion.js';
import {
  conventionOptions,
  dsaKeys,
  expectFormat,
  expectMessageOrDigest,
  SIGN_OPTIONS,
  VERIFY_OPTIONS,
} from './dsa.js';
import { compressedOption } from './keypair.js';
import { nonceOption } from './nonce.js';
import { signatureMembers } from './signatures.js';

/** The default hash for an order of this length. */
export const usualHash = (bits: number): wire.Hash =>
  bits <= 283 ? 'sha256' : bits <= 409 ? 'sha384' : 'sha512';

function conventionOf(domain: Sec1Domain, options: Options): wire.Convention {
  const convention = conventionOptions(domain, options, usualHash(domain.orderBits));
  if (options.id === undefined) return convention;
  const message = `the option id is for sm2 only, not for ${domain.name}`;
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}

/** `recoverPublicKey` and its batches, in which a bad signature is `null`. */
function recovery(domain: Sec1Domain) {
  const call: Call<{ convention: wire.Convention; compressed: boolean }, wire.RecoverItem, Bytes> =
    {
      domain,
      operation: wire.ECDSA_RECOVER,
      parameters: ['signature', 'message'],
      options: ['hash', 'prehashed', 'compressed'],
      settings: (options) => ({
        convention: conventionOf(domain, {
          hash: options.hash,
          prehashed: options.prehashed,
          format: 'recovered',
        }),
        compressed: compressedOption(domain, options),
      }),
      item: (settings, signature, message) => ({
        signature: expectBytes(signature, 'signature'),
        message: expectMessageOrDigest(settings, message),
      }),
      malformed: ({ signature }) => signatureForm(domain, 'recovered', signature),
    };
  const recover = single(call);
  return {
    recoverPublicKey: (signature: unknown, message: unknown, options?: unknown) =>
      recover(options, signature, message),
    ...batches<'recover', Bytes | null>('recover', {
      ...call,
      tolerates: ['INVALID_SIGNATURE'],
      fallback: null,
    }),
  };
}

/** The members of a curve that signs by ECDSA. */
export function signatures(domain: Sec1Domain): DsaMembers {
  const members = signatureMembers(domain, {
    ...dsaKeys(domain),
    sign: {
      operation: wire.ECDSA_SIGN,
      options: SIGN_OPTIONS,
      settings: (options) => ({
        convention: conventionOf(domain, options),
        lowS: booleanOption(options, 'lowS', domain.lowS),
        nonce: nonceOption(options, !domain.isDeterministic),
      }),
      message: expectMessageOrDigest,
    },
    verify: {
      operation: wire.ECDSA_VERIFY,
      options: VERIFY_OPTIONS,
      settings: (options) => ({
        convention: conventionOf(domain, options),
        lowS: booleanOption(options, 'lowS'),
      }),
      message: expectMessageOrDigest,
    },
  });
  const convertSignature = converter(domain);
  return {
    ...members,
    ...recovery(domain),
    convertSignature,
    addRecoveryId(signature, message, publicKey, given) {
      const { format = 'compact', lowS, ...rest } = expectOptions(given, VERIFY_OPTIONS);
      expectFormat(domain, 'recovered', 'format');
      expectFormat(domain, format, 'format');
      const compact = convertSignature(signature, format, 'compact', { lowS });
      const { verify } = members;
      // A curve of the lab may have any cofactor, and so any id.
      for (let id = verify(compact, message, publicKey, rest) ? 0 : 256; id < 256; id++) {
        const recovered = Uint8Array.of(id, ...compact);
        if (verify(recovered, message, publicKey, { ...rest, format: 'recovered' }))
          return recovered;
      }
      const cause = 'signature does not verify for this message and key';
      throw new CurvecraftError('INVALID_SIGNATURE', cause, { reason: 'mismatch' });
    },
  };
}
