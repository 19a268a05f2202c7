// The requests of the core's key-file service, which `core/src/encoding/keys/mod.rs` describes.

import { send } from '../api/request.js';
import type { LazyCore } from '../backend/core.js';
import { lazyCore } from '../backend/load.js';
import { type Bytes, byteLength, viewBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError, type ErrorCode } from '../errors.js';
import { wasm } from '../generated/keys.js';
import { decodeUtf8 } from '../vendor/utf8.js';
import { withFrame } from '../wire/frame.js';
import { Reader } from '../wire/reader.js';
import type { Scratch } from './scratch.js';

/** The core refuses more bytes than this, so a longer file is cut just past it. */
const LIMIT = 1024 * 1024;

type Field = Uint8Array | string;

/** All that a file says of its key. Nothing in it has been checked. */
export interface Parts {
  /** Names and dotted OIDs. */
  readonly curves: string[];
  /** Big-endian scalars of any length, or secrets of Ed25519 or X25519. */
  readonly secrets: Uint8Array[];
  /** Public keys stored with a secret. */
  readonly publicParts: Uint8Array[];
  /** Public keys that stand alone. */
  readonly publicKeys: Uint8Array[];
  /** Text that seems to be a JWK. */
  readonly json: string[];
}

const core: LazyCore = /* @__PURE__ */ lazyCore('keys', wasm);

/**
 * Compiles the key-file module without blocking, which first use otherwise does synchronously.
 * Each curve has a `ready` of its own.
 */
export async function ready(): Promise<void> {
  await core.ready();
}

function limited(field: Field): Field {
  if (typeof field === 'string') return field.slice(0, LIMIT + 1);
  return byteLength(field) > LIMIT ? viewBytes(field, 0, LIMIT + 1) : field;
}

/** The fields of the answer, in scratch memory. Throws the refusal. */
function ask(scratch: Scratch, operation: number, fields: readonly Field[]): Bytes[] {
  return withFrame((frame) => {
    frame.byte(operation);
    for (const field of fields) {
      frame.text(operation === wire.KEY_FILE_DIGESTS ? field : limited(field));
    }
    send(frame, { core });
    const answer = frame.buffer;
    if (answer[0] !== 0) {
      const [code, ...words] = decodeUtf8(frame.view().subarray(1)).split(' ');
      throw new CurvecraftError(code as ErrorCode, words.join(' '));
    }
    const results: Bytes[] = [];
    for (let at = 1; at < frame.length; ) {
      const result = scratch(new Reader(answer.subarray(at)).number());
      at += 4 + result.length;
      result.set(answer.subarray(at - result.length, at));
      results.push(result);
    }
    return results;
  });
}

/** The parts of an empty file. */
export function noParts(): Parts {
  return { curves: [], secrets: [], publicParts: [], publicKeys: [], json: [] };
}

/** The parts of a file of any kind. */
export function readFile(scratch: Scratch, file: Field, password: Field | undefined): Parts {
  const fields = ask(
    scratch,
    wire.KEY_FILE_READ,
    password === undefined ? [file] : [file, password],
  );
  const byKind = (kind: number): Bytes[] =>
    fields.filter((_, i) => i % 2 && fields[i - 1][0] === kind);
  return {
    curves: byKind(wire.PART_KIND_CURVE).map(decodeUtf8),
    secrets: byKind(wire.PART_KIND_SECRET),
    publicParts: byKind(wire.PART_KIND_PUBLIC_PART),
    publicKeys: byKind(wire.PART_KIND_PUBLIC),
    json: byKind(wire.PART_KIND_JSON).map(decodeUtf8),
  };
}

/** A file, from the fields that the operation `Write` lists. */
export const writeFile = (scratch: Scratch, fields: readonly Field[]): Bytes =>
  ask(scratch, wire.KEY_FILE_WRITE, fields)[0];

/** The unpadded base64url of `bytes`, found in constant time. */
export const toBase64url = (scratch: Scratch, bytes: Uint8Array): string =>
  decodeUtf8(ask(scratch, wire.KEY_FILE_TO_BASE64URL, [bytes])[0]);

/** The bytes of text, found in constant time, if it is in that operation's encoding. */
function decode(scratch: Scratch, operation: number, text: string): Bytes | undefined {
  try {
    return ask(scratch, operation, [text])[0];
  } catch (error) {
    if ((error as CurvecraftError).code === 'INVALID_KEY_FILE') return undefined;
    throw error;
  }
}

/** The bytes of base64 or base64url. */
export const fromBase64 = (scratch: Scratch, text: string): Bytes | undefined =>
  decode(scratch, wire.KEY_FILE_FROM_BASE64, text);

/** The bytes of hexadecimal, or else of base64, with any white space. */
export const fromBare = (scratch: Scratch, text: string): Bytes | undefined =>
  decode(scratch, wire.KEY_FILE_FROM_BARE, text);

/** The names of the hashes of {@link digests}. */
export const DIGEST_NAMES = [...wire.HASH_NAMES, 'Keccak-256', 'SHA3-256'];

/** The digests of a public message. */
export const digests = (message: Field): Bytes[] =>
  ask((length) => new Uint8Array(length), wire.KEY_FILE_DIGESTS, [message]);

/** The curves that a SEC 1 point may be of. A compressed one is judged by its length. */
export const curvesOf = (scratch: Scratch, point: Uint8Array): string[] =>
  ask(scratch, wire.KEY_FILE_CURVES_OF, [point]).map(decodeUtf8);
