// Against the programs that make and read these forms. Each suite is skipped where its program is missing.
import { execFileSync, spawnSync } from 'node:child_process';
import { verify, X509Certificate } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { exportKey, importKey, importKeyFor, importKeySet } from 'curvecraft/keys';
import { describe, expect, test } from 'vitest';
import { fromHex, toHex } from '../support/bytes.js';
import { exported, isBuilt } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { findProgram } from '../support/host.js';
import { digest } from '../support/openssl.js';
import { certify, derOf, expectKey, expectRefusal, inFolder, pemOf } from './files.js';

const built = (names) => names.filter((name) => isBuilt(name) && isBuilt('keys'));
const run = (program, args, options) =>
  `${execFileSync(program, args, { stdio: 'pipe', ...options })}`;

describe.runIf(findProgram('ssh-keygen'))('ssh-keygen', () => {
  /** Calls `use` with a way to run it, and a way to read the files that it wrote. */
  const withKey = (flags, use) =>
    inFolder({}, (cwd) => {
      const keygen = (...args) => run('ssh-keygen', args, { cwd });
      keygen('-q', '-N', '', '-C', 'me@host #1: a b', '-f', 'id', ...flags.split(' '));
      return use(keygen, (file) => readFileSync(join(cwd, file), 'utf8'));
    });

  test.each(built(['p256', 'p384', 'p521', 'ed25519']))('%s', (name) => {
    const curve = exported(name);
    withKey(name === 'ed25519' ? '-t ed25519' : `-t ecdsa -b ${name.slice(1)}`, (keygen, read) => {
      const [pair, line] = [importKeyFor(curve, read('id')), read('id.pub')];
      expect(exportKey(pair, { format: 'openssh' })).toBe(`${line.split(' ', 2).join(' ')}\n`);
      keygen('-s', 'id', '-I', 'me', 'id.pub');
      for (const text of [
        line,
        `# mine\r\nfrom="10.0.0.1",no-pty ${line}`,
        line.replace(/.{50}/g, '$&\n'),
        line.split(' ')[1],
        read('id-cert.pub'),
      ]) {
        expectKey(importKeyFor(curve, Buffer.from(`\ufeff${text}`, 'utf16le')), {
          curve,
          publicKey: pair.publicKey,
        });
      }
      expectKey(importKeyFor(curve, (read('id') + line).replaceAll('\n', '\r\n')), pair);
      const another = exportKey({ curve, ...curve.keygen() }, { format: 'openssh' });
      expectError(() => importKeyFor(curve, line + another), 'INVALID_KEY_FILE', /two different/);
      expectError(() => importKeyFor(curve, line.slice(0, 60)), 'INVALID_KEY_FILE', /cut off/);
      expectKey(importKeyFor(curve, certify(exportKey(pair), 'me')), {
        curve,
        publicKey: pair.publicKey,
      });
    });
  });

  const FLAGS = { ed25519: '-t ed25519', p256: '-t ecdsa' };

  test.each(built(Object.keys(FLAGS)))('%s under a password, by each of its ciphers', (name) => {
    withKey(FLAGS[name], (keygen, read) => {
      const [pair, password] = [importKey(read('id')), 'pässword'];
      const ciphers = run('ssh', ['-Q', 'cipher']).trim().split('\n');
      expect(ciphers).toContain('chacha20-poly1305@openssh.com');
      for (const flags of [[], ...ciphers.map((cipher) => ['-a', '1', '-Z', cipher])]) {
        keygen('-p', '-P', flags.length ? password : '', '-N', password, '-f', 'id', ...flags);
        expectKey(importKey(read('id'), { password }), pair, `${flags}`);
        expectRefusal(read('id'), 'UNSUPPORTED', /option password/);
        for (const wrong of ['', 'other']) {
          expectError(() => importKey(read('id'), { password: wrong }), 'DECRYPTION_FAILED');
        }
      }
      // The rounds follow the name of the function, two lengths and the salt.
      const costly = derOf(read('id'));
      costly.writeUInt32BE(1025, costly.indexOf('bcrypt') + 6 + 8 + 16);
      const file = pemOf('OPENSSH PRIVATE KEY', costly);
      expectError(() => importKey(file, { password }), 'LIMIT_EXCEEDED', /bcrypt/);
    });
  });

  test.runIf(isBuilt('keys'))('what is not read is named', () => {
    withKey('-t rsa -b 1024', (_, read) => {
      for (const file of ['id', 'id.pub']) expectRefusal(read(file), 'UNSUPPORTED', /RSA/);
    });
    withKey('-t ecdsa', (keygen) => {
      expectRefusal(keygen('-e', '-f', 'id.pub'), 'UNSUPPORTED', /SSH2.*ssh-keygen -i/);
    });
  });
});

describe.runIf(findProgram('keytool') && built(['p256', 'ed25519']).length === 2)('keytool', () => {
  test.each(['', '-J-Dkeystore.pkcs12.legacy'])(
    'its PKCS#12 %s',
    (flag) => {
      inFolder({}, (cwd) => {
        const password = 'changeit';
        const keytool = (flags) =>
          run(
            'keytool',
            `${flags} -keystore store -storepass ${password} ${flag}`.trim().split(' '),
            { cwd },
          );
        const read = () => readFileSync(join(cwd, 'store'));
        keytool('-genkeypair -alias a -dname CN=a -keyalg EC -groupname secp256r1');
        const { curve, secretKey, publicKey } = importKey(read(), { password });
        const certified = new X509Certificate(keytool('-exportcert -rfc -alias a')).publicKey;
        const signature = curve.sign('hello', secretKey, { format: 'der' });
        expect(verify('sha256', Buffer.from('hello'), certified, signature)).toBe(true);

        keytool('-genkeypair -alias b -dname CN=b -keyalg Ed25519');
        expectError(() => importKey(read(), { password }), 'INVALID_KEY_FILE', /two different/);
        const pairs = importKeySet(read(), { password }).filter((key) => key.secretKey);
        expect(pairs.map((key) => key.curve.name)).toEqual(['p256', 'ed25519']);
        expect(pairs[0].publicKey).toEqual(publicKey);
      });
    },
    120_000,
  );
});

