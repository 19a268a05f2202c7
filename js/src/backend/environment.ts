import { CurvecraftError } from '../errors.js';
import type { BackendChoice, Core } from './core.js';

declare const process: { readonly env: Readonly<Record<string, string | undefined>> };

/** Follows `CURVECRAFT_BACKEND` and `CURVECRAFT_KERNELS`. `openAddon` throws if it cannot. */
export function chooseByEnvironment(openAddon: (portable: boolean) => Core): BackendChoice {
  const backend = setting('CURVECRAFT_BACKEND', ['native', 'wasm']);
  const portable = setting('CURVECRAFT_KERNELS', ['portable']) !== undefined;
  if (backend === 'wasm') return {};
  try {
    return { addon: openAddon(portable) };
  } catch (cause) {
    const fallbackReason = cause instanceof Error ? cause.message : String(cause);
    if (backend === undefined) return { fallbackReason };
    const message = `CURVECRAFT_BACKEND is native, but ${fallbackReason}`;
    throw new CurvecraftError('BACKEND_UNAVAILABLE', message, { cause });
  }
}

/** An environment variable, if it is set and may be read. */
export function variable(name: string): string | undefined {
  try {
    return process.env[name];
  } catch {
    // Deno throws unless it was given --allow-env.
    return undefined;
  }
}

function setting(name: string, allowed: readonly string[]): string | undefined {
  const value = variable(name);
  if (!value) return undefined;
  if (allowed.includes(value)) return value;
  const message = `expected ${name} to be ${allowed.join(' or ')}, or unset, got "${value}"`;
  throw new CurvecraftError('BACKEND_UNAVAILABLE', message);
}
