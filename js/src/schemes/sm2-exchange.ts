// SM2 key exchange.
import type { Sec1Domain } from '../api/domain.js';
import { errorOf } from '../api/failure.js';
import { attempt } from '../api/request.js';
import type { Sm2KeyExchange } from '../api/scheme-types.js';
import { expectBytes, wrongType } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { expectChoice, expectOptions } from '../options.js';
import { expectSecret } from './arguments.js';
import { pointForm } from './keypair.js';
import { expectId } from './sm2.js';

/** The keys, each at the index by which the core blames it. */
const KEYS = ['secretKey', 'ephemeralSecretKey', 'peerPublicKey', 'peerEphemeralPublicKey'];

function expectLength(length: unknown): number {
  if (typeof length !== 'number') throw wrongType('length', 'a number of bytes', length);
  if (!Number.isInteger(length) || length < 1) {
    const message = `length must be a whole number of bytes, at least 1, but is ${length}`;
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }
  // A request has four bytes for it, and the core has a lower limit.
  return Math.min(length, 2 ** 31 - 1);
}

/** `keyExchange`. */
export function members(domain: Sec1Domain): Sm2KeyExchange {
  return {
    keyExchange(given) {
      const options = expectOptions(given ?? null, ['role', ...KEYS, 'id', 'peerId', 'length']);
      const keys = KEYS.map((name, i) =>
        i < 2
          ? expectSecret(options[name], name, domain.name, domain.lengths.secretKey)
          : expectBytes(options[name], name),
      );
      const settings = {
        role: wire.ROLE_NAMES[expectChoice(options.role, 'role', wire.ROLE_NAMES)],
        length: expectLength(options.length),
        own: { id: expectId(options.id), key: keys[0], ephemeralKey: keys[1] },
        peer: { id: expectId(options.peerId, 'peerId'), key: keys[2], ephemeralKey: keys[3] },
      };
      return attempt(domain, wire.SM2_EXCHANGE_EXCHANGE, settings, ({ index, ...failure }) => {
        const blame =
          index === undefined
            ? { argument: '' }
            : { argument: KEYS[index], malformed: () => pointForm(domain)(keys[index]) };
        throw errorOf({ ...failure, index: undefined }, domain, blame);
      });
    },
  };
}
