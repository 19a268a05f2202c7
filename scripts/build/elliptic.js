// Builds the second package, `curvecraft-elliptic`, into js/elliptic/dist/ and lib/.
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { fromRoot, ROOT, write } from '../support/paths.js';

/** The files of elliptic that programs import by their paths, and what each exports. */
const INNER = {
  elliptic: '',
  'elliptic/curves': '.curves',
  'elliptic/utils': '.utils',
  'elliptic/ec/index': '.ec',
  'elliptic/ec/key': '.ec.KeyPair',
  'elliptic/ec/signature': '.ec.Signature',
  'elliptic/eddsa/index': '.eddsa',
};

/** One CommonJS file, as elliptic's dependents require it. */
export async function buildElliptic() {
  const { build } = await import('esbuild');
  const licence = readFileSync(fromRoot('node_modules/@noble/hashes/LICENSE'), 'utf8');
  await build({
    // ethers 5 takes the default of whatever has `__esModule`, so the exports are a plain object.
    stdin: {
      contents: "import * as elliptic from './index.js'; module.exports = { ...elliptic };",
      resolveDir: fromRoot('js/elliptic/src'),
    },
    absWorkingDir: fromRoot('js/elliptic'),
    outfile: 'dist/index.cjs',
    bundle: true,
    format: 'cjs',
    target: 'es2022',
    tsconfigRaw: {},
    external: ['bn.js', 'curvecraft'],
    banner: { js: `/*! Includes @noble/hashes.\n\n${licence}*/\n'use strict';` },
    // What Node reads for the names that `import` may take.
    footer: { js: '0 && (module.exports = { version, ec, eddsa, curve, curves, rand, utils });' },
  });
  for (const [path, member] of Object.entries(INNER)) {
    const main = `${'../'.repeat(path.split('/').length)}dist/index.cjs`;
    write(
      fromRoot('js/elliptic/lib', `${path}.js`),
      `module.exports = require('${main}')${member};\n`,
    );
  }
}

/** Lets it find its peer in this checkout, for the tests and the benchmark. */
export function ensureEllipticPeer() {
  const link = fromRoot('js/elliptic/node_modules/curvecraft');
  mkdirSync(dirname(link), { recursive: true });
  if (!existsSync(link)) symlinkSync(ROOT, link, 'junction');
}
