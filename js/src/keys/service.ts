// The requests of the core's key-file service. Nothing here validates a key.
import type { Endpoint } from '../api/domain.js';
import { ask } from '../api/request.js';
import type { LazyCore } from '../backend/core.js';
import { lazyCore } from '../backend/load.js';
import { type Bytes, byteLength, EMPTY, viewBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { wasm } from '../generated/keys.js';
import { drawSeed } from '../random.js';
import { decodeUtf8 } from '../vendor/utf8.js';
import type { Jwk, KeyCurve, OctetJwk } from './types.js';

/** The core refuses more bytes than this. */
const LIMIT = 1024 * 1024;

const core: LazyCore = /* @__PURE__ */ lazyCore('keys', wasm);

/**
 * Compiles the key-file module without blocking, which first use otherwise does synchronously.
 * Each curve has a `ready` of its own.
 *
 * @example
 * await Promise.all([ready(), p256.ready()]);
 */
export async function ready(): Promise<void> {
  await core.ready();
}

/** Where the requests go. */
export const service: Endpoint = { core };

/** The contents, cut just past the limit if they are longer, so that refusing them costs little. */
export function limited<Contents extends Uint8Array | string>(contents: Contents): Contents;
export function limited(contents: Uint8Array | string): Uint8Array | string {
  if (typeof contents === 'string') return contents.slice(0, LIMIT + 1);
  return byteLength(contents) > LIMIT ? viewBytes(contents, 0, LIMIT + 1) : contents;
}

/** What DER says of its key, if it is this structure and nothing else. */
export const readDer = (
  { name }: KeyCurve,
  structure: wire.Structure,
  der: Uint8Array,
): wire.FileKeyRead =>
  ask(service, wire.KEYS_READ_DER, { curve: name, structure, der: limited(der) });

/** How to write a key. */
export type FileSettings = Pick<wire.KeyToWrite, 'format' | 'structure'> &
  Partial<Pick<wire.KeyToWrite, 'isExplicit' | 'oid' | 'crv' | 'password'>>;

/** The file of a secret key at its full length and an uncompressed public key. */
export function writeKey(
  key: { curve: KeyCurve; secretKey?: Uint8Array | undefined; publicKey: Uint8Array },
  { format, structure, isExplicit = false, oid, crv, password }: FileSettings,
): string | Bytes | Jwk | OctetJwk {
  const { curve, secretKey = EMPTY, publicKey } = key;
  const random = password === undefined ? EMPTY : drawSeed();
  const settings = { format, structure, isExplicit, oid, crv, password, random };
  const file = ask(service, wire.KEYS_WRITE, {
    key: { curve: curve.name, secretKey, publicKey, ...settings },
  });
  if (format === 'der' || format === 'cose') return file;
  const text = decodeUtf8(file);
  file.fill(0);
  return format === 'jwk' ? JSON.parse(text) : text;
}

/** The names of the hashes of {@link digests}. */
export const DIGEST_NAMES = [...wire.HASH_NAMES, 'Keccak-256', 'SHA3-256'];

/** The digests of a public message. */
export const digests = (message: Uint8Array | string): readonly Bytes[] =>
  ask(service, wire.KEYS_DIGESTS, { message });
