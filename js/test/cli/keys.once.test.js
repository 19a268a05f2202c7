// `curvecraft inspect` and `curvecraft verify`, on what OpenSSL writes.
import { spawn } from 'node:child_process';
import { createPublicKey } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { certify, describeKeys, generate, keysOf, openssl } from '../keys/files.js';
import { toHex } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { findProgram } from '../support/host.js';
import { COMMAND, curvecraft, curvecraftJson, folderOf } from './run.js';

const VERIFY = 'verify --key key --signature signature message';

/** A folder with a message, a public key, and the signature that this command of OpenSSL writes. */
function signedBy(secret, command, message = 'hello') {
  const cwd = folderOf({ secret, message, key: openssl('pkey -pubout', secret) });
  openssl(command, '', cwd);
  return cwd;
}
const dgst = (hash) => `dgst -${hash} -sign secret -out signature message`;
const RAW = 'pkeyutl -sign -rawin -inkey secret -in message -out signature';

describeKeys(['p256'], () => {
  const sec1 = generate('prime256v1');
  const [secretKey, publicKey] = Object.values(keysOf(sec1)).map(toHex);
  const encrypted = openssl('pkcs8 -topk8 -passout pass:sésame', sec1);
  const jwk = createPublicKey(sec1).export({ format: 'jwk' });

  test.each([
    [/SEC 1.*PEM/, true, () => sec1],
    [/PKCS#8.*DER/, true, () => openssl('pkcs8 -topk8 -nocrypt -outform DER', sec1)],
    [/SPKI.*PEM/, false, () => openssl('pkey -pubout', sec1)],
    [/certificate/, false, () => certify(sec1, 'leaf')],
    [/JWK/, false, () => JSON.stringify(jwk)],
  ])('inspect names %s, and prints no secret', (format, hasSecret, make) => {
    const input = make();
    expect(curvecraftJson('inspect -', { input })).toEqual({
      status: 0,
      format: expect.stringMatching(format),
      curve: 'p256',
      publicKey,
      hasSecret,
      isEncrypted: false,
    });
    const { stdout } = curvecraft('inspect -', { input });
    expect(stdout).toMatch(new RegExp(`p256.*${publicKey}.*key +${hasSecret ? 'yes' : 'no'}`, 's'));
    expect(stdout).not.toContain(secretKey);
  });

  test('inspect lists a set, and a key ID reaches the terminal as text', () => {
    const kids = ['plain', '\x1b]0;title\x07\r\n\x9b2J\u202e\u{e0041}'];
    const other = createPublicKey(generate('prime256v1')).export({ format: 'jwk' });
    const keys = [jwk, other].map((key, i) => ({ ...key, kid: kids[i] }));
    const input = JSON.stringify({ keys });
    const [text, json] = ['', '--json'].map((flag) => curvecraft(`inspect - ${flag}`, { input }));
    for (const { stdout } of [text, json]) expect(stdout).toMatch(/^[ -~\n]+$/);
    expect(text.stdout).toMatch(/Key 2 of 2.*\\u001b\]0;title/s);
    expect(JSON.parse(json.stdout).keys.map(({ kid }) => kid)).toEqual(kids);
  });

  test('a password comes from the environment', () => {
    const attempt = (CURVECRAFT_PASSWORD) =>
      curvecraftJson('inspect -', { input: encrypted, env: { CURVECRAFT_PASSWORD } });
    expect(attempt('sésame')).toMatchObject({ status: 0, publicKey, isEncrypted: true });
    expect(attempt('wrong')).toMatchObject({ status: 1, error: { code: 'DECRYPTION_FAILED' } });
    const message = expect.stringContaining('CURVECRAFT_PASSWORD');
    expect(attempt()).toMatchObject({ status: 1, error: { reason: 'password-required', message } });
  });

  test.runIf(findProgram('script'))('or from a prompt, which does not show it', async () => {
    const line = `"${process.execPath}" "${COMMAND}" inspect key`;
    const child = spawn('script', ['-qec', line, '/dev/null'], {
      cwd: folderOf({ key: encrypted }),
    });
    let shown = '';
    child.stdout.setEncoding('utf8').on('data', (text) => {
      shown += text;
      if (shown.endsWith('Password: ')) child.stdin.write('sésame\r');
    });
    expect(await once(child, 'close')).toEqual([0, null]);
    expect(shown).toContain(publicKey);
    expect(shown).not.toContain('sésame');
  });

  test('a file that is no key fails with the reason, and a long one is not read', () => {
    const attempt = (input) => curvecraftJson('inspect -', { input });
    expect(attempt('hello there')).toMatchObject({
      status: 1,
      error: { code: 'INVALID_KEY_FILE' },
    });
    expect(attempt(Buffer.alloc(2 << 20)).error.code).toBe('LIMIT_EXCEEDED');
  });

  test('verify takes a signature of OpenSSL, and refuses it for another message', () => {
    const cwd = signedBy(sec1, dgst('sha256'));
    const stdout = 'The signature is valid (p256 with sha256).\n';
    expect(curvecraft(VERIFY, { cwd })).toEqual({ status: 0, stdout, stderr: '' });
    expect(curvecraft(VERIFY.replace(/message$/, '-'), { cwd, input: 'hello' }).status).toBe(0);
    appendFileSync(join(cwd, 'message'), '!');
    const reason = expect.stringMatching(/another message/);
    expect(curvecraftJson(VERIFY, { cwd })).toMatchObject({ status: 1, valid: false, reason });
  });

  test('verify names the option that would make a signature hold', () => {
    const cwd = signedBy(sec1, dgst('sha512'));
    const attempt = (options) => curvecraftJson(`${VERIFY} ${options}`, { cwd });
    expect(attempt('')).toMatchObject({ status: 1, reason: 'It verifies with --hash sha512.' });
    expect(attempt('--hash SHA-512 --format raw').reason).toBe('It verifies with --format der.');
    expect(attempt('--hash SHA-512')).toMatchObject({ status: 0, valid: true, hash: 'sha512' });
    expect(attempt('--hash md5').status).toBe(2);
  });

  test.each([0, 17 << 20])('verify hashes a file of %i bytes', (length) => {
    const cwd = signedBy(sec1, dgst('sha3-256'), Buffer.alloc(length, 7));
    expect(curvecraft(`${VERIFY} --hash sha3-256`, { cwd }).status).toBe(0);
    expect(curvecraftJson(VERIFY, { cwd })).toMatchObject({ status: 1, valid: false });
  });
});

