// Where the binaries that ship are, and which curve each is for.
import { moduleOf, ROWS } from '../../scripts/build/parts.js';
import { fromRoot } from '../../scripts/support/paths.js';

/** @type {(part: string) => string} */
export const shippedModule = (part) => fromRoot('dist/modules', `${moduleOf(part)}.wasm`);

/** The one addon that is proved. */
export const SHIPPED_ADDON = fromRoot('dist/addons/linux-x64-gnu.node');

/** The row of the curve under a part. @type {(part: string) => (typeof ROWS)[number]} */
export function rowOf(part) {
  const row = ROWS.find(({ name, apart = {} }) => name === part || part in apart);
  if (!row) throw new Error(`${part} is on no curve`);
  return row.ristrettoOf ? rowOf(row.ristrettoOf) : row;
}
