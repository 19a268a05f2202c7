// The twin of `core/src/scheme/schnorr.rs`.
import type { Settings } from '../api/call.js';
import type { Schnorr } from '../api/scheme-types.js';
import { runOnCandidates } from '../api/single.js';
import type { LazyCore } from '../backend/core.js';
import { byteLength, isBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import type { Options } from '../options.js';
import { entropySettings } from './arguments.js';
import { generator } from './keypair.js';
import { KEY_LENGTH, rawMembers, rawPort } from './raw-keys.js';
import { SIGNING_FAULTS, signingMembers } from './raw-signatures.js';

export type Scheme = Schnorr;

function auxSettings({ extraEntropy }: Options): Settings {
  if (isBytes(extraEntropy) && byteLength(extraEntropy) !== 32) {
    const message = `extraEntropy must have 32 bytes on schnorr, but has ${byteLength(extraEntropy)}`;
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }
  return entropySettings(extraEntropy);
}

/** The export `schnorr`. */
export function create(header: Uint8Array, core: LazyCore): Scheme {
  const port = rawPort('schnorr', header, core, SIGNING_FAULTS);
  const method = generator(wire.SCHNORR_GENERATE, KEY_LENGTH);
  return Object.freeze({
    ...rawMembers(
      port,
      { publicKey: wire.SCHNORR_PUBLIC_KEY, checkPublic: wire.SCHNORR_CHECK_PUBLIC },
      () => runOnCandidates({ port, method, settings: [] }),
    ),
    ...signingMembers(port, {
      prepare: wire.SCHNORR_PREPARE,
      sign: { operation: wire.SCHNORR_SIGN, options: ['extraEntropy'], settings: auxSettings },
      verify: { operation: wire.SCHNORR_VERIFY, options: [], settings: () => [] },
    }),
  });
}
