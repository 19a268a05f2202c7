// A short name for what a tool in the cache is made from, the same in every checkout.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { filesUnder, ROOT } from '../support/paths.js';

/**
 * @param {string[]} inputs Files and folders, from the repository's root. Only their content counts.
 * @param {unknown} [settings]
 */
export function fingerprint(inputs, settings) {
  const hash = createHash('sha256').update(JSON.stringify([settings]));
  for (const input of inputs.map((path) => resolve(ROOT, path))) {
    for (const file of statSync(input).isFile() ? [''] : filesUnder(input)) {
      const content = readFileSync(resolve(input, file));
      hash.update(JSON.stringify([file, content.length])).update(content);
    }
  }
  return hash.digest('hex').slice(0, 16);
}
