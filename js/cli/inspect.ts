import { describeKeys } from '../src/keys/import-any.js';
import type { Command } from './command.js';
import { PASSWORD_NOTE, readKeyFile } from './files.js';
import { columns } from './terminal.js';

/** `curvecraft inspect`. */
export const inspect: Command = {
  synopsis: 'FILE',
  summary: "Shows a key file's format, curve and public key. It never prints a secret.",
  operands: [1, 1],
  options: {},
  notes: `FILE may be - for the standard input. ${PASSWORD_NOTE}`,

  async run({ operands: [path], print }) {
    const { result, isEncrypted } = await readKeyFile(path, describeKeys);
    const keys = result.map(({ format, curve, publicKey, secretKey, kid, hash }) => ({
      format,
      curve: curve.name,
      publicKey: Buffer.from(publicKey).toString('hex'),
      hasSecret: secretKey?.fill(0) !== undefined,
      isEncrypted,
      kid,
      hash,
    }));
    for (const [i, { format, curve, publicKey, hasSecret, kid, hash }] of keys.entries()) {
      const facts = {
        Format: format,
        Curve: curve,
        'Public key': publicKey,
        'Secret key': hasSecret ? `yes${isEncrypted ? ', under a password' : ''}` : 'no',
        ...(kid !== undefined && { 'Key ID': kid }),
        ...(hash && { Hash: hash }),
      };
      if (keys.length > 1) print(`Key ${i + 1} of ${keys.length}`);
      print(...columns(Object.entries(facts)));
    }
    return { json: keys.length === 1 ? keys[0] : { keys } };
  },
};