const PYTHON = ['python3', '/usr/bin/python3'].find(
  (program) => spawnSync(program, ['-c', 'import fido2']).status === 0,
);

describe.runIf(PYTHON)('python-fido2', () => {
  const program = `
import sys
from fido2 import cbor, cose
key = cose.CoseKey.parse(cbor.decode(bytes.fromhex(sys.argv[1])))
key.verify(b'hello', bytes.fromhex(sys.argv[2]))
print(cbor.encode(key).hex())`;

  test.each(built(['p256', 'ed25519']))(
    'verifies with our COSE key of %s, and writes the same',
    (name) => {
      const curve = exported(name);
      const { secretKey } = curve.keygen();
      const cose = toHex(exportKey({ curve, secretKey }, { format: 'cose' }));
      const signature = curve.sign('hello', secretKey, curve.params && { format: 'der' });
      expect(run(PYTHON, ['-c', program, cose, toHex(signature)]).trim()).toBe(cose);
    },
  );
});

const SOFTHSM = '/usr/lib/softhsm/libsofthsm2.so';

describe.runIf(existsSync(SOFTHSM) && findProgram('pkcs11-tool'))('SoftHSM', () => {
  const NAMES = { p256: 'prime256v1', p521: 'secp521r1', secp256k1: 'secp256k1' };

  test.each(built(Object.keys(NAMES)))('its point and its signature on %s', (name) => {
    const curve = exported(name);
    inFolder({ digest: digest('sha3-256', 'hello') }, (cwd) => {
      writeFileSync(join(cwd, 'conf'), `directories.tokendir = ${cwd}\n`);
      const options = { cwd, env: { ...process.env, SOFTHSM2_CONF: join(cwd, 'conf') } };
      const tool = (flags) =>
        run('pkcs11-tool', `--module ${SOFTHSM} -l -p 1234 ${flags}`.split(' '), options);
      run(
        'softhsm2-util',
        '--init-token --free --label t --pin 1234 --so-pin 1234'.split(' '),
        options,
      );
      const [, point] = tool(`--keypairgen --key-type EC:${NAMES[name]} --id 1`).match(
        /EC_POINT: +(\w+)/,
      );
      tool('--sign -m ECDSA --id 1 -i digest -o signature');
      const [signature, hashed] = ['signature', 'digest'].map((file) =>
        readFileSync(join(cwd, file)),
      );
      expectError(
        () => curve.verify(signature, '', fromHex(point)),
        'INVALID_PUBLIC_KEY',
        /importKeyFor/,
      );
      const { publicKey } = importKeyFor(curve, point, { raw: 'public' });
      expect(curve.verify(signature, hashed, publicKey, { prehashed: 'any' })).toBe(true);
    });
  });
});

const JARS = ['bcprov', 'bcpkix', 'bcutil'].map((name) => `/usr/share/java/${name}.jar`);

describe.runIf(JARS.every(existsSync) && findProgram('java'))('Bouncy Castle', () => {
  const source = fileURLToPath(new URL('Reencrypt.java', import.meta.url));
  test.runIf(built(['p256']).length > 0)('its PKCS#12, which is in BER', () => {
    inFolder({}, (cwd) => {
      const provider = `-providerpath ${JARS[0]} -provider org.bouncycastle.jce.provider.BouncyCastleProvider`;
      const store = `-storetype PKCS12-DEF -providername BC -keystore store -storepass changeit`;
      const keytool = (flags) =>
        run('keytool', `${flags} ${provider} ${store}`.split(' '), { cwd });
      keytool('-genkeypair -alias a -dname CN=a -keyalg EC -groupname secp256r1');
      const file = readFileSync(join(cwd, 'store'));
      expect(file[1]).toBe(0x80);
      const { secretKey, publicKey } = importKey(file, { password: 'changeit' });
      expect(secretKey).toHaveLength(32);
      expect(publicKey).toEqual(importKey(keytool('-exportcert -rfc -alias a')).publicKey);
    });
  });

  const OPTIONS = {
    wtls5: { oid: '1.2.840.10045.3.0.1' },
    sm2: {},
    k283: { parameters: 'explicit' },
  };

  test.each(built(Object.keys(OPTIONS)))('opens our key of %s, and we its forms of it', (name) => {
    const pair = { curve: exported(name), ...exported(name).keygen() };
    const input = exportKey(pair, { password: 'word', ...OPTIONS[name] });
    const [scalar, pem] = run('java', ['-cp', JARS.join(delimiter), source], { input }).split(
      /\n(.*)/s,
    );
    // Java drops the leading zeros of a number.
    const padded = scalar.padStart(2 * pair.secretKey.length, '0');
    expectKey(importKeyFor(pair.curve, padded, { raw: 'secret' }), pair);
    expectKey(importKey(pem, { password: 'word' }), pair);
  });
});
