// For scripts outside vitest. A process keeps one backend, so each backend gets a process.
import { spawnSync } from 'node:child_process';

/** Runs `body` on the backend that CURVECRAFT_BACKEND names, or else this script again on each. */
export async function onEachBackend(body) {
  if (process.env.CURVECRAFT_BACKEND) return body(process.env.CURVECRAFT_BACKEND);
  for (const backend of ['native', 'wasm']) {
    const env = { ...process.env, CURVECRAFT_BACKEND: backend };
    const command = [...process.execArgv, ...process.argv.slice(1)];
    if (spawnSync(process.execPath, command, { env, stdio: 'inherit' }).status !== 0) {
      process.exitCode = 1;
    }
  }
}
