// The numbers of requests and answers, read from the core's `numbered!` enums.
import { readFileSync } from 'node:fs';
import { filesUnder, fromRoot } from '../support/paths.js';
import { ROWS } from './parts.js';

/** @type {(name: string) => string[]} */
const wordsOf = (name) => name.split(/(?=[A-Z])/).map((word) => word.toLowerCase());

/** @type {(...names: string[]) => string} */
const constant = (...names) => names.flatMap(wordsOf).join('_').toUpperCase();

/** The core's source, without its comments. */
function readCore() {
  const files = filesUnder(fromRoot('core')).filter((file) => file.endsWith('.rs'));
  const texts = files.map((file) => readFileSync(fromRoot('core', file), 'utf8'));
  return texts.join('\n').replace(/\/\/.*/g, '');
}

/**
 * For the enum `Hash`: `HASH_SHA1` and so on, and its values in a row as `HASH_NAMES`, spelt
 * `like-this`, and as `HASH_MEMBERS`, spelt `likeThis`. An operation of a scheme also has that scheme's
 * number in its high byte, and `EcdsaOperation::Sign` is `ECDSA_SIGN`. Public constants of one byte
 * keep their names, and `ROW_P256` is that curve's number.
 */
export function protocolSource() {
  const core = readCore();
  const schemes = Array.from(
    core.matchAll(/^ +\w+ => \w+::(\w+Operation),$/gm),
    (match) => match[1],
  );
  const lines = ROWS.map(({ name }, number) => `ROW_${name.toUpperCase()} = ${number}`);
  for (const [, name, body] of core.matchAll(/^numbered! \{\s+(\w+) \{([^}]*)\}/gm)) {
    const values = body.match(/\w+/g) ?? [];
    const prefix = name.replace(/Operation$/, '');
    const scheme = Math.max(0, schemes.indexOf(name)) << 8;
    const names = values.map((value) => wordsOf(value).join('-'));
    const keys = values.map((value) => value[0].toLowerCase() + value.slice(1));
    lines.push(
      ...values.map((value, i) => `${constant(prefix, value)} = ${scheme + i}`),
      `${constant(prefix, 'Names')} = ${JSON.stringify(names)} as const`,
      `${constant(prefix, 'Members')} = ${JSON.stringify(keys)} as const`,
    );
  }
  for (const [, name, value] of core.matchAll(/^pub const (\w+): u8 = (\d+);/gm)) {
    lines.push(`${name} = ${value}`);
  }
  return lines.map((line) => `export const ${line};\n`).join('');
}
