// Every call of the public API that takes or makes a secret.
import { throws } from 'node:assert';
import { ROWS } from '../../../scripts/build/parts.js';
import { demand } from '../refusal.js';
import { Tracker } from './tracker.js';

/** Members that handle no secret. One that is neither here nor in a check below fails the proof. */
const PUBLIC =
  `verify verifyEach prepare recoverPublicKey recoverEach addRecoveryId isValidPublicKey isPoint
  convertPublicKey convertSignature toX25519PublicKey sumVartime backend ready`.split(/\s+/);

/** Enough that a prime curve's sums stay affine. */
const LONG_BATCH = 80;
/** Enough that a message goes in pieces. */
const LONG_MESSAGE = 300_000;

/**
 * Checks one use of a member, if the object has it and there is a use.
 * @typedef {(member: string, secrets: import('./tracker.js').Secret[], use?: (member: Function) => unknown) => void} Check
 */
/**
 * @typedef {object} Inputs
 * @property {(length: number) => Uint8Array} random
 * @property {boolean} isSec1
 * @property {() => Uint8Array} key A new secret key, or scalar.
 */

/** @type {(check: Check, scheme: any, inputs: Inputs) => void} */
function schemeCalls(check, scheme, { random, key, isSec1 }) {
  const [d, entropy, plaintext, message] = [key(), random(32), random(45), random(32)];
  const [own, peer] = [d, key()].map((secret) => scheme.getPublicKey(secret));

  check('keygen', [], (keygen) => Array.from({ length: 4 }, () => keygen()));
  check('isValidSecretKey', [d], (isValid) => isValid(d));
  check('getPublicKey', [d], (get) => get(d));
  check('toX25519SecretKey', [d], (convert) => convert(d));
  const tooLarge = d.map((byte, i) => (i < 8 ? 255 - i : byte)).fill(255, 0, 4);
  if (!scheme.isValidSecretKey(tooLarge)) {
    check('getPublicKey', [tooLarge], (get) =>
      throws(() => get(tooLarge), { code: 'INVALID_SECRET_KEY' }),
    );
  }
  if (isSec1) check('getPublicKey', [d], (get) => get(d, { compressed: true }));

  /** @type {object[]} */
  const options = [{}];
  if (isSec1 || scheme.name === 'schnorr') {
    options.push({ extraEntropy: false }, { extraEntropy: true });
    check('sign', [d, entropy], (sign) => sign(message, d, { extraEntropy: entropy }));
  }
  if (isSec1 && scheme.name !== 'sm2') {
    const format = scheme.params.type === 'prime' ? 'recovered' : 'compact';
    options.push({ format: 'der', lowS: false }, { format, lowS: true });
    options.push(
      ...['sha1', 'sha224', 'sha256', 'sha384', 'sha512', 'sm3'].map((hash) => ({ hash })),
    );
  }
  if (/^ed\d/.test(scheme.name)) {
    options.push({ context: 'proof' }, { variant: 'ph' });
    check('sign', [d], (sign) => sign(new Uint8Array(LONG_MESSAGE), d, { variant: 'ph' }));
  }
  for (const each of options) check('sign', [d], (sign) => sign(message, d, each));
  check('sign', [d], (sign) => sign(new Uint8Array(LONG_MESSAGE), d));
  for (const count of [3, scheme.params?.type === 'prime' ? LONG_BATCH : 9]) {
    const keys = Array.from({ length: count }, key);
    check('signEach', keys, (signEach) => signEach(keys.map((secret) => [message, secret])));
  }
  check('signer', [d], (signer) => signer(d).sign(message));

  const keys = [d, key(), key()];
  check('ecdh', [d], (ecdh) => ecdh(d, peer));
  if (scheme.params?.h > 1n) check('ecdh', [d], (ecdh) => ecdh(d, peer, { cofactor: true }));
  check('ecdhEach', keys, (ecdhEach) => ecdhEach(keys.map((secret) => [secret, peer])));

  for (const role of ['initiator', 'responder']) {
    const [secretKey, ephemeralSecretKey] = keys;
    const others = {
      peerPublicKey: peer,
      peerEphemeralPublicKey: scheme.getPublicKey(keys[2]),
      length: 48,
    };
    check('keyExchange', keys.slice(0, 2), (exchange) =>
      exchange({ role, secretKey, ephemeralSecretKey, ...others }),
    );
  }

  check('encrypt', [plaintext], (encrypt) => encrypt(plaintext, peer));
  const sealed = scheme.encrypt?.(plaintext, own);
  check('decrypt', [d], (decrypt) => decrypt(sealed, d));
  check('decrypt', [keys[1]], (decrypt) =>
    throws(() => decrypt(sealed, keys[1]), { name: 'CurvecraftError' }),
  );
}

/** Whether a call works, and is not refused as `UNSUPPORTED`. @param {() => unknown} call */
function isSupported(call) {
  try {
    return Boolean(call());
  } catch (error) {
    if (/** @type {{ code?: string }} */ (error).code === 'UNSUPPORTED') return false;
    throw error;
  }
}

