// What can be timed, a row for each operation. To add one, add its call to `Library` and a row here.
import type { Fixed, Input } from './inputs.js';
import type { Able, Keys, Library, Subject } from './library.js';
import type { Soon } from './stopwatch.js';

/** A library, and the curve of ours that judges its outputs. */
export interface Entrant {
  readonly library: Able;
  readonly subject: Able<Subject>;
}

/** An operation on one input. */
export interface Row {
  /** The calls that a library must have. */
  readonly needs: readonly (keyof Library)[];
  /** A further call that ours must have, and that a peer goes without. */
  readonly ours?: keyof Library;
  readonly fixed?: Fixed;
  /** Prepares an input off the clock, and returns the call to time. */
  bind(input: Input, entrant: Entrant): Soon<() => unknown>;
  check(output: unknown, input: Input, entrant: Entrant): Soon<boolean>;
  /** For an `Each` call, which is `ours`: its item. */
  item?(input: Input): unknown;
}

/** Whether two arrays of any kind hold the same bytes. */
const isSame = (a: unknown, b: unknown): boolean =>
  Array.from(a as Uint8Array).join() === Array.from(b as Uint8Array).join();

const imported = (library: Library, keys: Keys, use: 'sign' | 'ecdh') =>
  library.importKeys?.(keys, use) ?? keys;

const exported = (library: Library, keys: unknown) =>
  library.exportKeys?.(keys as Keys) ?? (keys as Keys);

/** Goes on from a value, and makes a promise only if the value is one. */
function after<T>(value: Soon<T>, next: (value: T) => unknown): unknown {
  return value instanceof Promise ? value.then(next) : next(value);
}

function isShared(output: unknown, own: Keys, peer: Keys, { library, subject }: Entrant): boolean {
  const expected = subject.ecdh(peer.secretKey, own.publicKey);
  return isSame(library.exportSecret?.(output) ?? output, expected);
}

const keygen: Row = {
  needs: ['keygen'],
  bind: (_, { library }) => (library.rawKeygen ?? library.keygen).bind(library),
  async check(output, _, { library, subject }) {
    const { secretKey, publicKey } = await exported(library, output);
    return isSame(publicKey, subject.getPublicKey(secretKey));
  },
};

const sign: Row = {
  needs: ['sign'],
  async bind({ message, own }, { library }) {
    const { secretKey } = await imported(library, own(), 'sign');
    return () => library.sign(message, secretKey);
  },
  check: (output, { message, own }, { library, subject }) =>
    subject.verify(library.exportSignature?.(output) ?? output, message, own().publicKey),
};

const verify: Row = {
  needs: ['verify'],
  async bind({ message, own, signature }, { library }) {
    const { publicKey } = await imported(library, own(), 'sign');
    const theirs = library.importSignature?.(signature()) ?? signature();
    return () => library.verify(theirs, message, publicKey);
  },
  check: (output) => output === true,
};

const ecdh: Row = {
  needs: ['ecdh'],
  async bind({ own, peer }, { library }) {
    const { secretKey } = await imported(library, own(), 'ecdh');
    const { publicKey } = await imported(library, peer(), 'ecdh');
    return () => library.ecdh(secretKey, publicKey);
  },
  check: (output, { own, peer }, entrant) => isShared(output, own(), peer(), entrant),
};

/** A server's share: a new key pair, ECDH with it, and a signature. */
const handshake: Row = {
  needs: ['keygen', 'ecdh', 'sign'],
  async bind(input, entrant) {
    const { library } = entrant;
    const { publicKey } = await imported(library, input.peer(), 'ecdh');
    const signing = await sign.bind(input, entrant);
    return () =>
      after(library.keygen(), (keys) =>
        after(library.ecdh(keys.secretKey, publicKey), (shared) =>
          after(signing(), (signature) => [keys, shared, signature]),
        ),
      );
  },
  async check(output, input, entrant) {
    const [keys, shared, signature] = output as unknown[];
    const own = await exported(entrant.library, keys);
    return isShared(shared, own, input.peer(), entrant) && sign.check(signature, input, entrant);
  },
};

