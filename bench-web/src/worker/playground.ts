// The playground's operations. Each failure names the input at fault.

import { toHex } from '@exodus/bytes/hex.js';
import { explainSignature } from 'curvecraft/keys';
import { type Coordinates, type Counts, countOperations, withMethod } from 'curvecraft/lab';
import {
  type CurveId,
  HASHES,
  type Hash,
  isRaced,
  isScheme,
  keysOf,
  readsKeyFiles,
  type Scheme,
  SMALL,
} from '../catalogue.js';
import { JobError, messageOf } from '../protocol.js';
import { listed } from '../ui/format.js';
import { decryptAny, spell } from './cipher.js';
import { type Choices, changesFor } from './explain.js';
import { invalidKey, readKey } from './key-text.js';
import { openLab } from './lab.js';
import { readBytes, readSignature } from './paste.js';
import { type Calls, openTuned } from './tuned.js';

/** Where an operation runs: in a coordinate system of the lab, or on the tuned path. */
export interface Path {
  curve: CurveId | Scheme;
  coordinates: Coordinates | 'tuned';
  /** That of any encrypted key file. */
  password: string;
}

/** An operation's output, with its counts unless it ran on the tuned path. */
export interface Outcome<T> {
  output: T;
  counts?: Counts;
}

type Secret = { secretKey: string };
type Public = { publicKey: string };

async function blame<T>(input: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof JobError ? error : new JobError(messageOf(error), input);
  }
}

/** A curve on the tuned path if it has one, and else on the lab's default method. */
const open = (id: Path['curve']) => (isRaced(id) ? openTuned(id) : openLab(id));

/** A pasted key, which is valid on the curve. */
const keyOf = (path: Path, text: string, half: 'secretKey' | 'publicKey') =>
  blame(half, async () => {
    const [key, curve] = await Promise.all([readKey(path, text, half), open(path.curve)]);
    if (half === 'secretKey' ? curve.isValidSecretKey(key) : curve.isValidPublicKey(key))
      return key;
    throw invalidKey(half, key.length, curve.lengths[half]);
  });

const secretOf = (order: Path & Secret) => keyOf(order, order.secretKey, 'secretKey');

const publicOf = (order: Path & Public) => keyOf(order, order.publicKey, 'publicKey');

async function perform<T>(path: Path, operation: (curve: Calls) => T): Promise<Outcome<T>> {
  const { curve: id, coordinates } = path;
  if (id === 'schnorr' || coordinates === 'tuned') return { output: operation(await open(id)) };
  const curve = withMethod(await openLab(id), { coordinates });
  let output!: T;
  const counts = countOperations(curve, () => {
    output = operation(curve);
  });
  return { output, counts };
}

/** A scheme has one format and one hash. */
const optionsOf = ({ curve, format, hash, id }: Path & Choices) =>
  isScheme(curve)
    ? {}
    : { format, ...(hash !== 'default' && { hash }), ...(curve === 'sm2' && { id }) };

/** A new key pair. */
export function makeKeys(order: Path) {
  return perform(order, (curve) => {
    const { secretKey, publicKey } = curve.keygen();
    return { secretKey: toHex(secretKey), publicKey: toHex(publicKey) };
  });
}

/** The public key of a pasted secret key. */
export async function derive(order: Path & Secret) {
  const secretKey = await secretOf(order);
  return perform(order, (curve) => toHex(curve.getPublicKey(secretKey)));
}

/** Refuses a pasted public key unless it is valid. */
export async function checkPublicKey(order: Path & Public) {
  return { output: toHex(await publicOf(order)) };
}

/** A signature. Its nonce is RFC 6979's, so that every coordinate system gives the same one. */
export async function sign(order: Path & Secret & Choices) {
  const { message } = order;
  const secretKey = await secretOf(order);
  const options = {
    ...optionsOf(order),
    ...(!['ed25519', 'ed448'].includes(order.curve) && { extraEntropy: false }),
  };
  return perform(order, (curve) => toHex(curve.sign(message, secretKey, options)));
}

/** Why a signature does not verify. */
async function explain(order: Path & Choices, signature: Uint8Array, publicKey: Uint8Array) {
  const { curve: id } = order;
  const curve = await open(id);
  const freedom = { hash: isScheme(id) ? undefined : await hashOf(id), hasId: id === 'sm2' };
  const verifies = (choices: Choices) =>
    curve.verify(signature, choices.message, publicKey, optionsOf({ ...order, ...choices }));
  // On a small curve, some change or other would succeed by chance.
  const changes = !(id in SMALL) && changesFor(order, freedom, verifies);
  if (changes) return `It is valid with ${listed(changes)}.`;
  if (readsKeyFiles(id)) {
    const { findings } = explainSignature(await openTuned(id), signature, order.message, publicKey);
    if (findings?.length) return `It was made with this key, but ${findings.join(', and ')}.`;
  }
  const usual = curve.lengths.signature;
  const mayBeDer = freedom.hash && signature[0] === 0x30;
  if (signature.length === usual || mayBeDer)
    return 'It is damaged, or was made for another message or with another key.';
  return `It has ${signature.length} bytes, but a signature here has ${usual}${freedom.hash ? ' or is DER' : ''}.`;
}

/** Whether a signature is valid, and if not, why. */
export async function verify(order: Path & Public & Choices & { signature: string }) {
  const publicKey = await publicOf(order);
  const signature = await blame('signature', () => readSignature(order.signature));
  const { output: valid, ...cost } = await perform(order, (curve) =>
    curve.verify(signature, order.message, publicKey, optionsOf(order)),
  );
  const explanation = valid ? '' : await explain(order, signature, publicKey);
  return { ...cost, output: { valid, explanation } };
}

/** A shared secret. */
export async function agree(order: Path & Secret & Public) {
  const secretKey = await secretOf(order);
  const publicKey = await publicOf(order);
  return perform(order, (curve) => toHex(curve.ecdh(secretKey, publicKey)));
}

/** An SM2 ciphertext. */
export async function encrypt(order: Path & Public & { message: string }) {
  const [publicKey, sm2] = await Promise.all([publicOf(order), openTuned('sm2')]);
  if (order.message === '') throw new JobError('SM2 cannot encrypt an empty message', 'message');
  return { output: toHex(sm2.encrypt(order.message, publicKey)) };
}

/** The text in one. */
export async function decrypt(order: Path & Secret & { ciphertext: string }) {
  const [secretKey, sm2] = await Promise.all([secretOf(order), openTuned('sm2')]);
  const ciphertext = await blame('ciphertext', () => readBytes(order.ciphertext));
  return { output: spell(decryptAny(sm2, ciphertext, secretKey)) };
}

/** The hash that a curve signs with unless told otherwise. */
export async function hashOf(id: CurveId): Promise<Hash> {
  if (id === 'sm2') return 'sm3';
  const curve = await openLab(id);
  const { secretKey } = curve.keygen();
  // A tiny curve's signatures may agree by chance, so there are several.
  const signed = (options: { hash?: Hash }) =>
    ['a', 'b', 'c']
      .map((message) => curve.sign(message, secretKey, { ...options, extraEntropy: false }))
      .join();
  const usual = signed({});
  return keysOf(HASHES).find((hash) => signed({ hash }) === usual) as Hash;
}
