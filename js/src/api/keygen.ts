import { EMPTY } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { fillRandom, notRandom } from '../random.js';
import { releaseFrame, takeFrame } from '../wire/frame.js';
import * as wire from '../wire/protocol.js';
import type { Domain, Port } from './domain.js';
import { faultError } from './faults.js';
import { item } from './item.js';
import { command } from './methods.js';
import { writeHead } from './request.js';
import { plainSettings } from './settings.js';
import type { KeyPair } from './types.js';

/** Candidates in one draw. Where n is just above a power of two, half of them are out of range. */
const CANDIDATES = 4;

/** Draws before the generator is taken for broken, which chance brings about once in 2^128. */
const DRAWS = 32;

/** A key pair whose secret is the first valid candidate from the platform's CSPRNG. */
export function keygen(domain: Domain, port: Port, unwanted: unknown): KeyPair {
  // Elsewhere a seed makes the key repeatable, so to ignore one would lose its owner a key.
  if (typeof unwanted === 'string' || (typeof unwanted === 'object' && unwanted !== null)) {
    const message = 'keygen takes no seed and no options: getPublicKey derives a public key';
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }
  const call = { domain, port, method: command(wire.KEYGEN), settings: plainSettings(domain) };
  const length = domain.lengths.secretKey;
  const frame = takeFrame();
  try {
    for (let draw = 0; draw < DRAWS; draw++) {
      writeHead(frame, call);
      fillRandom(frame.blankField(CANDIDATES * length));
      for (let unused = 0; unused < 3; unused++) frame.field(EMPTY);
      frame.send(port.core.get());
      const { bytes } = frame;
      if (bytes[0] === wire.OK) {
        const secretKey = bytes.slice(2, 2 + length);
        return { secretKey, publicKey: bytes.slice(2 + length, frame.length) };
      }
      if (bytes[0] !== wire.SECRET_KEY) throw faultError(bytes[0], domain, call.settings, item());
      frame.clear();
    }
    throw notRandom();
  } finally {
    releaseFrame(frame);
  }
}
