// The inputs of a benchmark, with the answers that every contestant must give.
import type { Curve, KeyPair } from 'curvecraft';

/** The calls that tuned curves and the lab's share. */
export type Calls = Pick<
  Curve,
  'keygen' | 'getPublicKey' | 'convertPublicKey' | 'sign' | 'verify' | 'ecdh'
>;

/** One party's keys and signed message, another party's keys, and their shared secret. */
export interface Input extends KeyPair {
  message: Uint8Array<ArrayBuffer>;
  signature: Uint8Array<ArrayBuffer>;
  peer: KeyPair;
  shared: Uint8Array;
}

/** What all the inputs of a benchmark have in common. */
export interface Constants {
  own?: KeyPair;
  peer?: KeyPair;
  /** Leaves the signatures empty. */
  unsigned?: boolean;
  /** Leaves the shared secrets empty. */
  unshared?: boolean;
}

/** Whether two byte strings are the same. It is not for secrets that matter. */
export const sameBytes = (a: Uint8Array, b: Uint8Array) =>
  a.length === b.length && a.every((byte, i) => byte === b[i]);

/** Random inputs. Each shared secret is computed from the other party's side. */
export function makeInputs(curve: Calls, count: number, constants: Constants = {}): Input[] {
  return Array.from({ length: count }, () => {
    const { own = curve.keygen(), peer = curve.keygen(), unsigned, unshared } = constants;
    const message = crypto.getRandomValues(new Uint8Array(32));
    const signature = unsigned ? new Uint8Array() : curve.sign(message, own.secretKey);
    if (!unsigned && !curve.verify(signature, message, own.publicKey)) {
      throw new Error('a signature of the reference does not verify');
    }
    const shared = unshared ? new Uint8Array() : curve.ecdh(peer.secretKey, own.publicKey);
    return { ...own, message, signature, peer, shared };
  });
}
