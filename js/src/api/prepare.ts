import { CurvecraftError } from '../errors.js';
import { expectOptions } from '../options.js';
import { releaseFrame, takeFrame } from '../wire/frame.js';
import * as wire from '../wire/protocol.js';
import type { Domain, Port } from './domain.js';
import { item } from './item.js';
import { CONVERT_KEY, VERIFY } from './methods.js';
import { readResult, run, writeHead, writeItem } from './request.js';
import { plainSettings, signatureSettings, VERIFY_OPTIONS } from './settings.js';
import type { PreparedKey } from './types.js';

/** The validated key, uncompressed, and its table. */
function build(domain: Domain, port: Port, publicKey: unknown): [Uint8Array, Uint8Array] {
  const call = { domain, port, method: CONVERT_KEY, settings: plainSettings(domain) };
  const checked = item(undefined, run(call, publicKey));
  const frame = takeFrame();
  try {
    writeHead(frame, call, wire.PREPARE);
    writeItem(frame, checked);
    frame.send(port.core.get());
    readResult(call, frame.bytes, 0, checked);
    return [checked.publicKey, frame.bytes.slice(2, frame.length)];
  } finally {
    releaseFrame(frame);
  }
}

/** Validates a public key, and builds the table that verifying then uses. */
export function prepare(domain: Domain, port: Port, publicKey: unknown): PreparedKey {
  let built: [Uint8Array, Uint8Array] | undefined = build(domain, port, publicKey);
  // Compilers that translate `using` for engines without the symbol agree on this one.
  const dispose: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');
  return {
    verify(signature, message, options) {
      if (!built) throw new CurvecraftError('INVALID_ARGUMENT', 'the prepared key was disposed');
      const [key, table] = built;
      const settings = signatureSettings(
        domain,
        wire.VERIFY,
        expectOptions(options, VERIFY_OPTIONS),
      );
      return run({ domain, port, method: VERIFY, settings, table }, signature, message, key);
    },
    [dispose]() {
      built = undefined;
    },
  };
}