for (const [name, algorithm, command] of [
  ['ed25519', 'ED25519', RAW],
  ['sm2', 'SM2', `${RAW} -digest sm3 -pkeyopt distid:1234567812345678`],
]) {
  test.runIf(isBuilt(name) && isBuilt('keys'))(
    `verify takes OpenSSL's signature on ${name}`,
    () => {
      const cwd = signedBy(openssl(`genpkey -algorithm ${algorithm}`), command);
      expect(curvecraftJson(VERIFY, { cwd })).toMatchObject({
        status: 0,
        valid: true,
        curve: name,
      });
      expect(curvecraft(`${VERIFY} --hash sha256`, { cwd }).status).toBe(2);
      appendFileSync(join(cwd, 'message'), '\n');
      expect(curvecraftJson(VERIFY, { cwd })).toMatchObject({ status: 1, valid: false });
    },
  );

  test.runIf(isBuilt(name) && isBuilt('keys')).each([1 << 17, (1 << 17) + 1, 17 << 20])(
    `verify reads %i bytes in pieces on ${name}, from a file or a pipe`,
    (length) => {
      const input = Buffer.alloc(length, 'thirteen long');
      const cwd = signedBy(openssl(`genpkey -algorithm ${algorithm}`), command, input);
      const piped = () => curvecraft(VERIFY.replace(/message$/, '-'), { cwd, input }).status;
      expect([curvecraft(VERIFY, { cwd }).status, piped()]).toEqual([0, 0]);
      input[length - 1] ^= 1;
      expect(piped()).toBe(1);
    },
  );
}
