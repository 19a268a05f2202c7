import { CurvecraftError } from '../errors.js';
import { createGlue } from '../generated/glue.js';
import type { Core } from './core.js';
import { extract } from './embedding.js';

/**
 * Gives a module as embedded text, or compiled by the host, or not at all in a build of the addon
 * alone. It is itself `undefined` for a part that both backends were built without.
 */
export type WasmSource = (() => string | object | undefined) | undefined;

type Glue = ReturnType<typeof createGlue>;

/** The name under which wasm-bindgen has a module import its glue. */
const GLUE = './module_bg.js';
/** A module with one function type, which returns a v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

/** Compiles a module on this thread. Throws `BACKEND_UNAVAILABLE`. */
export function openWasm(source: NonNullable<WasmSource>, fallbackReason?: string): Core {
  try {
    const code = read(source);
    const module = code instanceof Uint8Array ? new WebAssembly.Module(code) : code;
    return serveFrom(module, instantiate(module), fallbackReason);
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
    const module = code instanceof Uint8Array ? await WebAssembly.compile(code) : code;
    const glue = createGlue();
    const instance = await WebAssembly.instantiate(module, { [GLUE]: glue });
    return serveFrom(module, start(glue, instance), fallbackReason);
  } catch (cause) {
    throw unavailable(cause, fallbackReason, false);
  }
}

function read(source: NonNullable<WasmSource>): Uint8Array<ArrayBuffer> | WebAssembly.Module {
  const code = source();
  if (code === undefined) throw new Error('this build has no WebAssembly modules');
  return typeof code === 'string' ? extract(code) : code;
}

/** An instance with its glue. */
interface Running {
  readonly glue: Glue;
  readonly memory: WebAssembly.Memory;
}

function instantiate(module: WebAssembly.Module): Running {
  const glue = createGlue();
  return start(glue, new WebAssembly.Instance(module, { [GLUE]: glue }));
}

function start(glue: Glue, { exports }: WebAssembly.Instance): Running {
  glue.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as (() => void) | undefined)?.();
  return { glue, memory: exports.memory as WebAssembly.Memory };
}

function serveFrom(module: WebAssembly.Module, first: Running, fallbackReason?: string): Core {
  const noTable = new Uint8Array(0);
  let running: Running | undefined = first;

  function serve(request: Uint8Array, table: Uint8Array): Uint8Array {
    running ??= instantiate(module);
    try {
      return running.glue.serve(request, table);
    } catch (cause) {
      // The engine ran out of stack or memory in mid-call, so the instance has wiped nothing and
      // its state is unknown. The next call gets a new one.
      new Uint8Array(running.memory.buffer).fill(0);
      running = undefined;
      throw new CurvecraftError('LIMIT_EXCEEDED', `WebAssembly stopped: ${cause}`, { cause });
    } finally {
      request.fill(0);
    }
  }

  return {
    name: 'wasm',
    fallbackReason,
    call(frame, length, table = noTable) {
      const answer = serve(frame.subarray(0, length), table);
      if (answer.length > frame.length) return answer;
      frame.set(answer);
      return answer.fill(0).length;
    },
  };
}

function unavailable(cause: unknown, fallbackReason: string | undefined, sync: boolean): Error {
  const message = diagnose(cause, sync) + (fallbackReason ? `; and ${fallbackReason}` : '');
  return new CurvecraftError('BACKEND_UNAVAILABLE', message, { cause });
}

function diagnose(cause: unknown, sync: boolean): string {
  if (typeof WebAssembly === 'undefined') return 'this engine has no WebAssembly';
  if (sync && cause instanceof RangeError) {
    return `WebAssembly did not compile synchronously, so await ready() first (${cause})`;
  }
  const probe = new Uint8Array(SIMD_PROBE);
  if (!WebAssembly.validate(probe)) return 'this engine has no WebAssembly SIMD';
  try {
    new WebAssembly.Module(probe);
  } catch {
    return `compiling WebAssembly is forbidden here: a Content-Security-Policy needs 'wasm-unsafe-eval' in script-src (${cause})`;
  }
  return `WebAssembly did not load (${cause})`;
}
