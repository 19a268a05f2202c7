// The project that run.js has installed the tarball into, and programs that run in it.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';

export const { PROJECT, TARBALL } = process.env;

/** A program among the installed tools. */
export const tool = (name) => join(PROJECT, '../node_modules/.bin', name);

/** Runs a program to its end, and gives its `stdout` and `stderr`. */
export function exec(program, args, { cwd = PROJECT, env, timeout = 1_800_000 } = {}) {
  const options = { cwd, timeout, env: { ...process.env, NODE_TEST_CONTEXT: undefined, ...env } };
  return promisify(execFile)(program, args, options).catch((error) =>
    assert.fail(`${error.message}\n${error.stdout}`),
  );
}

/** Runs a program that prints JSON, and nothing else but the one `warning` of a fallback if given. */
export async function resultOf(program, args, { warning, ...options } = {}) {
  const { stdout, stderr } = await exec(program, args, { timeout: 120_000, ...options });
  assert.match(stderr, warning ?? /^$/);
  assert.equal(stderr.match(/CURVECRAFT_FALLBACK/g)?.length, warning && 1);
  return JSON.parse(stdout);
}

/** Runs `body` beside a program, then ends the program and whatever it started. */
export async function beside(program, args, body) {
  const child = spawn(program, args, { cwd: PROJECT, detached: true, stdio: 'ignore' });
  const ended = once(child, 'exit');
  try {
    return await Promise.race([body(), ended.then(() => assert.fail(`${program} ended early`))]);
  } finally {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    await ended;
  }
}

/** An empty folder that ends with the test `t`. */
export function emptyFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'curvecraft-'));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A port on the loopback address that nothing listens on. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** The JSON at `url`, from a server that may still be starting. */
export async function fetchWhenUp(url) {
  for (let tries = 0; tries < 300; tries++) {
    const response = await fetch(url).catch(() => setTimeout(200));
    if (response) return response.ok ? response.json() : assert.fail(await response.text());
  }
  assert.fail(`nothing answered at ${url}`);
}
