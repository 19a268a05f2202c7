import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { delimiter, join } from 'node:path';
import { ROOT } from './paths.js';

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd] The repository's root by default.
 * @property {Record<string, string | undefined>} [env] Changes to the environment.
 * @property {boolean} [capture] Returns the standard output instead of showing it.
 * @property {boolean} [yields] Gives way to other programs, where they want the CPU too.
 */

/**
 * Runs a program, and rejects unless it succeeds.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<string>}
 */
export function run(program, args, { cwd = ROOT, env, capture = false, yields = false } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: ['ignore', capture ? 'pipe' : 'inherit', 'inherit'],
    });
    if (yields && child.pid) setPriority(child.pid, Math.min(getPriority() + 5, 19));
    let output = '';
    child.stdout?.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
    child.on('error', (cause) => reject(new Error(`cannot run ${program}: ${cause.message}`)));
    child.on('close', (code) => {
      if (code === 0) resolve(output);
      else reject(new Error(`${[program, ...args].join(' ')} failed\n${output}`.trim()));
    });
  });
}

/**
 * Runs npm: the one that runs this script, if one does.
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function npm(args, options) {
  const script = process.env.npm_execpath;
  return script?.endsWith('npm-cli.js')
    ? run(process.execPath, [script, ...args], options)
    : run('npm', args, options);
}

/**
 * The full path of a program on PATH, or in `folders`.
 * @param {string} name
 * @param {string[]} [folders]
 */
export function which(name, folders = (process.env.PATH ?? '').split(delimiter)) {
  const files = process.platform === 'win32' ? [`${name}.exe`, `${name}.bat`] : [name];
  return folders.flatMap((folder) => files.map((file) => join(folder, file))).find(existsSync);
}

/**
 * Reports progress on the standard error, so that `npm pack` prints the tarball's name alone.
 * @param {string} message
 */
export function say(message) {
  console.error(`curvecraft: ${message}`);
}

/**
 * Reports what must not be missed.
 * @param {string[]} lines
 */
export function warn(...lines) {
  const rule = '!'.repeat(78);
  console.error(['', rule, ...lines.map((line) => `! ${line}`), rule, ''].join('\n'));
}

/**
 * Runs a script's body, and turns its failure into one message and an exit code.
 * @param {() => Promise<void>} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    say(error instanceof Error ? error.message : String(error));
    process.exitCode = 1;
  }
}
