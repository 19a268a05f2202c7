// The requests of the core's key-file service, which `core/src/encoding/keys/mod.rs` describes.
import type { LazyCore } from '../backend/core.js';
import { lazyCore } from '../backend/load.js';
import { type Bytes, byteLength, viewBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError, type ErrorCode } from '../errors.js';
import { wasm } from '../generated/keys.js';
import { whereToFind } from '../names.js';
import { ascii, utf8Room, writeUtf8 } from '../utf8.js';
import type { Scratch } from './scratch.js';
import type { KeyType } from './types.js';

/** The core refuses more bytes than this, so a longer file is cut just past it. */
const LIMIT = 1024 * 1024;

/** All that a file says of its key. Nothing in it has been checked. */
export interface Parts {
  /** Names and dotted OIDs. */
  readonly curves: string[];
  /** Big-endian scalars of any length. */
  readonly secrets: Uint8Array[];
  /** SEC 1 points stored with a secret. */
  readonly publicParts: Uint8Array[];
  /** SEC 1 points that stand alone. */
  readonly publicKeys: Uint8Array[];
  /** Text that seems to be a JWK. */
  readonly json: string[];
}

const core: LazyCore = /* @__PURE__ */ lazyCore(wire.SERVICE_KEYS, wasm);

/**
 * Compiles the key-file module without blocking, which first use otherwise does synchronously.
 * Each curve has a `ready` of its own.
 */
export async function ready(): Promise<void> {
  await core.ready();
}

/** Sends `head` and then `body`, and returns the answer in scratch memory. Throws its refusal. */
function ask(scratch: Scratch, head: readonly number[], body: Uint8Array | string): Bytes {
  const text = typeof body === 'string' ? body.slice(0, LIMIT + 1) : undefined;
  let length =
    text === undefined ? Math.min(byteLength(body as Uint8Array), LIMIT + 1) : utf8Room(text);
  const frame = scratch(head.length + length);
  frame.set(head);
  if (text === undefined) frame.set(viewBytes(body as Uint8Array, 0, length), head.length);
  else length = writeUtf8(text, frame.subarray(head.length));

  const result = core.get().call(frame, head.length + length);
  const whole = typeof result === 'number' ? frame.subarray(0, result) : result;
  const refused = whole[0] !== 0;
  const answer = scratch(whole.length - 1);
  answer.set(whole.subarray(1));
  whole.fill(0);
  if (!refused) return answer;
  const [code, ...words] = ascii(answer).split(' ');
  // The refusal of another algorithm ends with its name.
  const remedy = whereToFind(words[words.length - 1]);
  throw new CurvecraftError(code as ErrorCode, words.join(' ') + (remedy ? `: ${remedy}` : ''));
}

/** The parts of an empty file. */
export function noParts(): Parts {
  return { curves: [], secrets: [], publicParts: [], publicKeys: [], json: [] };
}

/** The parts of a file of any kind. */
export function readFile(scratch: Scratch, file: Uint8Array | string): Parts {
  const answer = ask(scratch, [wire.KEY_FILE_READ], file);
  const view = new DataView(answer.buffer);
  const byKind = wire.PART_KIND_NAMES.map((): Uint8Array[] => []);
  for (let at = 0; at < answer.length; ) {
    const start = at + 5;
    const end = start + view.getUint32(at + 1, true);
    byKind[answer[at]].push(answer.subarray(start, end));
    at = end;
  }
  return {
    curves: byKind[wire.PART_KIND_CURVE].map(ascii),
    secrets: byKind[wire.PART_KIND_SECRET],
    publicParts: byKind[wire.PART_KIND_PUBLIC_PART],
    publicKeys: byKind[wire.PART_KIND_PUBLIC],
    json: byKind[wire.PART_KIND_JSON].map(ascii),
  };
}

/** A file in PEM or DER. `secretKey` is empty for `spki`. */
export function writeFile(
  scratch: Scratch,
  type: KeyType,
  asPem: boolean,
  key: { oid: string; secretKey: Uint8Array; publicKey: Uint8Array },
): Bytes {
  const fields = [
    Uint8Array.from(key.oid, (digit) => digit.charCodeAt(0)),
    key.secretKey,
    key.publicKey,
  ];
  const body = scratch(fields.reduce((sum, field) => sum + 4 + field.length, 0));
  let at = 0;
  for (const field of fields) {
    new DataView(body.buffer).setUint32(at, field.length, true);
    body.set(field, at + 4);
    at += 4 + field.length;
  }
  return ask(
    scratch,
    [wire.KEY_FILE_WRITE, wire.STRUCTURE_NAMES.indexOf(type), Number(asPem)],
    body,
  );
}

/** The unpadded base64url of `bytes`, found in constant time. */
export function toBase64url(scratch: Scratch, bytes: Uint8Array): string {
  return ascii(ask(scratch, [wire.KEY_FILE_TO_BASE64URL], bytes));
}

/** The bytes of base64 or base64url, found in constant time. Throws `INVALID_KEY_FILE`. */
export function fromBase64(scratch: Scratch, text: string): Bytes {
  return ask(scratch, [wire.KEY_FILE_FROM_BASE64], text);
}
