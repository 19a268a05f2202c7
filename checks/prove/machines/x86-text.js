// The functions and constants of an x86-64 ELF library that has no names. GNU objdump decodes it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromCondaForge } from '../../../scripts/build/installs.js';
import { demand } from '../refusal.js';

/** @typedef {{ name: string, args: string[] }} Instruction In Intel's order: the destination first. */
/** @typedef {{ address: number, text: string, body: Instruction[] }} Func */

const LOADED = 1;
const WRITABLE = 2;

const BINUTILS = '2.44';

/** Installs objdump, and gives its path. */
export async function findObjdump() {
  const folder = await fromCondaForge(`binutils-${BINUTILS}`, [
    `binutils_impl_linux-64=${BINUTILS}`,
  ]);
  return join(folder, 'bin/x86_64-conda-linux-gnu-objdump');
}

/** The byte at each address that is loaded from the file and cannot be written. @param {Buffer} file */
function constantsOf(file) {
  demand(
    file.toString('latin1', 0, 5) === '\x7fELF\x02' && file[18] === 62,
    'it is not ELF for x86-64',
  );
  const word = (/** @type {number} */ at) => Number(file.readBigUInt64LE(at));
  const segments = Array.from({ length: file.readUInt16LE(56) }, (_, i) => word(32) + 56 * i)
    .filter((at) => file.readUInt32LE(at) === LOADED && !(file.readUInt32LE(at + 4) & WRITABLE))
    .map((at) => ({ offset: word(at + 8), start: word(at + 16), size: word(at + 32) }));
  return (/** @type {number} */ address) => {
    const segment = segments.find(({ start, size }) => address >= start && address < start + size);
    return segment && file[segment.offset + address - segment.start];
  };
}

/** @type {(line: string) => Instruction} */
function instruction(line) {
  // An address relative to the instruction is spelled out in a comment.
  const plain = line.replace(/\[rip[^\]]*\](.*?) *# (?:0x)?(\w+).*/, '[0x$2]$1');
  const [name, args] = plain.split(/ +(.*)/);
  return { name, args: args ? args.trim().split(',') : [] };
}

/**
 * The functions that match `wanted` and run straight to their `ret`, with no jump and no call.
 * @param {string} objdump
 * @param {string} path
 * @param {RegExp} wanted
 */
export function disassemble(objdump, path, wanted) {
  const constantAt = constantsOf(readFileSync(path));
  const args = ['--disassemble', '--section=.text', '-Mintel', '--no-show-raw-insn', path];
  const listing = execFileSync(objdump, args, { encoding: 'latin1', maxBuffer: 2 ** 29 });
  // A function follows padding, or the end of another, which may be a call that does not return.
  const pieces = listing
    .replace(/\t(ret|int3|ud2|jmp|call|(data16 |cs )*nop|xchg +ax,ax).*\n/g, '$&\0')
    .split('\0');
  /** @type {Func[]} */
  const functions = [];
  for (const piece of pieces.filter((piece) => wanted.test(piece))) {
    const text = piece.slice(0, Math.max(0, piece.indexOf('\tret')));
    if (!wanted.test(text) || text.includes('\tj')) continue;
    const body = Array.from(text.matchAll(/:\t(.*)/g), ([, line]) => instruction(line));
    functions.push({ address: Number.parseInt(piece, 16), text, body });
  }
  return { functions, constantAt };
}
