// elliptic's ECDSA signature.
import BN from 'bn.js';
import type { Curve, CurvecraftError } from 'curvecraft';
import { p521 } from 'curvecraft/p521';
import { assert, type Data, encode, type Numeric, numberToBytes, toBytes } from './values.js';

interface Parts {
  r: Numeric;
  s: Numeric;
  recoveryParam?: number | null;
}

/** DER, or r and s. */
export type SignatureInput = Data | Parts;

function isApart(given: SignatureInput): given is Parts {
  const hasParts = typeof given === 'object' && given !== null && 'r' in given && 's' in given;
  assert(!hasParts || (given.r && given.s), 'Signature without r or s');
  return hasParts;
}

const bytesOf = ({ r, s }: Parts) => ({ r: numberToBytes(r), s: numberToBytes(s) });

/** The compact form of a signature, unless its r or s is out of range. Malformed DER throws. */
export function compactOf(
  curve: Curve,
  given: SignatureInput,
  encoding?: string,
): Uint8Array | undefined {
  try {
    if (!isApart(given)) return curve.convertSignature(toBytes(given, encoding), 'der', 'compact');
    if ([given.r, given.s].some((part) => BN.isBN(part) && part.isNeg())) return undefined;
    return curve.convertSignature(bytesOf(given), 'parts', 'compact');
  } catch (error) {
    const { code, reason } = error as CurvecraftError;
    if (code !== 'INVALID_SIGNATURE') throw error;
    assert(reason === 'out-of-range', 'Signature without r or s');
    return undefined;
  }
}

/** The two halves of a compact signature. */
export const halvesOf = (compact: Uint8Array): Parts => ({
  r: compact.subarray(0, compact.length / 2),
  s: compact.subarray(compact.length / 2),
});

export class Signature {
  r: BN;
  s: BN;
  recoveryParam: number | null;
  readonly #curve: Curve;

  /** `curve` reads and writes its DER. P-521 has room for the signatures of every other. */
  constructor(given: SignatureInput, encoding?: string, curve: Curve = p521) {
    let parts = given;
    if (!isApart(parts)) {
      const compact = compactOf(curve, parts, encoding);
      assert(compact, 'r or s is out of range');
      parts = halvesOf(compact);
    }
    const number = (part: Numeric): BN => (BN.isBN(part) ? part : new BN(numberToBytes(part)));
    [this.r, this.s] = [number(parts.r), number(parts.s)];
    this.recoveryParam = parts.recoveryParam ?? null;
    this.#curve = given instanceof Signature ? given.#curve : curve;
  }

  toDER(encoding?: string): string | number[] {
    return encode(this.#curve.convertSignature(bytesOf(this), 'parts', 'der'), encoding);
  }
}
