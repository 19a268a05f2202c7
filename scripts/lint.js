// `npm run lint`: the formatters, the linters and the type checker, with warnings as errors.
import { join } from 'node:path';
import { writeSources } from './build/generated.js';
import { fromCondaForge } from './build/installs.js';
import { writePrograms } from './build/programs.js';
import { ensureDependencies, ensureRustTarget, findEmscripten } from './build/tools.js';
import { fromRoot } from './support/paths.js';
import { main, run, say, which } from './support/process.js';

const WASM = 'wasm32-unknown-unknown';

/** @type {(script: string, ...args: string[]) => Promise<string>} */
const tool = (script, ...args) =>
  run(process.execPath, [fromRoot('node_modules', script), ...args]);

/** @type {(args: string[], env?: Record<string, string>) => Promise<string>} */
const clippy = (args, env) =>
  run('cargo', ['clippy', '--quiet', ...args, '--', '-Dwarnings'], { env });

await main(async () => {
  await ensureDependencies();
  say('Biome and tsc');
  await tool('@biomejs/biome/bin/biome', 'ci', '--error-on-warnings');
  writeSources();
  for (const project of ['.', 'scripts', 'bench-web', 'js/cli', 'js/elliptic']) {
    await tool('typescript/bin/tsc', '--noEmit', '--project', project);
  }

  if (which('micromamba') || process.env.CI) {
    say('actionlint');
    const folder = await fromCondaForge('actionlint-1.7.12', ['actionlint=1.7.12']);
    await run(join(folder, 'bin/actionlint'), ['.github/workflows/platforms.yml']);
  } else say('skipping actionlint, which needs micromamba');

  say('rustfmt and clippy');
  writePrograms();
  await run('cargo', ['fmt', '--all', '--check']);
  await clippy(['--workspace', '--all-targets', '--all-features']);
  // The fuzz targets are a workspace of their own.
  const fuzz = ['--manifest-path', 'checks/fuzz/Cargo.toml'];
  await run('cargo', ['fmt', ...fuzz, '--check']);
  await clippy([...fuzz, '--no-default-features', '--features=keys,lab', '--target-dir', 'target']);
  // The WebAssembly build has code of its own, and its C, whose warnings are errors too.
  await ensureRustTarget(WASM);
  const emscripten = await findEmscripten(true);
  const modules = ['--target', WASM, '--package', 'curvecraft-wasm'];
  // Without the features, `==` on a secret does not compile.
  await clippy(modules, emscripten);
  await clippy([...modules, '--features', 'lab,keys', '--bin=lab', '--bin=keys'], emscripten);
});
