// The playground's operations. Each failure names the input at fault.
import { CurvecraftError, type ErrorCode } from 'curvecraft';
import { type Coordinates, type Counts, countOperations, withMethod } from 'curvecraft/lab';
import { type CurveId, isScheme, isTuned, type Scheme } from '../catalogue.js';
import { JobError, messageOf } from '../protocol.js';
import type { Calls } from './inputs.js';
import { fromHex, readKey, toHex } from './key-text.js';
import { openLab } from './lab.js';
import { openTuned } from './tuned.js';

/** Where an operation runs: in a coordinate system of the lab, or on the tuned path. */
export interface Path {
  curve: CurveId | Scheme;
  coordinates: Coordinates | 'tuned';
}

/** An operation's output, with its counts unless it ran on the tuned path. */
export interface Outcome<T> {
  output: T;
  counts?: Counts;
}

type Secret = { secretKey: string };
type Public = { publicKey: string };
type Signed = { message: string; format: 'compact' | 'der' };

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
    throw new JobError(messageOf(error), input);
  }
}

const secretOf = ({ curve, secretKey }: Path & Secret) =>
  blame('secretKey', () => readKey(curve, secretKey, 'secretKey'));

const publicOf = ({ curve, publicKey }: Path & Public) =>
  blame('publicKey', () => readKey(curve, publicKey, 'publicKey'));

async function perform<T>(path: Path, operation: (curve: Calls) => T): Promise<Outcome<T>> {
  const { curve: id, coordinates } = path;
  return blameInput(async () => {
    if (isScheme(id)) return { output: operation(await openTuned(id)) };
    if (coordinates === 'tuned') {
      if (!isTuned(id)) throw new Error('this curve has no tuned path');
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
      ? new JobError(error.message, AT_FAULT[error.code])
      : error;
  }
}

/** A scheme has one format. */
const optionsOf = ({ curve, format }: Path & Signed) => (isScheme(curve) ? {} : { format });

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
  const { output } = await perform(order, (curve) => toHex(curve.convertPublicKey(publicKey)));
  return { output };
}

/** A signature. */
export async function sign(order: Path & Secret & Signed) {
  const { message } = order;
  const secretKey = await secretOf(order);
  return perform(order, (curve) => toHex(curve.sign(message, secretKey, optionsOf(order))));
}

/** Whether a signature is valid. */
export async function verify(order: Path & Public & Signed & { signature: string }) {
  const { message } = order;
  const publicKey = await publicOf(order);
  const signature = await blame('signature', () => fromHex(order.signature));
  return perform(order, (curve) => curve.verify(signature, message, publicKey, optionsOf(order)));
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
  const ciphertext = await blame('ciphertext', () => fromHex(order.ciphertext));
  return blameInput(async () => ({
    output: new TextDecoder().decode(sm2.decrypt(ciphertext, secretKey)),
  }));
}
