// Bundles test files into one script that needs nothing but the package.
import { join } from 'node:path';
import { build } from 'esbuild';
import { filesUnder } from '../../../scripts/support/paths.js';
import { provided, ROOT } from '../support/host.js';

const TESTS = join(ROOT, 'js/test');

/** The tests of our own API that need no program or module of the host's. */
export const PORTABLE_TESTS = filesUnder(TESTS).filter((file) =>
  /^(?!compat).*\.all\.test\.js$/.test(file),
);

/** Writes a script that runs `files`. `ending` is its last code, which has `runTests(log)`. */
export function bundleTests({ files, ending, provide, ...options }) {
  const importers = files.map((file) => `'${file}': () => import('./${file}')`);
  const contents = `
    import { runFiles } from './harness/runner.js';
    const runTests = (log) => runFiles({ ${importers} }, log);
    ${ending}`;
  return build({
    stdin: { contents, resolveDir: TESTS },
    bundle: true,
    format: 'esm',
    define: { PROVIDED: JSON.stringify({ ...provided(), ...provide }) },
    ...options,
    alias: { vitest: join(TESTS, 'harness/vitest.js'), ...options.alias },
  });
}
