// The TypeScript side of the protocol, as the core's own program prints it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { filesUnder, fromRoot, ROOT } from '../support/paths.js';
import { TARGET_FOLDER } from './cargo.js';
import { ROWS } from './parts.js';

/** @type {(name: string) => string[]} */
const wordsOf = (name) => name.split(/(?=[A-Z])/).map((word) => word.toLowerCase());

/** @type {(...names: string[]) => string} */
const constant = (...names) => names.flatMap(wordsOf).join('_').toUpperCase();

/** The `numbered!` enums of the key service. */
function keyConstants() {
  const files = filesUnder(fromRoot('core/encoding')).filter((file) => file.endsWith('.rs'));
  const texts = files.map((file) => readFileSync(fromRoot('core/encoding', file), 'utf8'));
  const source = texts.join('\n').replace(/\/\/.*/g, '');
  return Array.from(source.matchAll(/^numbered! \{\s+(\w+) \{([^}]*)\}/gm), ([, name, body]) => {
    const values = body.match(/\w+/g) ?? [];
    const prefix = name.replace(/Operation$/, '');
    const names = values.map((value) => wordsOf(value).join('-'));
    return [
      ...values.map((value, i) => `${constant(prefix, value)} = ${i}`),
      `${constant(prefix, 'Names')} = ${JSON.stringify(names)} as const`,
    ];
  }).flat();
}

/** That, and the number of each curve's row, such as `ROW_P256`. */
export function protocolSource() {
  const program = ['--package', 'curvecraft-protocol', '--profile', 'tool'];
  const args = ['run', '--quiet', '--target-dir', TARGET_FOLDER, ...program];
  const rows = ROWS.map(({ name }, number) => `ROW_${name.toUpperCase()} = ${number}`);
  const constants = [...rows, ...keyConstants()].map((line) => `export const ${line};\n`);
  return execFileSync('cargo', args, { cwd: ROOT, encoding: 'utf8' }) + constants.join('');
}
