// An install from a git URL, which builds the last commit, with one curve to keep it short.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { CACHE, fromRoot, ROOT } from '../../scripts/support/paths.js';
import { emptyFolder, exec } from './support/project.js';

/** Installs into an empty project, and gives what the example prints there. */
async function installAndRun(t, env) {
  const cwd = emptyFolder(t);
  const commit = (await exec('git', ['rev-parse', 'HEAD'], { cwd: ROOT })).stdout.trim();
  writeFileSync(join(cwd, 'package.json'), '{ "private": true, "type": "module" }');
  const url = `git+${pathToFileURL(ROOT)}#${commit}`;
  await exec('npm', ['install', '--no-audit', url], {
    cwd,
    env: { CURVECRAFT_CURVES: 'p256', ...env },
  });
  cpSync(fromRoot('examples/quickstart.js'), join(cwd, 'example.js'));
  return (await exec(process.execPath, ['example.js'], { cwd })).stdout;
}

test('it builds both backends and runs the example', async (t) => {
  assert.match(await installAndRun(t), /agrees.*Backend: native/s);
});

test('it downloads no Emscripten, and it survives a failing addon', async (t) => {
  const cache = emptyFolder(t);
  // wasm-bindgen is slow to compile, so it alone comes along.
  for (const name of readdirSync(CACHE).filter((name) => name.startsWith('bindgen-'))) {
    cpSync(join(CACHE, name), join(cache, 'curvecraft', name), { recursive: true });
  }
  const wrapper = join(cache, 'rustc-wrapper');
  const script = '#!/bin/sh\n[ "$CARGO_PKG_NAME" = napi-build ] && exit 1\nexec "$@"\n';
  writeFileSync(wrapper, script, { mode: 0o755 });
  const printed = await installAndRun(t, { XDG_CACHE_HOME: cache, RUSTC_WRAPPER: wrapper });
  assert.match(printed, /agrees.*Backend: wasm.*no addon/s);
  assert.ok(!existsSync(join(cache, 'curvecraft/emscripten-4.0.9')));
});
