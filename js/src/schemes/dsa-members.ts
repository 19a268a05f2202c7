// The members that make, check and convert single signatures of ECDSA and SM2.
import { type Method, readBytes } from '../api/call.js';
import type { Domain } from '../api/domain.js';
import { run } from '../api/single.js';
import type { Operations } from '../api/types.js';
import { type Bytes, byteLength, expectBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectChoice, expectOptions } from '../options.js';
import {
  callers,
  commonSettings,
  expectFormat,
  expectMessageOrDigest,
  type Signing,
  VERIFY_OPTIONS,
} from './dsa.js';
import { toCompact } from './foreign-signatures.js';
import { compressedOption } from './keypair.js';
import { signAndVerify } from './signatures.js';

const CONVERT: Method<Bytes> = {
  operation: wire.DSA_CONVERT,
  check: (_, signature) => [expectBytes(signature, 'signature')],
  read: readBytes,
};

const RECOVER: Method<Bytes> = {
  operation: wire.ECDSA_RECOVER,
  check: (call, signature, message) => [
    expectBytes(signature, 'signature'),
    expectMessageOrDigest(call, message),
  ],
  read: readBytes,
  message: 'streamed',
};

type Members = 'sign' | 'verify' | 'convertSignature' | 'addRecoveryId' | 'recoverPublicKey';

/** Those members. */
export function signatureMembers(port: Domain, signing: Signing): Pick<Operations, Members> {
  const { sign, verify } = signAndVerify(...callers(port, signing));
  const form =
    (format: unknown) =>
    (signature: Uint8Array): string => {
      if (format === 'der') return "it is not minimal DER of two unsigned integers: try 'ber'";
      if (format === 'ber') return 'it is not a sequence of two integers';
      const wanted = port.lengths.signature + Number(format === 'recovered');
      if (byteLength(signature) !== wanted)
        return `as ${format} it must have ${wanted} bytes, but has ${byteLength(signature)}`;
      const isEthereum = [signature[0], signature[wanted - 1]].some((v) => v === 27 || v === 28);
      return `its first byte is no recovery id, such as 0 to 3${isEthereum ? ": for Ethereum's v, put v − 27 before r and s" : ''}`;
    };

  function convertSignature(
    signature: unknown,
    from: unknown,
    to: unknown,
    options?: unknown,
  ): Bytes {
    const isForeign = expectChoice(from, 'from', ['ber', 'parts', ...wire.FORMAT_NAMES]) < 2;
    const formats = [
      expectFormat(port, signing, isForeign ? 'compact' : from, 'from'),
      expectFormat(port, signing, to, 'to'),
    ];
    if (to === 'recovered') {
      const message =
        "no signature converts to recovered: use addRecoveryId, or sign with { format: 'recovered' }";
      throw new CurvecraftError('UNSUPPORTED', message);
    }
    const lowS = booleanOption(expectOptions(options, ['lowS']), 'lowS');
    // It throws if the scheme has no low s.
    signing.setting(port, lowS, undefined, false);
    const bytes = isForeign
      ? toCompact(signature, from === 'ber', port.lengths.secretKey)
      : signature;
    return run(
      { port, method: CONVERT, settings: [...formats, lowS], misshapen: form(from) },
      bytes,
    );
  }

  return {
    sign,
    verify,
    convertSignature,
    addRecoveryId(signature, message, publicKey, given) {
      const { format = 'compact', lowS, ...rest } = expectOptions(given, VERIFY_OPTIONS);
      expectFormat(port, signing, 'recovered', 'format');
      expectFormat(port, signing, format, 'format');
      const compact = convertSignature(signature, format, 'compact', { lowS });
      // A curve of the lab may have any cofactor, and so any id.
      for (let id = verify(compact, message, publicKey, rest) ? 0 : 256; id < 256; id++) {
        const recovered = Uint8Array.of(id, ...compact);
        if (verify(recovered, message, publicKey, { ...rest, format: 'recovered' }))
          return recovered;
      }
      throw new CurvecraftError(
        'INVALID_SIGNATURE',
        'signature does not verify for this message and key',
      );
    },
    recoverPublicKey(signature, message, given) {
      const options = expectOptions(given, ['hash', 'prehashed', 'compressed']);
      const settings = [
        ...commonSettings(port, signing, options, 'recovered'),
        compressedOption(port, options),
      ];
      return run(
        { port, method: RECOVER, settings, misshapen: form('recovered') },
        signature,
        message,
      );
    },
  };
}
