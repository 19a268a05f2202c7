// Temporary projects, and Node processes that run in them.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT } from '../support/host.js';

/** An empty folder that ends with the test. */
export function emptyFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'curvecraft ')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A copy of what Node loads of the package, without the addons. */
export function copyWithoutAddons() {
  const folder = emptyFolder();
  for (const path of ['package.json', 'dist/node', 'dist/modules']) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  return folder;
}

/** Calls `body` in a new Node process, where it has only `require`, and returns its result. */
export function inNewProcess(body, { cwd = ROOT, env, flags = [], input } = {}) {
  const program = `Promise.resolve((${body})(require, ${JSON.stringify(input)}))
    .catch(({ code, message }) => ({ code, message }))
    .then((result) => console.log(JSON.stringify(result)))`;
  const unforced = { CURVECRAFT_BACKEND: '', CURVECRAFT_KERNELS: '' };
  const options = { cwd, env: { ...process.env, ...unforced, ...env }, stdio: 'pipe' };
  return JSON.parse(execFileSync(process.execPath, [...flags, '--eval', program], options));
}
