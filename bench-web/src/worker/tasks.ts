// Each operation as a task, for any library.
import type { KeyPair } from 'curvecraft';
import { type Calls, type Input, sameBytes } from './inputs.js';
import type { Task } from './timing.js';
import type { Tuned } from './tuned.js';

type Soon<T> = T | Promise<T>;

/** What every library can do. A handshake is a server's share: keygen, ECDH and a signature. */
export type SingleOperation = 'keygen' | 'sign' | 'verify' | 'ecdh' | 'handshake';

/** A library's calls on the inputs, over its own type of key pair. */
export interface Library<Keys = unknown> {
  keygen(): Soon<Keys>;
  sign(input: Input): Soon<Uint8Array | ArrayBuffer>;
  verify(input: Input): Soon<boolean>;
  /** With the input's peer, and with the input's own keys unless `keys` are given. */
  ecdh(input: Input, keys?: Keys): Soon<Uint8Array | ArrayBuffer>;
  /** A key pair as bytes, for checking. */
  exportKeys(keys: Keys): Soon<KeyPair>;
}

/** A curve of this package, tuned or from the lab, as a library. */
export const libraryOf = (curve: Calls): Library<KeyPair> => ({
  keygen: () => curve.keygen(),
  sign: (x) => curve.sign(x.message, x.secretKey),
  verify: (x) => curve.verify(x.signature, x.message, x.publicKey),
  ecdh: (x, keys = x) => curve.ecdh(keys.secretKey, x.peer.publicKey),
  exportKeys: (keys) => keys,
});

/** Goes on from a value, and makes a promise only if the value is one. */
function after<T, U>(value: Soon<T>, next: (value: T) => Soon<U>): Soon<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

const bytes = (output: Uint8Array | ArrayBuffer) =>
  output instanceof Uint8Array ? output : new Uint8Array(output);

/** A task that cycles through the inputs. */
function cycle<Output>(
  name: string,
  inputs: Input[],
  run: (input: Input) => Soon<Output>,
  check: (output: Output, input: Input) => Soon<boolean>,
): Task<Output> {
  return {
    name,
    operations: 1,
    run: (i) => run(inputs[i % inputs.length]),
    check: (output, i) => check(output, inputs[i % inputs.length]),
  };
}

/** One call of a library, with `reference` as the judge of its outputs. */
export function singleTask(
  name: string,
  operation: SingleOperation,
  library: Library,
  reference: Calls,
  inputs: Input[],
): Task {
  const { keygen, sign, verify, ecdh, exportKeys } = library;
  // Most nonces are random, so a signature that differs may still be right.
  const isSigned = (signature: Uint8Array | ArrayBuffer, x: Input) =>
    sameBytes(bytes(signature), x.signature) ||
    reference.verify(bytes(signature), x.message, x.publicKey);

  switch (operation) {
    case 'keygen':
      return cycle(name, inputs, keygen, async (keys) => {
        const { secretKey, publicKey } = await exportKeys(keys);
        return sameBytes(publicKey, reference.getPublicKey(secretKey));
      });
    case 'sign':
      return cycle(name, inputs, sign, isSigned);
    case 'verify':
      return cycle(name, inputs, verify, (verified) => verified === true);
    case 'ecdh':
      return cycle(name, inputs, ecdh, (shared, x) => sameBytes(bytes(shared), x.shared));
    case 'handshake': {
      const shake = (x: Input) =>
        after(keygen(), (keys) =>
          after(ecdh(x, keys), (shared) =>
            after(sign(x), (signature) => ({ keys, shared, signature })),
          ),
        );
      return cycle(name, inputs, shake, async ({ keys, shared, signature }, x) => {
        const theirs = reference.ecdh(x.peer.secretKey, (await exportKeys(keys)).publicKey);
        return sameBytes(bytes(shared), theirs) && isSigned(signature, x);
      });
    }
  }
}

/** SM2's encryption of each input's message, or its decryption. */
export function cipherTask(
  name: string,
  operation: 'encrypt' | 'decrypt',
  sm2: Tuned,
  inputs: Input[],
): Task {
  const encrypt = (x: Input) => sm2.encrypt(x.message, x.publicKey);
  const isMessage = (plain: Uint8Array, x: Input) => sameBytes(plain, x.message);
  if (operation === 'encrypt') {
    return cycle(name, inputs, encrypt, (sealed, x) =>
      isMessage(sm2.decrypt(sealed, x.secretKey), x),
    );
  }
  const sealed = inputs.map(encrypt);
  return cycle(name, inputs, (x) => sm2.decrypt(sealed[inputs.indexOf(x)], x.secretKey), isMessage);
}

/** All the inputs of a single task in one call of `runAll`. */
export function batchTask(single: Task, size: number, runAll: () => Soon<unknown[]>): Task {
  const check = async (outputs: unknown[]) => {
    const verdicts = await Promise.all(outputs.map((output, i) => single.check(output, i)));
    return verdicts.length === size && verdicts.every(Boolean);
  };
  return { name: single.name, operations: size, run: runAll, check };
}

/** The `Each` call that does an operation on all the inputs. */
export function eachCall(curve: Tuned, operation: SingleOperation, inputs: Input[]) {
  if (operation === 'sign') {
    const items = inputs.map((x) => [x.message, x.secretKey] as const);
    return () => curve.signEach(items);
  }
  if (operation === 'verify') {
    const items = inputs.map((x) => [x.signature, x.message, x.publicKey] as const);
    return () => curve.verifyEach(items);
  }
  const items = inputs.map((x) => [x.secretKey, x.peer.publicKey] as const);
  return () => curve.ecdhEach(items);
}
