// What an addon must answer rightly before it is trusted, on a platform where no test has run it.
// The cases cover each kind of field, and SHA-256, SHA-512 and SHAKE256.
import { EMPTY } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { drawSeed } from '../random.js';
import { type Frame, withFrame } from '../wire/frame.js';
import { Reader } from '../wire/reader.js';
import type { Core } from './core.js';

const ecdsa = (frame: Frame): void =>
  wire.ECDSA_SIGN.write(frame, {
    convention: { hash: 'sha256', input: 'message', format: 'compact' },
    lowS: false,
    nonce: { source: 'derived', bytes: EMPTY },
  });
const eddsa = (frame: Frame): void =>
  wire.EDDSA_SIGN.write(frame, { flavour: { variant: 'pure', context: EMPTY } });

/** A curve, its way to sign, its key's length, and how the signature of "known" by a key of ones ends. */
const CASES = [
  [wire.ROW_P256, ecdsa, 32, 0xf0c0964a04aadb97fb03a87944673e26n],
  [wire.ROW_K283, ecdsa, 36, 0x9541412910992644fdef4702b326ec2cn],
  [wire.ROW_CURVE25519, eddsa, 32, 0xec722474140f06b668c18b3393b59f01n],
  [wire.ROW_CURVE448, eddsa, 57, 0x2c750e91d03664f7117f7543a42b0900n],
] as const;

/** The result of the operation that `write` writes, or else its failure's reason. */
function ask(core: Core, row: number, write: (frame: Frame) => void): Uint8Array | string {
  return withFrame((frame) => {
    frame.byte(row);
    wire.writePosition(frame, { first: 0, isLast: true, state: EMPTY });
    write(frame);
    frame.length = core.call(frame.buffer, frame.length) as number;
    const answer = new Reader(frame.buffer);
    const outcome = wire.readOutcome(answer);
    answer.enterRecord();
    return outcome === 'done' ? answer.rest() : wire.readFailure(answer).reason;
  });
}

/** Whether the service of curves signs rightly on each of these curves that it was built with. */
export function givesKnownAnswers(core: Core): boolean {
  return CASES.every(([row, sign, length, ending]) => {
    ask(core, row, (frame) => wire.SETUP_SEED.write(frame, { seed: drawSeed() }));
    const secretKey = new Uint8Array(length).fill(1);
    const answer = ask(core, row, (frame) => {
      sign(frame);
      wire.writeSignItem(frame, { secretKey, publicHalf: EMPTY, message: 'known' });
    });
    if (typeof answer === 'string') return answer === 'not-built';
    return answer.slice(-16).reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n) === ending;
  });
}