/** Each entrant's one prepared key. */
const prepared = /* @__PURE__ */ new WeakMap<Entrant, ReturnType<Able['prepare']>>();

const verifyPrepared: Row = {
  ...verify,
  ours: 'prepare',
  fixed: 'own',
  bind(input, entrant) {
    if (!entrant.library.prepare) return verify.bind(input, entrant);
    const key = prepared.get(entrant) ?? entrant.library.prepare(input.own().publicKey);
    prepared.set(entrant, key);
    const signature = input.signature();
    return () => key.verify(signature, input.message);
  },
};

const encrypt: Row = {
  needs: ['encrypt'],
  async bind({ message, own }, { library }) {
    const { publicKey } = await imported(library, own(), 'ecdh');
    return () => library.encrypt(message, publicKey);
  },
  check: (output, { message, own }, { subject }) =>
    isSame(subject.decrypt(output as Uint8Array, own().secretKey), message),
};

const decrypt: Row = {
  needs: ['decrypt'],
  async bind({ message, own }, { library, subject }) {
    const { secretKey } = await imported(library, own(), 'ecdh');
    const ciphertext = subject.encrypt(message, own().publicKey);
    return () => library.decrypt(ciphertext, secretKey);
  },
  check: (output, { message }) => isSame(output, message),
};

/** One side of SM2's key exchange. Its lasting keys serve as its ephemeral ones, which costs the same. */
const sideOf = (role: 'initiator' | 'responder', { secretKey }: Keys, { publicKey }: Keys) => ({
  role,
  secretKey,
  ephemeralSecretKey: secretKey,
  peerPublicKey: publicKey,
  peerEphemeralPublicKey: publicKey,
  length: 16,
});

const keyExchange: Row = {
  needs: ['keyExchange'],
  bind({ own, peer }, { library }) {
    const side = sideOf('initiator', own(), peer());
    return () => library.keyExchange(side).key;
  },
  check: (output, { own, peer }, { subject }) =>
    isSame(output, subject.keyExchange(sideOf('responder', peer(), own())).key),
};

const hashToCurve: Row = {
  needs: ['hashToCurve'],
  bind:
    ({ message }, { library }) =>
    () =>
      library.hashToCurve(message),
  check: (output, { point }) => isSame(output, point()),
};

/** A call that multiplies a point by a scalar, from bytes to bytes. */
const product = (call: 'multiply' | 'blindEvaluate'): Row => ({
  needs: [call],
  bind(input, { library }) {
    const [point, scalar] = [input.point(), input.scalar()];
    return () => library[call](point, scalar);
  },
  check: (output, { point, scalar }, { subject }) =>
    isSame(output, subject.multiply(point(), scalar())),
});

/** Every operation. */
export const ROWS = {
  keygen,
  sign,
  verify,
  ecdh,
  handshake,
  verifyPrepared,
  signEach: { ...sign, ours: 'signEach', item: (x) => [x.message, x.own().secretKey] },
  verifyEach: {
    ...verify,
    ours: 'verifyEach',
    item: (x) => [x.signature(), x.message, x.own().publicKey],
  },
  ecdhEach: { ...ecdh, ours: 'ecdhEach', item: (x) => [x.own().secretKey, x.peer().publicKey] },
  encrypt,
  decrypt,
  keyExchange,
  hashToCurve,
  multiply: product('multiply'),
  blindEvaluate: {
    ...product('blindEvaluate'),
    ours: 'blindEvaluateEach',
    fixed: 'own',
    item: (x) => [x.point(), x.scalar()],
  },
} satisfies Record<string, Row>;

/** The name of an operation. */
export type Operation = keyof typeof ROWS;

/** All those names. */
export const OPERATIONS = /* @__PURE__ */ Object.keys(ROWS) as readonly Operation[];