/** @type {(check: Check, group: any, inputs: Inputs) => void} */
function groupCalls(check, group, { random, key, isSec1 }) {
  const [j, k, message] = [key(), key(), random(45)];
  for (const options of isSec1 ? [{}, { compressed: true }] : [{}]) {
    const [p, q] = [key(), key()].map((scalar) => group.multiplyBase(scalar, options));
    const [secretP, secretQ] = [p, q].map((point) => (isSec1 ? { sec1: point } : point));
    check('multiplyBase', [k], (multiply) => multiply(k, options));
    check('multiply', [secretP, k], (multiply) => multiply(p, k, options));
    check('sum', [secretP, secretQ, j, k], (sum) => sum([p, q], [j, k], options));
    check('add', [secretP, secretQ], (add) => add(p, q, options));
    check('subtract', [secretP, secretQ], (subtract) => subtract(p, q, options));
    // That a point is the identity may show, so it has a path of its own.
    check('subtract', [secretP], (subtract) => group.add(subtract(p, p, options), p, options));
    check('negate', [secretP], (negate) => negate(p, options));
  }
  for (const name of ['hashToCurve', 'encodeToCurve', 'hashToScalar']) {
    const hash = () => group[name](message, { dst: 'proof' });
    check(name, [message], isSupported(hash) ? hash : undefined);
  }
}

/** @type {(mode: string) => typeof schemeCalls} */
const oprfCalls =
  (mode) =>
  (check, oprf, { random, key }) => {
    const [input, seed, d] = [random(45), random(32), key()];
    const info = mode === 'poprf' ? { info: 'proof' } : {};
    check('keygen', [], (keygen) => keygen());
    check('deriveKeyPair', [seed], (derive) => derive(seed, 'proof'));
    check('blind', [input], (blind) => blind(input));
    check('evaluate', [input, d], (evaluate) => evaluate(input, d, info));

    const { secretKey, publicKey } = oprf.deriveKeyPair(seed, 'proof');
    const items = [input, input].map((input) => ({ input, ...oprf.blind(input) }));
    const blinded = items.map((item) => item.blinded);
    check('blindEvaluate', [secretKey], (evaluate) => evaluate(blinded, secretKey, info));
    const { evaluated, proof } = oprf.blindEvaluate(blinded, secretKey, info);
    const answered = items.map((item, i) => ({ ...item, evaluated: evaluated[i] }));
    const options = { ...info, ...(proof && { publicKey, proof }) };
    check('finalize', [input, ...items.map(({ blind }) => blind)], (finalize) =>
      finalize(answered, options),
    );
  };

/** @type {(check: Check, scalars: any, inputs: Inputs) => void} */
function scalarCalls(check, _, { random, key }) {
  const [j, k, wide] = [key(), key(), random(150)];
  for (const name of ['add', 'subtract', 'multiply']) check(name, [j, k], (apply) => apply(j, k));
  for (const name of ['negate', 'invert']) check(name, [k], (apply) => apply(k));
  check('reduce', [wide], (reduce) => reduce(wide));
  check('random', [], (draw) => draw());
}

/**
 * Shows that no secret steers `module`, in any call that the package makes of this part.
 * @param {string} part
 * @param {Uint8Array} shipped The module in the package.
 * @param {Uint8Array} module
 */
export function proveConstantTime(part, shipped, module) {
  const tracker = new Tracker(module);
  /** @type {(owner: any, calls: typeof schemeCalls, inputs: Inputs) => void} */
  function cover(owner, calls, inputs) {
    const covered = [...PUBLIC];
    /** @type {Check} */
    const check = (member, secrets, use) => {
      covered.push(member);
      if (use && member in owner)
        tracker.check(member, secrets, () => use(owner[member].bind(owner)));
    };
    calls(check, owner, inputs);
    // An `Async` member sends the requests of its twin.
    const isCovered = (/** @type {string} */ name) => covered.includes(name.replace(/Async$/, ''));
    const missed = Object.keys(owner).find(
      (name) => typeof owner[name] === 'function' && !isCovered(name),
    );
    demand(
      !missed,
      `checks/prove/taint/calls.js has no check of ${missed}, and does not list it as public`,
    );
  }

  tracker.within(shipped, (load) => {
    const scheme = load(`curvecraft/${part}`)[part];
    const isSec1 = 'params' in scheme;
    const random = (/** @type {number} */ length) => tracker.random(length);
    // Below any order, and not made by the CSPRNG, so that each check names its own secrets.
    const key = () => random(scheme.lengths.secretKey).fill(0, 0, 2);
    if (scheme.keygen) cover(scheme, schemeCalls, { random, key, isSec1 });

    if (!isSec1 && !ROWS.some(({ apart }) => apart?.[part]?.includes('group'))) return;
    const group = scheme.scalars ? scheme : load('curvecraft/group').groupOf(scheme);
    const inputs = { random, key: () => group.scalars.reduce(random(100)), isSec1 };
    cover(group, groupCalls, inputs);
    cover(group.scalars, scalarCalls, inputs);
    for (const mode of ['oprf', 'voprf', 'poprf']) {
      const open = () => load('curvecraft/oprf').oprfOf(group, mode);
      if (isSupported(open)) cover(open(), oprfCalls(mode), inputs);
    }
  });
}
