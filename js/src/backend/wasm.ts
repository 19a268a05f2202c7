import { EMPTY, NO_MEMORY } from '../bytes.js';
import { CurvecraftError, hostError, isOverflow } from '../errors.js';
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

/**
 * Compiles a module on this thread. Throws `BACKEND_UNAVAILABLE`. Its memory cannot shrink, so an
 * instance that has grown past `mostKept` bytes is dropped.
 */
export function openWasm(
  source: NonNullable<WasmSource>,
  mostKept: number,
  fallbackReason?: string,
): Core {
  try {
    const code = read(source);
    const module = code instanceof Uint8Array ? new WebAssembly.Module(code) : code;
    return serveFrom(module, new WebAssembly.Instance(module), mostKept, fallbackReason);
  } catch (cause) {
    throw unavailable(cause, fallbackReason, true);
  }
}

/** Compiles a module off this thread. Rejects with `BACKEND_UNAVAILABLE`. */
export async function openWasmAsync(
  source: NonNullable<WasmSource>,
  mostKept: number,
  fallbackReason?: string,
): Promise<Core> {
  try {
    const code = read(source);
    const module = code instanceof Uint8Array ? await compileAsync(code) : code;
    return serveFrom(module, await WebAssembly.instantiate(module), mostKept, fallbackReason);
  } catch (cause) {
    throw unavailable(cause, fallbackReason, false);
  }
}

function read(source: NonNullable<WasmSource>): Uint8Array<ArrayBuffer> | WebAssembly.Module {
  const code = source();
  if (code === undefined) throw new Error('this build has no WebAssembly modules');
  return typeof code === 'string' ? extract(code) : code;
}

/** A running module, and the table that it has, in a set that does not keep it alive. */
interface Running {
  readonly glue: ReturnType<typeof createGlue>;
  readonly memory: WebAssembly.Memory;
  resident: WeakSet<object>;
}

function start({ exports }: WebAssembly.Instance): Running {
  const glue = createGlue();
  glue.__wbg_set_wasm(exports);
  return { glue, memory: exports.memory as WebAssembly.Memory, resident: new WeakSet() };
}

/** The error for a call that the engine stopped. The core traps only where its memory cannot grow. */
function stopped(cause: unknown): CurvecraftError {
  const [reason, why] = isOverflow(cause)
    ? ['out-of-stack', 'there is not enough stack for this call']
    : ['out-of-memory', NO_MEMORY];
  return new CurvecraftError('LIMIT_EXCEEDED', `${why}, so WebAssembly stopped`, { cause, reason });
}

function serveFrom(
  module: WebAssembly.Module,
  instance: WebAssembly.Instance,
  mostKept: number,
  fallbackReason?: string,
): Core {
  // There is none during a call, nor after one that stopped it or left it large.
  let idle: Running | undefined = start(instance);

  function serve(request: Uint8Array, table?: Uint8Array): Uint8Array {
    const running = idle as Running;
    idle = undefined;
    try {
      const isNew = table && !running.resident.has(table);
      if (isNew) running.resident = new WeakSet([table]);
      const answer = running.glue.serve(request, Boolean(table), isNew ? table : EMPTY);
      if (running.memory.buffer.byteLength <= mostKept) idle = running;
      return answer;
    } catch (cause) {
      // The instance has wiped nothing, and its state is unknown.
      new Uint8Array(running.memory.buffer).fill(0);
      throw stopped(cause);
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
    revive: () => (idle ? core : openWasm(() => module, mostKept, fallbackReason)),
  };
  return core;
}

function unavailable(cause: unknown, fallbackReason: string | undefined, sync: boolean): unknown {
  const message = diagnose(cause, sync) + (fallbackReason ? `; and ${fallbackReason}` : '');
  return hostError('BACKEND_UNAVAILABLE', message, cause);
}

function diagnose(cause: unknown, sync: boolean): string {
  if (typeof WebAssembly === 'undefined') return 'this engine has no WebAssembly';
  try {
    new WebAssembly.Memory({ initial: 16 });
  } catch {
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
