// The package's own files, as dist/node reads them. It reaches Node's modules in a way that bundlers
// do not follow, so that one which takes this tree gets WebAssembly, and no error.
import { isOverflow } from '../errors.js';
import { lacksPermission } from './environment.js';

interface NodeModules {
  'node:fs': {
    existsSync(path: string): boolean;
    readFileSync(path: string): Uint8Array;
    readFileSync(path: string, encoding: 'utf8'): string;
    statSync(path: string): { size: number };
  };
  'node:module': { createRequire(path: string): { resolve(name: string): string } };
}

declare const __dirname: string;
declare const module: {
  readonly filename?: string;
  require<Name extends keyof NodeModules>(name: Name): NodeModules[Name];
};

/** Whether a bundler has taken this code away from the package's files. */
export const isBundled = (): boolean => typeof module.filename !== 'string';

/** Node's module of files. */
export const fs = (): NodeModules['node:fs'] => module.require('node:fs');

/** The path of a file in dist/. This code is in a folder of dist/node. */
export const inDist = (file: string): string => `${__dirname}/../../${file}`;

/** The path of a file of one of the package's dependencies, if that is installed. */
export function findDependency(file: string): string | undefined {
  try {
    return module.require('node:module').createRequire(`${module.filename}`).resolve(file);
  } catch (cause) {
    if (isOverflow(cause)) throw cause;
    return undefined;
  }
}

/** The bytes of a WebAssembly module, unless its file is out of reach. */
export function readModule(name: string): Uint8Array | undefined {
  if (isBundled() || lacksPermission({ name: 'read' })) return undefined;
  const path = `${__dirname}/../../modules/${name}.wasm`;
  // The copy is of this realm, which in Jest is not Node's own.
  return fs().existsSync(path) ? new Uint8Array(fs().readFileSync(path)) : undefined;
}
