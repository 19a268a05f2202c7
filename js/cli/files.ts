// Reading the files that a call names, and the password of a key file.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { CurvecraftError } from '../src/errors.js';
import { UsageError } from './command.js';

/** The longest key or signature file. */
const MOST_BYTES = 1 << 20;

/** What the help of a command that reads a key file says of passwords. */
export const PASSWORD_NOTE =
  'A password comes from the variable CURVECRAFT_PASSWORD, or else from a prompt.';

/** A file in pieces. `-` is the standard input. */
export async function* piecesOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 });
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${(error as Error).message}`);
  }
}

/** A whole file of at most `most` bytes. */
export async function readWhole(path: string, most = MOST_BYTES): Promise<Buffer> {
  const pieces = [];
  let length = 0;
  for await (const piece of piecesOf(path)) {
    pieces.push(piece);
    length += piece.length;
    if (length > most) throw new CurvecraftError('LIMIT_EXCEEDED', `${path} is over ${most} bytes`);
  }
  return Buffer.concat(pieces);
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
  const file = await readWhole(path);
  try {
    return { result: read(file), isEncrypted: false };
  } catch (error) {
    if (!(error instanceof CurvecraftError) || error.reason !== 'password-required') throw error;
    const canAsk = process.stdin.isTTY && path !== '-';
    const password = process.env.CURVECRAFT_PASSWORD ?? (canAsk ? await askPassword() : undefined);
    if (password !== undefined) return { result: read(file, { password }), isEncrypted: true };
    const message = `${path} is encrypted: set CURVECRAFT_PASSWORD, or run this in a terminal`;
    throw new CurvecraftError(error.code, message, { reason: error.reason });
  } finally {
    file.fill(0);
  }
}
