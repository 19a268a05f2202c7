// A copy of the package that has loaded nothing yet, for tests that watch it load.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { ROOT } from './host.js';

const require = createRequire(import.meta.url);

/** A new copy, or a list of these entry points of one. The one that other tests use stays as it is, and spies end with this test. */
export function freshPackage(...entries) {
  onTestFinished(() => vi.restoreAllMocks());
  const isOurs = ([path]) => path.startsWith(join(ROOT, 'dist'));
  const evict = () =>
    Object.entries(require.cache)
      .filter(isOurs)
      .map((entry) => {
        delete require.cache[entry[0]];
        return entry;
      });
  const shared = evict();
  try {
    return entries.length > 0 ? entries.map((entry) => require(entry)) : require('curvecraft');
  } finally {
    evict();
    Object.assign(require.cache, Object.fromEntries(shared));
  }
}
