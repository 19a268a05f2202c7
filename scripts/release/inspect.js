// What can be checked of a released addon without running it, by LLVM's readers.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { GLIBC, MACOS } from '../build/platforms.js';
import { ROOT } from '../support/paths.js';
import { run, which } from '../support/process.js';
import { hasAdHocSignature } from './signature.js';

const ENTRY = 'napi_register_module_v1';

/** @typedef {(...flags: string[]) => Promise<string>} Read */
/** Whether each requirement is met, by its wording. @typedef {Record<string, boolean>} Findings */

/** The path of `llvm-readobj`, which rustup has as a component. */
async function findReader() {
  const libraries = await run('rustc', ['--print', 'target-libdir'], { capture: true });
  const find = () => which('llvm-readobj', [join(libraries.trim(), '../bin')]);
  if (!find()) await run('rustup', ['component', 'add', 'llvm-tools']);
  return find() ?? 'llvm-readobj';
}

/** The first group of each match. @type {(text: string, pattern: RegExp) => string[]} */
const all = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

/** @type {(names: string[], pattern: RegExp) => boolean} */
const areAll = (names, pattern) => names.length > 0 && names.every((name) => pattern.test(name));

/** @type {(read: Read) => Promise<string[]>} */
const needed = async (read) => all(await read('--needed-libs'), /^ {2}(\S+)$/gm);

/** @type {(read: Read, isMusl: boolean) => Promise<Findings>} */
async function elf(read, isMusl) {
  const versions = all(await read('--version-info'), /GLIBC_([\d.]+)/g);
  const own = isMusl ? /^libc\.so$/ : /^(ld-linux-.*|lib(c|dl|pthread))\.so\.\d$/;
  return {
    [`exports ${ENTRY}`]: (await read('--dyn-symbols')).includes(`Name: ${ENTRY}`),
    'needs the C library alone': areAll(await needed(read), own),
    [`needs no glibc after ${GLIBC}`]: versions.every(
      (version) => !isMusl && version.localeCompare(GLIBC, 'en', { numeric: true }) <= 0,
    ),
    'is stripped': !(await read('--sections')).includes('.symtab'),
  };
}

/** @type {(read: Read, signed: Buffer | undefined) => Promise<Findings>} */
async function machO(read, signed) {
  const libraries = (await needed(read)).filter((name) => name !== 'curvecraft.node');
  const [version] = all(await read('--macho-version-min'), /Version: ([\d.]+)/g);
  return {
    [`exports ${ENTRY}`]: (await read('--symbols')).includes(`Name: _${ENTRY} `),
    "needs the system's libraries alone": areAll(libraries, /^\/usr\/lib\/lib\w+\.\w+\.dylib$/),
    [`loads on macOS ${MACOS}`]: version === MACOS,
    'has a sound ad-hoc signature': !signed || hasAdHocSignature(signed),
  };
}

/** @type {(read: Read) => Promise<Findings>} */
async function coff(read) {
  const own = /^(api-ms-win-[\w-]+|kernel32|ntdll|bcryptprimitives)\.dll$/i;
  return {
    [`exports ${ENTRY}`]: (await read('--coff-exports')).includes(`Name: ${ENTRY}\n`),
    "needs the system's libraries alone": areAll(await needed(read), own),
  };
}

/**
 * The requirements of a released addon for `target` that the file does not meet.
 * @param {string} target
 * @param {string} path
 */
export async function unmetRequirements(target, path) {
  const [reader, bytes, [cpu]] = [await findReader(), readFileSync(path), target.split('-')];
  /** @type {Read} */
  const read = (...flags) => run(reader, [...flags, path], { capture: true });
  const findings = {
    [`is for ${cpu}`]: (await read('--file-header')).includes(`Arch: ${cpu}\n`),
    'names no folder of its builder': ![ROOT, `${homedir()}/.`].some((name) =>
      bytes.includes(name),
    ),
    ...(target.includes('linux') && (await elf(read, target.endsWith('musl')))),
    ...(target.includes('apple') && (await machO(read, cpu === 'aarch64' ? bytes : undefined))),
    ...(target.includes('windows') && (await coff(read))),
  };
  return Object.entries(findings).flatMap(([requirement, isMet]) => (isMet ? [] : requirement));
}
