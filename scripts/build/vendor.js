// The package has no runtime dependencies. Each file of js/src/vendor/ names parts of a library, and
// the build replaces it by those parts, with the library's licence.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot, ROOT, write } from '../support/paths.js';

const SOURCE = fromRoot('js/src/vendor');

/** The names of the libraries that those files import. */
export const vendoredLibraries = () =>
  readdirSync(SOURCE).flatMap((file) => {
    const imports = readFileSync(join(SOURCE, file), 'utf8').matchAll(
      / from '((?:@[^/]+\/)?[^/']+)/g,
    );
    return Array.from(imports, ([, name]) => name);
  });

/** @param {string} library The folder of a package. */
function licenceOf(library) {
  const file = readdirSync(fromRoot(library)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${library} has no licence file`);
  const name = library.replace(/.*node_modules\//, '');
  return `/*! Includes ${name}.\n\n${readFileSync(fromRoot(library, file), 'utf8')}*/\n`;
}

/**
 * Bundles each file into `folder`, for any host.
 * @param {string} folder
 */
export async function bundleVendor(folder) {
  const { build } = await import('esbuild');
  for (const file of readdirSync(SOURCE).filter((name) => !name.endsWith('.d.ts'))) {
    const { outputFiles, metafile } = await build({
      entryPoints: [join(SOURCE, file)],
      absWorkingDir: ROOT,
      bundle: true,
      platform: 'neutral',
      mainFields: ['module', 'main'],
      target: 'es2022',
      legalComments: 'none',
      metafile: true,
      write: false,
    });
    const libraries = Object.keys(metafile.inputs).flatMap(
      (input) => input.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
    );
    const licences = [...new Set(libraries)].map(licenceOf).join('');
    write(join(folder, file.replace(/\.ts$/, '.js')), licences + outputFiles[0].text);
  }
}
