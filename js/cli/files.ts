// Reading the files that a call names, and the password of a key file.
import { openSync, readSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { isatty } from 'node:tty';
import { CurvecraftError } from '../src/errors.js';
import { UsageError } from './command.js';

/** The longest key or signature file. */
const MOST_BYTES = 1 << 20;

/** What the help of a command that reads a key file says of passwords. */
export const PASSWORD_NOTE =
  'A password comes from the variable CURVECRAFT_PASSWORD, or else from a prompt.';

/** Reads at most `most` further bytes of a file, and none at its end. `-` is the standard input. */
export function readerOf(path: string): (most: number) => Buffer {
  let file = path === '-' ? 0 : undefined;
  return (most) => {
    try {
      file ??= openSync(path, 'r');
      const piece = Buffer.allocUnsafe(most);
      return piece.subarray(0, readSync(file, piece));
    } catch (error) {
      throw new UsageError(`cannot read ${path}: ${(error as Error).message}`);
    }
  };
}

/** The whole of a key file or a signature. */
export function readWhole(path: string): Buffer {
  const [next, pieces] = [readerOf(path), [] as Buffer[]];
  for (let length = 0; length <= MOST_BYTES; ) {
    const piece = next(1 << 16);
    if (piece.length === 0) return Buffer.concat(pieces);
    pieces.push(piece);
    length += piece.length;
  }
  throw new CurvecraftError('LIMIT_EXCEEDED', `${path} is over ${MOST_BYTES} bytes`);
}

/** Asks on the terminal, which does not show what is typed. */
async function askPassword(): Promise<string> {
  const output = new Writable({ write: (_text, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  const stop = (): never => process.exit(130);
  terminal.on('SIGINT', stop).on('close', stop);
  process.stderr.write('Password: ');
  const password = await terminal.question('');
  terminal.off('close', stop).close();
  process.stderr.write('\n');
  return password;
}

/** What `read` makes of a key file, with its password if it needs one. */
export async function readKeyFile<T>(
  path: string,
  read: (file: Uint8Array, options?: { password: string }) => T,
): Promise<{ result: T; isEncrypted: boolean }> {
  const file = readWhole(path);
  try {
    return { result: read(file), isEncrypted: false };
  } catch (error) {
    if (!(error instanceof CurvecraftError) || error.reason !== 'password-required') throw error;
    const canAsk = isatty(0) && path !== '-';
    const password = process.env.CURVECRAFT_PASSWORD ?? (canAsk ? await askPassword() : undefined);
    if (password !== undefined) return { result: read(file, { password }), isEncrypted: true };
    const message = `${path} is encrypted: set CURVECRAFT_PASSWORD, or run this in a terminal`;
    throw new CurvecraftError(error.code, message, { reason: error.reason });
  } finally {
    file.fill(0);
  }
}
