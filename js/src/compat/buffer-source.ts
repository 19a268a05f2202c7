import { classOf } from '../bytes.js';

/** The bytes of a buffer or a view of any realm, if `value` is one. They are not copied. */
export function viewOf(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return classOf(value).endsWith('ArrayBuffer') ? new Uint8Array(value as ArrayBuffer) : undefined;
}
