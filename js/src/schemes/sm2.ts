// The twin of `core/src/scheme/sm2.rs`.
import { unsupported } from '../api/domain.js';
import { expectText } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { withFrame } from '../wire/frame.js';
import { copyOption } from './arguments.js';
import type { Signing } from './dsa.js';

/** The SM2 signature scheme. Its own setting is `id`. */
export const scheme: Signing = {
  sign: wire.SM2_SIGN,
  verify: wire.SM2_VERIFY,
  recovers: false,
  hash(domain, asked = wire.HASH_SM3) {
    if (asked === wire.HASH_SM3) return asked;
    throw unsupported(domain, `signs with sm3 only, not with ${wire.HASH_NAMES[asked]}`);
  },
  setting(domain, lowS, value, prehashed) {
    if (lowS) throw unsupported(domain, 'has no lowS: n − s is no SM2 signature');
    // The customary ID, `1234567812345678`.
    if (value === undefined) return new Uint8Array(16).map((_, i) => 0x31 + (i % 8));
    if (prehashed) {
      const message =
        'the option id does not go with prehashed, whose digest already covers the ID';
      throw new CurvecraftError('INVALID_ARGUMENT', message);
    }
    const id = expectText(value, 'id');
    if (typeof id !== 'string') return copyOption(id, 'id');
    return withFrame((frame) => {
      frame.field(id);
      return copyOption(frame.view().subarray(4), 'id');
    });
  },
};
