import { EMPTY } from '../bytes.js';
import { CurvecraftError, hostError } from '../errors.js';
import { createGlue } from '../generated/glue.js';
import { compileAsync } from './compile.js';
import type { Core } from './core.js';
import { extract } from './embedding.js';

/**
 * Gives a module as embedded text, or compiled by the host, or not at all in a build of the addon
 * alone. It is itself `undefined` for a part that both backends were built without.
 */
export type WasmSource = (() => string | object | undefined) | undefined;

/** A module with one function type, which returns a v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

/** Compiles a module on this thread. Throws `BACKEND_UNAVAILABLE`. */
export function openWasm(source: NonNullable<WasmSource>, fallbackReason?: string): Core {
  try {
    const code = read(source);
    const module = code instanceof Uint8Array ? new WebAssembly.Module(code) : code;
    return serveFrom(module, new WebAssembly.Instance(module), fallbackReason);
  } catch (cause) {
    throw unavailable(cause, fallbackReason, true);
  }
}

/** Compiles a module off this thread. Rejects with `BACKEND_UNAVAILABLE`. */
export async function openWasmAsync(
  source: NonNullable<WasmSource>,
  fallbackReason?: string,
): Promise<Core> {
  try {
    const code = read(source);
    const module = code instanceof Uint8Array ? await compileAsync(code) : code;
    return serveFrom(module, await WebAssembly.instantiate(module), fallbackReason);
  } catch (cause) {
    throw unavailable(cause, fallbackReason, false);
  }
}

function read(source: NonNullable<WasmSource>): Uint8Array<ArrayBuffer> | WebAssembly.Module {
  const code = source();
  if (code === undefined) throw new Error('this build has no WebAssembly modules');
  return typeof code === 'string' ? extract(code) : code;
}

function serveFrom(
  module: WebAssembly.Module,
  { exports }: WebAssembly.Instance,
  fallbackReason?: string,
): Core {
  const glue = createGlue();
  glue.__wbg_set_wasm(exports);
  // True during a call, and for good if the engine ran out of stack or memory in one.
  let isCutShort = false;
  // The table that the instance has, in a set that does not keep it alive.
  let resident = new WeakSet<object>();

  function serve(request: Uint8Array, table?: Uint8Array): Uint8Array {
    try {
      const isNew = table && !resident.has(table);
      isCutShort = true;
      if (isNew) resident = new WeakSet([table]);
      const answer = glue.serve(request, Boolean(table), isNew ? table : EMPTY);
      isCutShort = false;
      return answer;
    } catch (cause) {
      // The instance has wiped nothing, and its state is unknown.
      new Uint8Array((exports.memory as WebAssembly.Memory).buffer).fill(0);
      throw new CurvecraftError('LIMIT_EXCEEDED', `WebAssembly stopped: ${cause}`, { cause });
    } finally {
      request.fill(0);
    }
  }

  const core: Core = {
    name: 'wasm',
    fallbackReason,
    call(frame, length, table) {
      const answer = serve(frame.subarray(0, length), table);
      if (answer.length > frame.length) return answer;
      frame.set(answer);
      return answer.fill(0).length;
    },
    revive: () => (isCutShort ? openWasm(() => module, fallbackReason) : core),
  };
  return core;
}

function unavailable(cause: unknown, fallbackReason: string | undefined, sync: boolean): unknown {
  const message = diagnose(cause, sync) + (fallbackReason ? `; and ${fallbackReason}` : '');
  return hostError('BACKEND_UNAVAILABLE', message, cause);
}

function diagnose(cause: unknown, sync: boolean): string {
  if (typeof WebAssembly === 'undefined') return 'this engine has no WebAssembly';
  if (/memory|allocat/i.test(`${cause}`)) {
    return `WebAssembly got no memory: raise any limit on the address space (${cause})`;
  }
  if (sync && cause instanceof RangeError) {
    return `WebAssembly did not compile synchronously, so await ready() first (${cause})`;
  }
  const probe = new Uint8Array(SIMD_PROBE);
  if (!WebAssembly.validate(probe)) return 'this engine has no WebAssembly SIMD';
  try {
    // WebKit compiles under any policy, and refuses the instance.
    new WebAssembly.Instance(new WebAssembly.Module(probe));
  } catch {
    return `compiling WebAssembly is forbidden here: a Content-Security-Policy needs 'wasm-unsafe-eval' in script-src (${cause})`;
  }
  return `WebAssembly did not load (${cause})`;
}
