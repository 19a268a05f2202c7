// The inputs of a benchmark. They are the same in every run and for every contestant.
import type { Able, Keys, Subject } from './library.js';
import { seeded } from './random.js';

/** The arguments of one call of any operation. All but the message are made when first asked for. */
export interface Input {
  /** 32 bytes. */
  readonly message: Uint8Array;
  own(): Keys;
  peer(): Keys;
  /** Of the message, by the own key. */
  signature(): Uint8Array;
  /** What the message hashes to. */
  point(): Uint8Array;
  /** A scalar of the group, which is fixed if the own keys are. */
  scalar(): Uint8Array;
}

/** A party whose keys are the same in all the inputs. */
export type Fixed = 'own' | 'peer';

function lazy<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

function draw(length: number, seed: number): Uint8Array {
  const random = seeded(seed);
  return Uint8Array.from({ length }, () => 256 * random());
}

function keysFrom(subject: Subject, seed: number): Keys {
  const secretKey = draw(subject.lengths.secretKey, seed);
  while (secretKey[0] > 0 && !subject.isValidSecretKey(secretKey)) secretKey[0] >>= 1;
  return { secretKey, publicKey: subject.getPublicKey(secretKey) };
}

/** `count` inputs on a curve. */
export function makeInputs(subject: Subject, count: number, fixed?: Fixed): Input[] {
  return Array.from({ length: count }, (_, i) => {
    const keys = (party: Fixed, seed: number) =>
      lazy(() => keysFrom(subject, party === fixed ? seed : seed + 3 * i));
    const [own, peer, message] = [keys('own', 1), keys('peer', 2), draw(32, 3 * i)];
    const signature = lazy(() => (subject as Able).sign(message, own().secretKey) as Uint8Array);
    const point = lazy(() => (subject as Able).hashToCurve(message));
    const scalar = lazy(() =>
      (subject as Able).hashToScalar(draw(32, fixed === 'own' ? 0 : 3 * i)),
    );
    return { message, own, peer, signature, point, scalar };
  });
}
