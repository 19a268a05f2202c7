// The code signature of a Mach-O file, without which Apple silicon loads no library. LLVM's readers
// do not check one. Its layout is that of xnu's `cs_blobs.h`.
import { createHash } from 'node:crypto';

const LC_CODE_SIGNATURE = 0x1d;
const CODE_DIRECTORY = 0xfade0c02;
const AD_HOC = 2;
const SHA256 = 2;

/**
 * Where the signature starts, if there is one.
 * @param {Buffer} file
 */
function findSignature(file) {
  for (let left = file.readUInt32LE(16), at = 32; left > 0; left--) {
    if (file.readUInt32LE(at) === LC_CODE_SIGNATURE) return file.readUInt32LE(at + 8);
    at += file.readUInt32LE(at + 4);
  }
  return undefined;
}

/**
 * Whether a 64-bit file is signed ad hoc, with the right hash of every page before the signature.
 * @param {Buffer} file
 */
export function hasAdHocSignature(file) {
  const start = findSignature(file);
  if (start === undefined) return false;
  const directory = file.subarray(start + file.readUInt32BE(start + 16));
  const [magic, , , flags, hashes, , , pages, limit] = Array.from({ length: 9 }, (_, i) =>
    directory.readUInt32BE(4 * i),
  );
  const pageSize = 2 ** directory[39];
  const expected = Array.from({ length: Math.ceil(start / pageSize) }, (_, i) =>
    createHash('sha256')
      .update(file.subarray(i * pageSize, Math.min((i + 1) * pageSize, start)))
      .digest(),
  );
  return (
    magic === CODE_DIRECTORY &&
    (flags & AD_HOC) !== 0 &&
    directory[37] === SHA256 &&
    limit === start &&
    directory.subarray(hashes, hashes + 32 * pages).equals(Buffer.concat(expected))
  );
}
