// elliptic's ECDSA signature.
import BN from 'bn.js';
import type { Curve } from 'curvecraft';
import { assert, type Data, encode, type Numeric, numberToBytes, toBytes } from './values.js';

/** DER, or r and s. */
export type SignatureInput = Data | { r: Numeric; s: Numeric; recoveryParam?: number | null };

/** The compact form of a signature, unless its r or s is out of range. Malformed DER throws. */
export function compactOf(
  curve: Curve,
  given: SignatureInput,
  encoding?: string,
): Uint8Array | undefined {
  const isApart = typeof given === 'object' && given !== null && 'r' in given && 's' in given;
  assert(!isApart || (given.r && given.s), 'Signature without r or s');
  if (isApart && [given.r, given.s].some((part) => BN.isBN(part) && part.isNeg())) return undefined;
  try {
    if (!isApart) return curve.convertSignature(toBytes(given as Data, encoding), 'der', 'compact');
    return curve.convertSignature(
      { r: numberToBytes(given.r), s: numberToBytes(given.s) },
      'parts',
      'compact',
    );
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    if (code !== 'INVALID_SIGNATURE') throw error;
    assert(message.includes('range'), 'Signature without r or s');
    return undefined;
  }
}

export class Signature {
  r: BN;
  s: BN;
  recoveryParam: number;
  readonly #curve: Curve;

  /** From the `recovered` format. */
  constructor(curve: Curve, recovered: Uint8Array) {
    const middle = 1 + curve.lengths.secretKey;
    this.r = new BN(recovered.subarray(1, middle));
    this.s = new BN(recovered.subarray(middle));
    this.recoveryParam = recovered[0];
    this.#curve = curve;
  }

  toDER(encoding?: string): string | number[] {
    const parts = { r: numberToBytes(this.r), s: numberToBytes(this.s) };
    return encode(this.#curve.convertSignature(parts, 'parts', 'der'), encoding);
  }
}
