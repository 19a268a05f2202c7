import { CurvecraftError, hostError, isOverflow } from './errors.js';

/** A `Uint8Array` over an `ArrayBuffer` of its own, in any version of TypeScript. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

/** No bytes. */
export const EMPTY: Uint8Array = /* @__PURE__ */ new Uint8Array(0);

/** A getter of all typed arrays. It reads the engine's own record, and runs no code of the caller. */
function intrinsic<T>(name: PropertyKey): (this: unknown) => T {
  const prototype: object = Object.getPrototypeOf(Uint8Array.prototype);
  return Object.getOwnPropertyDescriptor(prototype, name)?.get as () => T;
}

const tagOf = /* @__PURE__ */ intrinsic<string | undefined>(Symbol.toStringTag);
const lengthOf = /* @__PURE__ */ intrinsic<number>('length');
const bufferOf = /* @__PURE__ */ intrinsic<ArrayBuffer>('buffer');
const offsetOf = /* @__PURE__ */ intrinsic<number>('byteOffset');

/** Whether `value` is a `Uint8Array` of any realm. A proxy or a look-alike is none. */
export function isBytes(value: unknown): value is Uint8Array {
  return tagOf.call(value) === 'Uint8Array';
}

/** The true length of `bytes`, whatever a subclass says. */
export function byteLength(bytes: Uint8Array): number {
  return lengthOf.call(bytes);
}

/** A plain view of part of `bytes`, which keeps its length if the buffer grows. */
export function viewBytes(bytes: Uint8Array, start: number, length: number): Uint8Array {
  if (start + length > byteLength(bytes)) {
    throw new CurvecraftError('INVALID_ARGUMENT', 'an argument shrank while it was being read');
  }
  return new Uint8Array(bufferOf.call(bytes), offsetOf.call(bytes) + start, length);
}

/** The buffer that `bytes` are a view of, and a name for their range in it. */
export function placeOf(bytes: Uint8Array): [object, string] {
  return [bufferOf.call(bytes), `${offsetOf.call(bytes)} ${byteLength(bytes)}`];
}

/** The message of the reason `out-of-memory`. */
export const NO_MEMORY = 'there is not enough memory for this call';

/** A new array of this length or with these bytes. Throws `LIMIT_EXCEEDED` if memory is short. */
export function allocate(content: number | Uint8Array): Bytes {
  try {
    return new Uint8Array(content as Uint8Array);
  } catch (cause) {
    throw hostError('LIMIT_EXCEEDED', NO_MEMORY, cause, 'out-of-memory');
  }
}

/** A copy of `bytes` that shares nothing with them. */
export const copyBytes: (bytes: Uint8Array) => Bytes = allocate;

/** Wipes those of `values` that are bytes. */
export function wipeAll(values: readonly unknown[]): void {
  for (const value of values) if (isBytes(value)) value.fill(0);
}

/** The class of an object, such as `Array` or `Object`. A revoked proxy has none. */
export function classOf(value: unknown): string {
  try {
    return Object.prototype.toString.call(value).slice(8, -1);
  } catch (error) {
    if (isOverflow(error)) throw error;
    return 'unreadable object';
  }
}

/** `Array.isArray`, which does not throw for a revoked proxy. */
export function isArray(value: unknown): value is unknown[] {
  try {
    return Array.isArray(value);
  } catch (error) {
    if (isOverflow(error)) throw error;
    return false;
  }
}

/** The kind of a value for an error message, such as `a string`. It never quotes the value. */
export function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  const kind = typeof value === 'object' ? classOf(value) : typeof value;
  if (kind === 'Uint8Array' && !isBytes(value)) return 'an imitation of a Uint8Array';
  return `${/^[aeio]|^un/i.test(kind) ? 'an' : 'a'} ${kind === 'Object' ? 'object' : kind}`;
}

/** The `INVALID_ARGUMENT` error for a value of the wrong type. */
export function wrongType(
  name: string,
  wanted: string,
  value: unknown,
  hint = '',
): CurvecraftError {
  const message = `${name} must be ${wanted}, but is ${describe(value)}${hint}`;
  return new CurvecraftError('INVALID_ARGUMENT', message);
}

function hintFor(value: unknown): string {
  if (typeof value === 'string') {
    return value.includes('-----BEGIN')
      ? ": read PEM with importKey from 'curvecraft/keys'"
      : ': decode hex or base64 first';
  }
  if (isStream(value)) return ": hash it first, as in the recipe 'A large file'";
  return describe(value) === 'an ArrayBuffer' ? ': wrap it in new Uint8Array()' : '';
}

function isStream(value: unknown): boolean {
  try {
    return [Symbol.asyncIterator, 'getReader', 'stream'].some((name) => name in (value as object));
  } catch {
    return false;
  }
}

/** `value`, if it is bytes that can be read. Throws `INVALID_ARGUMENT`, which calls it `name`. */
export function expectBytes(value: unknown, name: string, wanted = 'a Uint8Array'): Uint8Array {
  if (!isBytes(value)) throw wrongType(name, wanted, value, hintFor(value));
  if (byteLength(value) === 0) {
    try {
      // A detached array reads as empty, but cannot be copied.
      EMPTY.set(value);
    } catch (cause) {
      const message = `${name} cannot be read: its buffer was detached or has shrunk`;
      throw hostError('INVALID_ARGUMENT', message, cause);
    }
  }
  return value;
}

/** `value`, if it is bytes or a string that has a UTF-8 form. Throws `INVALID_ARGUMENT`. */
export function expectText(value: unknown, name: string): Uint8Array | string {
  if (typeof value !== 'string') return expectBytes(value, name, 'a Uint8Array or a string');
  // With the u flag, the halves of a pair are one character and match no longer.
  const at = value.search(/[\ud800-\udfff]/u);
  if (at < 0) return value;
  const message = `${name} has a lone surrogate at index ${at}, so it has no UTF-8 form`;
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}
