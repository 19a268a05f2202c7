// OpenSSL as an oracle: through node:crypto, and through the `openssl` command for SM2.
import { execFileSync, spawnSync } from 'node:child_process';
import crypto from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toHex } from './bytes.js';
import { element, integer, parse } from './der.js';

const EC_PUBLIC_KEY = element(6, [0x2a, 0x86, 0x48, 0xce, 0x3d, 2, 1]);

function objectIdentifier(dotted) {
  const [first, second, ...rest] = dotted.split('.').map(Number);
  const digits = (arc, more) => [...(arc > 127 ? digits(arc >> 7, 128) : []), (arc & 127) | more];
  return element(6, ...[40 * first + second, ...rest].map((arc) => digits(arc, 0)));
}

const algorithm = ({ oid }) => element(0x30, EC_PUBLIC_KEY, objectIdentifier(oid));
const spki = (facts, key) => element(0x30, algorithm(facts), element(3, [0], key));
const sec1 = (key) => element(0x30, integer(1n), element(4, key));
const pkcs8 = (facts, key) => element(0x30, integer(0n), algorithm(facts), element(4, sec1(key)));

/** Our raw public key as a KeyObject. */
export const publicKeyObject = (facts, key) =>
  crypto.createPublicKey({ key: Buffer.from(spki(facts, key)), type: 'spki', format: 'der' });

/** Our raw secret key as a KeyObject. */
export const secretKeyObject = (facts, key) =>
  crypto.createPrivateKey({ key: Buffer.from(pkcs8(facts, key)), type: 'pkcs8', format: 'der' });

/** Node's ECDH object for a secret key. */
export function nodeEcdh({ openssl }, secretKey) {
  const ecdh = crypto.createECDH(openssl);
  ecdh.setPrivateKey(secretKey);
  return ecdh;
}

export const digest = (hash, message) =>
  new Uint8Array(crypto.createHash(hash).update(message).digest());

/** The ECParameters of a curve (SEC 1, C.2), parsed. */
export function explicitParameters({ openssl }) {
  const request = ['ecparam', '-name', openssl, '-param_enc', 'explicit', '-outform', 'DER'];
  return parse(execFileSync('openssl', request))[0];
}

/** Runs `openssl pkeyutl` for SM2. Each entry of `files` becomes an option that names a file. */
function pkeyutl(action, id, files) {
  const folder = mkdtempSync(join(tmpdir(), 'curvecraft-'));
  try {
    const options = Object.entries(files).flatMap(([option, bytes]) => {
      writeFileSync(join(folder, option), bytes);
      return [`-${option}`, option];
    });
    // OpenSSL 3.0's default is the empty ID, and it takes no empty option.
    if (id.length > 0) options.push('-pkeyopt', `hexdistid:${toHex(id)}`);
    const hashing = /crypt/.test(action[0]) ? [] : ['-rawin', '-digest', 'sm3'];
    const common = [...hashing, '-keyform', 'DER'];
    return spawnSync('openssl', ['pkeyutl', ...action, ...common, ...options], { cwd: folder });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** OpenSSL's SM2 signature, in DER. */
export function opensslSm2Sign(facts, message, secretKey, id) {
  const run = pkeyutl(['-sign'], id, { inkey: pkcs8(facts, secretKey), in: message });
  if (run.status !== 0) throw new Error(`openssl did not sign: ${run.error ?? run.stderr}`);
  return new Uint8Array(run.stdout);
}

/** Whether OpenSSL accepts an SM2 signature in DER. */
export function opensslSm2Verify(facts, signature, message, publicKey, id) {
  const files = { inkey: spki(facts, publicKey), in: message, sigfile: signature };
  return pkeyutl(['-verify', '-pubin'], id, files).status === 0;
}

/** OpenSSL's SM2 ciphertext in DER for a public key, or with `-decrypt` its plaintext for a secret one. */
export function opensslSm2Cipher(facts, action, input, key) {
  const [flags, inkey] =
    action === '-decrypt' ? [[], pkcs8(facts, key)] : [['-pubin'], spki(facts, key)];
  const run = pkeyutl([action, ...flags], [], { inkey, in: input });
  if (run.status !== 0) throw new Error(`openssl failed: ${run.error ?? run.stderr}`);
  return new Uint8Array(run.stdout);
}
