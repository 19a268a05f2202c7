// The valid key files from which the fuzzer starts. It needs `openssl` and `ssh-keygen`.
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { nodeKeyPair } from './node-key-pair.js';

/** Each structure and encoding, on a prime curve and a binary one. */
function structures() {
  return ['prime256v1', 'sect163k1'].flatMap((namedCurve) =>
    /** @type {const} */ (['named', 'explicit']).flatMap((paramEncoding) => {
      const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve, paramEncoding });
      return [
        publicKey.export({ type: 'spki', format: 'der' }),
        privateKey.export({ type: 'pkcs8', format: 'der' }),
        privateKey.export({ type: 'sec1', format: 'der' }),
        Buffer.from(privateKey.export({ type: 'sec1', format: 'pem' })),
        Buffer.from(`\ufeff${publicKey.export({ type: 'spki', format: 'pem' })}`, 'utf16le'),
      ];
    }),
  );
}

function texts() {
  const jwk = nodeKeyPair('ed25519').privateKey.export({ format: 'jwk' });
  const set = JSON.stringify({ keys: [{ ...jwk, kid: 'one' }, { kty: 'RSA' }] });
  const did = `did:key:z6Mk${'j'.repeat(44)}`;
  return [set, JSON.stringify(set), did].map((text) => Buffer.from(text));
}

/** What other programs write, under the target's password and with next to no stretching. */
function containers() {
  const cwd = mkdtempSync(join(tmpdir(), 'curvecraft-'));
  /** @type {(program: string, flags: string) => Buffer} */
  const run = (program, flags) => execFileSync(program, flags.split(' '), { cwd, stdio: 'pipe' });
  const sealing = '-passout pass:password -iter 2';
  try {
    run('openssl', 'req -x509 -newkey ed25519 -noenc -keyout key -out certificate -subj /CN=a');
    run('ssh-keygen', '-t ecdsa -a 1 -N password -f id');
    const [secret, line] = ['id', 'id.pub'].map((file) => readFileSync(join(cwd, file)));
    return [
      run('openssl', 'x509 -in certificate -outform DER'),
      run('openssl', `pkcs8 -topk8 -in key -outform DER ${sealing}`),
      ...['-macalg sha256', '-legacy -nomac', '-keypbe NONE -certpbe NONE -nomac'].map((flags) =>
        run('openssl', `pkcs12 -export -inkey key -in certificate ${sealing} ${flags}`),
      ),
      Buffer.from(`${secret}`.replace(/-----.*-----/g, ''), 'base64'),
      line,
    ];
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export const keyFiles = () => [...structures(), ...texts(), ...containers()];
