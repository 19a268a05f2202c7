// A stamp records the files and the settings that an output was made from, with a hash of their
// content. Times play no part, so a stamp holds after a checkout and on another machine.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { filesUnder, ROOT, readJson, write } from '../support/paths.js';

/** @type {(content: string | Uint8Array) => string} */
export const hash = (content) => createHash('sha256').update(content).digest('hex');

/** @type {Map<string, string>} */
const seen = new Map();

/**
 * The hash of a file or folder as this run first saw it.
 * @param {string} input Relative to the repository's root.
 * @returns {string}
 */
export function hashOfInput(input) {
  let known = seen.get(input);
  if (known === undefined) {
    const path = resolve(ROOT, input);
    if (!existsSync(path)) known = 'absent';
    else if (statSync(path).isFile()) known = hash(readFileSync(path));
    else known = fingerprint(filesUnder(path).map((file) => `${input}/${file}`));
    seen.set(input, known);
  }
  return known;
}

/** @type {(inputs: string[], settings?: unknown) => string} */
const fingerprint = (inputs, settings) =>
  hash(JSON.stringify([settings, inputs, inputs.map(hashOfInput)]));

/**
 * Whether `output` was made with these settings from files that have not changed since.
 * @param {string} output
 * @param {unknown} settings
 */
export function isFresh(output, settings) {
  if (!existsSync(output) || !existsSync(`${output}.stamp`)) return false;
  const stamp = readJson(`${output}.stamp`);
  return stamp.hash === fingerprint(stamp.inputs, settings);
}

/**
 * Records what `output` was made from.
 * @param {string} output
 * @param {unknown} settings
 * @param {string[]} inputs Relative to the repository's root.
 */
export function stamp(output, settings, inputs) {
  write(`${output}.stamp`, JSON.stringify({ hash: fingerprint(inputs, settings), inputs }));
}

/**
 * The source files that Cargo says a library was compiled from.
 * @param {string} listing The path of its `.d` file.
 */
export function sourcesIn(listing) {
  const [rule] = readFileSync(listing, 'utf8').split(/\r?\n/);
  return rule
    .split(/(?<!\\) /)
    .slice(1)
    .map((path) => relative(ROOT, path.replaceAll('\\ ', ' ')).replaceAll('\\', '/'))
    .filter((path) => !path.startsWith('target/'));
}

/** Where compiled modules and addons wait, with their stamps, to be laid out in dist/. */
export const STORE = join(ROOT, 'target/curvecraft');
