// The TypeScript side of the protocol, as the core's own program prints it.
import { execFileSync } from 'node:child_process';
import { ROOT } from '../support/paths.js';
import { TARGET_FOLDER } from './cargo.js';
import { ROWS } from './parts.js';

/** That, and the number of each curve's row, such as `ROW_P256`. */
export function protocolSource() {
  const program = ['--package', 'curvecraft-protocol', '--profile', 'tool'];
  const args = ['run', '--quiet', '--target-dir', TARGET_FOLDER, ...program];
  const rows = ROWS.map(({ name }, number) => `ROW_${name.toUpperCase()} = ${number}`);
  const constants = rows.map((line) => `export const ${line};\n`);
  return execFileSync('cargo', args, { cwd: ROOT, encoding: 'utf8' }) + constants.join('');
}
