// The playground's operations. Each failure names the input at fault.

import { toHex } from '@exodus/bytes/hex.js';
import { CurvecraftError, type ErrorCode } from 'curvecraft';
import { explainSignature } from 'curvecraft/keys';
import { type Coordinates, type Counts, countOperations, withMethod } from 'curvecraft/lab';
import {
  type CurveId,
  HASHES,
  type Hash,
  isRaced,
  isScheme,
  isTuned,
  keysOf,
  type Scheme,
} from '../catalogue.js';
import { JobError, messageOf } from '../protocol.js';
import { readHex } from './hex.js';
import type { Calls } from './inputs.js';
import { forVisitor, readKey, readSignature } from './key-text.js';
import { openLab } from './lab.js';
import { openCurve, openTuned } from './tuned.js';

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
type Signed = { message: string; format: 'compact' | 'der'; hash: Hash | 'default'; id: string };

const AT_FAULT: Partial<Record<ErrorCode, string>> = {
  INVALID_SECRET_KEY: 'secretKey',
  INVALID_PUBLIC_KEY: 'publicKey',
  INVALID_ARGUMENT: 'message',
  DECRYPTION_FAILED: 'ciphertext',
};

async function blame<T>(input: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof JobError ? error : new JobError(messageOf(error), input);
  }
}

const secretOf = (order: Path & Secret) =>
  blame('secretKey', () => readKey(order, order.secretKey, 'secretKey'));

const publicOf = (order: Path & Public) =>
  blame('publicKey', () => readKey(order, order.publicKey, 'publicKey'));

async function perform<T>(path: Path, operation: (curve: Calls) => T): Promise<Outcome<T>> {
  const { curve: id, coordinates } = path;
  return blameInput(async () => {
    if (id === 'schnorr' || coordinates === 'tuned') {
      if (!isRaced(id)) throw new Error('this curve has no tuned path');
      return { output: operation(await openTuned(id)) };
    }
    const curve = withMethod(await openLab(id), { coordinates });
    let output!: T;
    const counts = countOperations(curve, () => {
      output = operation(curve);
    });
    return { output, counts };
  });
}

async function blameInput<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof CurvecraftError
      ? new JobError(forVisitor(error), AT_FAULT[error.code])
      : error;
  }
}

/** A scheme has one format and one hash. */
const optionsOf = ({ curve, format, hash, id }: Path & Signed) =>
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

/** A pasted public key, if it is valid. */
export async function checkPublicKey(order: Path & Public) {
  const publicKey = await publicOf(order);
  const path: Path = isRaced(order.curve) ? { ...order, coordinates: 'tuned' } : order;
  const { output } = await perform(path, (curve) => toHex(curve.convertPublicKey(publicKey)));
  return { output };
}

/** A signature. Its nonce is RFC 6979's, so that every coordinate system gives the same one. */
export async function sign(order: Path & Secret & Signed) {
  const { message } = order;
  const secretKey = await secretOf(order);
  const options = {
    ...optionsOf(order),
    ...(order.curve !== 'ed25519' && { extraEntropy: false }),
  };
  return perform(order, (curve) => toHex(curve.sign(message, secretKey, options)));
}

/** Whether a signature is valid, and if not, what it would be valid as. */
export async function verify(order: Path & Public & Signed & { signature: string }) {
  const { curve: id, message } = order;
  const publicKey = await publicOf(order);
  const signature = await blame('signature', () => readSignature(order.signature));
  const { output: valid, ...cost } = await perform(order, (curve) =>
    curve.verify(signature, message, publicKey, optionsOf(order)),
  );
  if (valid || !isTuned(id)) return { ...cost, output: { valid, explanation: '' } };
  const found = explainSignature(await openCurve(id), signature, message, publicKey);
  const isDefault = found.options && Object.keys(found.options).length === 0;
  const explanation = isDefault
    ? 'it is valid in the compact format, with the curve’s own hash and ID'
    : found.explanation;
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
  return blameInput(async () => ({ output: toHex(sm2.encrypt(order.message, publicKey)) }));
}

/** The text in one. */
export async function decrypt(order: Path & Secret & { ciphertext: string }) {
  const [secretKey, sm2] = await Promise.all([secretOf(order), openTuned('sm2')]);
  const ciphertext = await blame('ciphertext', () => readHex(order.ciphertext));
  return blameInput(async () => ({
    output: new TextDecoder().decode(sm2.decrypt(ciphertext, secretKey)),
  }));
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
