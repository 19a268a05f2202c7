// npm packs with zlib. libdeflate writes the same format about 5% shorter.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { fromCondaForge } from '../build/installs.js';
import { run } from '../support/process.js';

/**
 * Compresses each of these tarballs again, in its place.
 * @param {string[]} tarballs
 */
export async function squeeze(tarballs) {
  const folder = await fromCondaForge('libdeflate-1.26', ['libdeflate=1.26']);
  for (const path of tarballs) {
    writeFileSync(`${path}.tar`, gunzipSync(readFileSync(path)));
    await run(join(folder, 'bin/libdeflate-gzip'), ['-12', '-f', `${path}.tar`]);
    renameSync(`${path}.tar.gz`, path);
  }
}
