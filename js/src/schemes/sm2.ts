// The SM2 signature scheme.
import { type Sec1Domain, unsupported } from '../api/domain.js';
import type { DsaMembers } from '../api/types.js';
import { type Convention, type Format, SM2_SIGN, SM2_VERIFY } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, type Options } from '../options.js';
import { textOption } from './arguments.js';
import { converter } from './conversion.js';
import {
  conventionOptions,
  dsaKeys,
  expectMessageOrDigest,
  noRecovery,
  SIGN_OPTIONS,
  VERIFY_OPTIONS,
} from './dsa.js';
import { nonceOption } from './nonce.js';
import { signatureMembers } from './signatures.js';

/** The bytes of a party's ID, or of the customary one. */
export function expectId(value: unknown = '1234567812345678', name = 'id'): Uint8Array {
  return textOption(value, name);
}

/** The members of a curve that signs by SM2. */
export function signatures(domain: Sec1Domain): DsaMembers {
  const usualId = expectId();

  function refuse(format: Format, lowS: boolean): void {
    if (format === 'recovered') throw noRecovery(domain);
    if (lowS) throw unsupported(domain, 'has no lowS: n − s is no SM2 signature');
  }

  function settings(options: Options): { convention: Convention; id: Uint8Array } {
    const convention = conventionOptions(domain, options, 'sm3');
    const { hash, input, format } = convention;
    refuse(format, booleanOption(options, 'lowS'));
    if (hash !== 'sm3') throw unsupported(domain, `signs with sm3 only, not with ${hash}`);
    if (input === 'any-digest')
      throw unsupported(domain, "has no prehashed: 'any', which is ECDSA's");
    const { id } = options;
    if (id === undefined) return { convention, id: usualId };
    if (input === 'message') return { convention, id: expectId(id) };
    const message = 'the option id does not go with prehashed, whose digest already covers the ID';
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }

  const recover = (): never => {
    throw noRecovery(domain);
  };
  return {
    ...signatureMembers(domain, {
      ...dsaKeys(domain),
      sign: {
        operation: SM2_SIGN,
        options: SIGN_OPTIONS,
        settings(options) {
          const { convention, id } = settings(options);
          return { convention, id, nonce: nonceOption(options, !domain.isDeterministic) };
        },
        message: expectMessageOrDigest,
      },
      verify: {
        operation: SM2_VERIFY,
        options: VERIFY_OPTIONS,
        settings,
        message: expectMessageOrDigest,
      },
    }),
    convertSignature: converter(domain, refuse),
    addRecoveryId: recover,
    recoverPublicKey: recover,
    recoverEach: recover,
    recoverEachAsync: async () => recover(),
  };
}
