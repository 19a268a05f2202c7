// Where the nonce of a signature comes from.
import { EMPTY, expectBytes } from '../bytes.js';
import type { Nonce } from '../derived/protocol.js';
import type { Options } from '../options.js';
import { drawSeed } from '../random.js';
import { copyOption } from './arguments.js';

/**
 * The option by which the lab and the drop-ins sign with a nonce that their user chose, as bytes. If
 * that gives no signature, the error's reason is `unusable-nonce`.
 */
export const CHOSEN_NONCE: unique symbol = /* @__PURE__ */ Symbol.for('curvecraft.chosenNonce');

/** The calls that one draw from the CSPRNG serves. A draw for each would cost a tenth of a signature. */
const CALLS_PER_DRAW = 256;

let seed = EMPTY;
let calls = 0;

/** 16 unpredictable bytes that no other call has. */
function hedge(): Uint8Array {
  if (calls === 0) {
    seed.fill(0);
    seed = drawSeed();
  }
  const bytes = seed.slice(0, 16);
  bytes[0] ^= calls;
  calls = (calls + 1) % CALLS_PER_DRAW;
  return bytes;
}

/**
 * The nonce for the option `extraEntropy`, whose default is `hedges`. Read it after all other options,
 * so that no error leaves a copy behind.
 */
export function nonceOption(
  options: Options & { [CHOSEN_NONCE]?: Uint8Array },
  hedges: boolean,
): Nonce {
  const { extraEntropy = hedges, [CHOSEN_NONCE]: chosen } = options;
  if (chosen) return { source: 'chosen', bytes: copyOption(chosen, 'nonce') };
  if (extraEntropy === true) return { source: 'hedged', bytes: hedge() };
  if (extraEntropy === false) return { source: 'derived', bytes: EMPTY };
  const bytes = expectBytes(extraEntropy, 'extraEntropy', 'a boolean or a Uint8Array');
  return { source: 'derived', bytes: copyOption(bytes, 'extraEntropy') };
}
