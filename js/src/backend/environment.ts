// What Node, Bun and Deno let a user choose. It names no global, so that bundlers add no polyfill.
import { CurvecraftError, isOverflow } from '../errors.js';
import type { BackendChoice, Core } from './core.js';

interface Host {
  readonly process?: {
    readonly env: Readonly<Record<string, string | undefined>>;
    readonly versions?: { readonly node?: string };
    emitWarning?(message: string, options: { type: string; code: string }): void;
  };
  readonly Deno?: { readonly permissions: { querySync(what: object): { state: string } } };
}

const host = globalThis as Host;

/** Why a bundle is not on the addon. */
export const LEFT_BEHIND =
  'a bundler has left the addon behind; mark curvecraft as external to use it';

/** Whether Deno would stop to ask for a permission, or refuse it. */
export function lacksPermission(what: object): boolean {
  return (host.Deno?.permissions.querySync(what).state ?? 'granted') !== 'granted';
}

/** An environment variable, if it is set and may be read. */
export function variable(name: string): string | undefined {
  return lacksPermission({ name: 'env', variable: name }) ? undefined : host.process?.env[name];
}

/** The value of a variable that is one of `allowed`, or unset. */
export function setting(name: string, allowed: readonly string[]): string | undefined {
  const value = variable(name) || undefined;
  if (!value || allowed.includes(value)) return value;
  const message = `expected ${name} to be ${allowed.join(' or ')}, or unset, got "${value}"`;
  throw new CurvecraftError('BACKEND_UNAVAILABLE', message);
}

let hasWarned = false;

/** Says once that WebAssembly stands in, unless the variable that silences it cannot be read. */
function warnOfFallback(reason: string): void {
  if (hasWarned || lacksPermission({ name: 'env', variable: 'CURVECRAFT_BACKEND' })) return;
  host.process?.emitWarning?.(
    `curvecraft runs on WebAssembly, which is slower, because ${reason}. Set CURVECRAFT_BACKEND=wasm to accept that and silence this warning.`,
    { type: 'CurvecraftWarning', code: 'CURVECRAFT_FALLBACK' },
  );
  hasWarned = true;
}

/** Follows `CURVECRAFT_BACKEND`, on a host that has addons. `openAddon` throws if it cannot. */
export function chooseByEnvironment(openAddon: () => Core): BackendChoice {
  if (!host.process?.versions?.node) return {};
  const backend = setting('CURVECRAFT_BACKEND', ['native', 'wasm']);
  try {
    return backend === 'wasm' ? {} : { addon: openAddon() };
  } catch (cause) {
    if (isOverflow(cause)) throw cause;
    const fallbackReason = (cause as Error).message;
    if (!backend) {
      warnOfFallback(fallbackReason);
      return { fallbackReason };
    }
    const message = `CURVECRAFT_BACKEND is native, but ${fallbackReason}`;
    throw new CurvecraftError('BACKEND_UNAVAILABLE', message, { cause });
  }
}
