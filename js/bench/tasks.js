// What is timed: each operation as a function that cycles through prepared inputs.

/**
 * @typedef {import('./report.js').Operation} Operation
 * @typedef {{ run(i: number): unknown, operations: number }} Task
 * @typedef {Partial<Record<Operation, Task>>} Tasks
 */

/** How many inputs curvecraft cycles through, which is also the size of a batch. */
export const BATCH = 256;
/** Fewer for the peers, some of which take milliseconds to make one. */
export const PEER_INPUTS = 16;

/**
 * Each operation, with the single call that a peer makes for it.
 * @type {Record<Operation, import('./report.js').SingleOperation>}
 */
export const OPERATIONS = {
  keygen: 'keygen',
  sign: 'sign',
  verify: 'verify',
  ecdh: 'ecdh',
  handshake: 'handshake',
  verifyPrepared: 'verify',
  signEach: 'sign',
  verifyEach: 'verify',
  ecdhEach: 'ecdh',
  encrypt: 'encrypt',
  decrypt: 'decrypt',
};

/** @param {boolean} verified */
export function mustHold(verified) {
  if (verified !== true) throw new Error('a valid signature did not verify');
}

/**
 * Fresh keys, a message of 32 bytes, its signature and another party's public key, `count` times.
 * @param {import('./peers.js').Calls} calls
 * @param {number} count
 */
export function makeInputs(calls, count) {
  return Array.from({ length: count }, () => {
    const message = crypto.getRandomValues(new Uint8Array(32));
    const keys = calls.keygen();
    const signature = calls.sign?.(message, keys.secretKey) ?? new Uint8Array();
    const ciphertext = calls.encrypt?.(message, keys.publicKey);
    return { ...keys, message, signature, ciphertext, other: calls.keygen().publicKey };
  });
}

/** @typedef {ReturnType<typeof makeInputs>} Inputs */

/**
 * The single calls that a library has.
 * @param {import('./peers.js').Calls} calls
 * @param {Inputs} inputs
 * @returns {Tasks}
 */
function singleTasks(calls, inputs) {
  const { keygen, rawKeygen = keygen, ecdh, sign, verify, encrypt, decrypt } = calls;
  /** @type {(run: (input: Inputs[number]) => unknown) => Task} */
  const task = (run) => ({ run: (i) => run(inputs[i % inputs.length]), operations: 1 });
  return {
    keygen: task(() => rawKeygen()),
    ecdh: ecdh && task((x) => ecdh(x.secretKey, x.other)),
    sign: sign && task((x) => sign(x.message, x.secretKey)),
    verify: verify && task((x) => mustHold(verify(x.signature, x.message, x.publicKey))),
    handshake:
      ecdh &&
      sign &&
      task((x) => [ecdh(keygen().secretKey, x.other), sign(x.message, x.secretKey)]),
    encrypt: encrypt && task((x) => encrypt(x.message, x.publicKey)),
    decrypt: decrypt && task((x) => decrypt(x.ciphertext, x.secretKey)),
  };
}

/** @type {(calls: import('./peers.js').Calls) => Tasks} */
export const peerTasks = (calls) => singleTasks(calls, makeInputs(calls, PEER_INPUTS));

/**
 * The items of each `Each` call.
 * @param {Inputs} inputs
 */
export function batchesOf(inputs) {
  return {
    signEach: inputs.map((x) => /** @type {const} */ ([x.message, x.secretKey])),
    verifyEach: inputs.map((x) => /** @type {const} */ ([x.signature, x.message, x.publicKey])),
    ecdhEach: inputs.map((x) => /** @type {const} */ ([x.secretKey, x.other])),
  };
}

/**
 * Every operation of one of our curves or schemes.
 * @param {import('curvecraft').Curve} curve
 * @returns {Tasks}
 */
export function ourTasks(curve) {
  const inputs = makeInputs(curve, BATCH);
  const batches = batchesOf(inputs);
  const ecdhEach = { run: () => curve.ecdhEach(batches.ecdhEach), operations: BATCH };
  const common = { ...singleTasks(curve, inputs), ...('ecdhEach' in curve && { ecdhEach }) };
  if (!common.sign) return common;
  const [{ secretKey, publicKey }] = inputs;
  const key = curve.prepare(publicKey);
  const signatures = inputs.map((x) => curve.sign(x.message, secretKey));
  return {
    ...common,
    verifyPrepared: {
      run: (i) => mustHold(key.verify(signatures[i % BATCH], inputs[i % BATCH].message)),
      operations: 1,
    },
    signEach: { run: () => curve.signEach(batches.signEach), operations: BATCH },
    verifyEach: {
      run: () => curve.verifyEach(batches.verifyEach).map(mustHold),
      operations: BATCH,
    },
  };
}
