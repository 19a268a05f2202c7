import crypto from 'node:crypto';
import { ed448 } from '@noble/curves/ed448.js';
import { ed25519 } from '@noble/curves/ed25519.js';
import { schnorr } from '@noble/curves/secp256k1.js';
import { expect, test } from 'vitest';
import { inFolder, openssl } from '../../js/test/keys/files.js';
import { CURVES, isBuilt } from '../../js/test/support/curves.js';
import { nodeKeyPair } from '../../scripts/support/node-key-pair.js';
import { describePage, eventually, visit } from './visit.js';

async function play(fragment) {
  const tab = await visit(fragment);
  const box = (label) => tab.view.getByLabel(label, { exact: true });
  const filled = async (label) => {
    await eventually(() => box(label).inputValue()).not.toBe('');
    return box(label).inputValue();
  };
  const says = (text) => tab.view.getByText(text).first().waitFor();
  await tab.view.locator('.digits').waitFor();
  return { ...tab, box, filled, says };
}

describePage('the playground', ['p256', 'k283', 'lab', 'keys'], () => {
  test('pasted keys sign, verify and agree as OpenSSL does, and stay out of the URL', async () => {
    const { page, view, box, filled, says, press, fragment } = await play('#playground?format=der');
    await says('For throw-away keys only');
    const [alice, bob] = [0, 1].map(() => nodeKeyPair('ec', { namedCurve: 'P-256' }));
    await box('Alice’s secret key').fill(alice.privateKey.export({ type: 'pkcs8', format: 'pem' }));
    const spki = alice.publicKey.export({ type: 'spki', format: 'der' });
    expect(await filled('Alice’s public key')).toBe(spki.subarray(-65).toString('hex'));
    await box('Bob’s public key').fill(JSON.stringify(bob.publicKey.export({ format: 'jwk' })));

    const message = '<b id=markup>héllo</b>';
    await box('Message').fill(message);
    await press('Sign');
    const signature = await filled('Signature');
    expect(
      crypto.verify('sha256', Buffer.from(message), alice.publicKey, Buffer.from(signature, 'hex')),
    ).toBe(true);

    await box('Coordinate system').selectOption('chudnovsky');
    await box('Signature').fill('');
    await press('Sign');
    expect(await filled('Signature')).toBe(signature);
    await says(/^Cost: [\d,]+.M/);
    await press('Verify');
    await says('is valid');
    await box('Message').fill('another');
    expect(await view.getByText('is valid').count()).toBe(0);
    await press('Verify');
    await says('is not valid');

    await press('Agree');
    const shared = crypto.diffieHellman({ privateKey: bob.privateKey, publicKey: alice.publicKey });
    expect(await view.locator('output').textContent()).toBe(shared.toString('hex'));
    expect(await fragment()).toBe('#playground?coordinates=chudnovsky&format=der');
    expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);

    await box('Curve').selectOption('k233');
    const texts = await view
      .locator('textarea')
      .evaluateAll((all) => all.map((each) => each.value));
    expect(texts).toEqual(['', '', '', '', 'another', '1234567812345678', '']);
    expect(await view.locator('output').count()).toBe(0);
  });

  test('made keys agree on a binary, an Edwards and a small curve', async () => {
    const { view, box, filled, says, press } = await play(
      '#playground?curve=k283&coordinates=lambda',
    );
    for (const [curve, signs] of [
      ['k283', true],
      ['edwards448', false],
      ['f97', true],
    ]) {
      await box('Curve').selectOption(curve);
      await eventually(() => box('Coordinate system').inputValue()).toBe(
        curve === 'k283' ? 'lambda' : 'affine',
      );
      for (const name of ['Alice', 'Bob']) {
        await press(`Make keys for ${name}`);
        await filled(`${name}’s public key`);
      }
      await press('Agree');
      await says('Both have the same secret');
      expect(await view.getByRole('button', { name: 'Sign', exact: true }).isEnabled()).toBe(signs);
    }
  });

  test('a bad paste gets a message beside its field', async () => {
    const { box, press, problem, filled, says } = await play('#playground');
    await press('Sign');
    expect(await problem('Alice’s secret key')).toMatch(/Make keys first/);
    const { privateKey, publicKey } = nodeKeyPair('ec', { namedCurve: 'sect283k1' });
    const ours = nodeKeyPair('ec', { namedCurve: 'P-256' }).publicKey;
    for (const [label, text, message] of [
      ['Alice’s secret key', 'not hex!', /Expected hex, base64, PEM/],
      ['Alice’s secret key', 'abc', /pairs of hex digits/],
      ['Alice’s secret key', 'abcd', /32/],
      [
        'Alice’s secret key',
        privateKey.export({ type: 'sec1', format: 'pem' }),
        /on K-283, not P-256/,
      ],
      ['Alice’s secret key', ours.export({ type: 'spki', format: 'pem' }), /only a public key/],
      ['Bob’s public key', `04${'11'.repeat(64)}`, /not a valid point/],
      [
        'Bob’s public key',
        publicKey.export({ type: 'spki', format: 'pem' }).slice(0, 90),
        /cut off/,
      ],
    ]) {
      await box(label).fill(text);
      expect(await problem(label)).toMatch(message);
    }
    await press('Make keys for Alice');
    await filled('Alice’s public key');
    await box('Signature').fill('x!z');
    await press('Verify');
    expect(await problem('Signature')).toMatch(/Expected hex/);
    await press('Sign');
    await says('Signed with');
  });

  test('a key of another curve offers to switch, and the paste, the signature and the focus stay', async () => {
    const { page, box, press, filled } = await play('#playground');
    const { privateKey } = nodeKeyPair('ec', { namedCurve: 'sect283k1' });
    const pem = privateKey.export({ type: 'pkcs8', format: 'pem' });
    await box('Signature').fill('abcd');
    await box('Alice’s secret key').fill(pem);
    await press('Switch to K-283');
    expect(await filled('Alice’s public key')).toHaveLength(2 * 73);
    expect(await box('Signature').inputValue()).toBe('abcd');
    expect(await page.evaluate(() => document.activeElement.value)).toBe(pem);
    expect(await box('Alice’s secret key').inputValue()).toBe(pem);
  });

  test('an encrypted key takes the old public key away, and opens once its password is right', async () => {
    const { box, press, filled, problem, problems, says } = await play('#playground');
    const { privateKey, publicKey } = nodeKeyPair('ec', { namedCurve: 'P-256' });
    const locked = { type: 'pkcs8', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'sesame' };
    const [secret, password] = ['Alice’s secret key', box('Password of a key file')];
    await press('Make keys for Alice');
    await filled('Alice’s public key');
    await box(secret).fill(privateKey.export(locked));
    expect(await problem(secret)).toMatch(/is encrypted/);
    expect(await box('Alice’s public key').inputValue()).toBe('');
    await password.fill('barley');
    await says('The password does not open this key');
    await password.fill('sesame');
    const spki = publicKey.export({ type: 'spki', format: 'der' });
    expect(await filled('Alice’s public key')).toBe(spki.subarray(-65).toString('hex'));
    expect([await problems(), await password.getAttribute('type')]).toEqual([[], 'password']);
    await box('Curve').selectOption('k283');
    expect(await password.inputValue()).toBe('');
  });

  test('a bare key may be base64, lack its prefix or have a sign byte, and a small one is a number', async () => {
    const { box, filled, press, says, problems } = await play('#playground');
    const ecdh = crypto.createECDH('prime256v1');
    const secret = Buffer.alloc(32, 0x9b);
    ecdh.setPrivateKey(secret);
    const point = ecdh.getPublicKey();
    for (const text of [
      secret.toString('base64'),
      secret.toString('base64url'),
      `00${secret.toString('hex')}`,
    ]) {
      await box('Alice’s secret key').fill(text);
      expect(await filled('Alice’s public key')).toBe(point.toString('hex'));
    }
    for (const text of [point.toString('base64'), point.subarray(1).toString('hex')]) {
      await box('Bob’s public key').fill(text);
      await press('Agree');
      await says(ecdh.computeSecret(point).toString('hex'));
    }
    await box('Curve').selectOption('f17');
    await box('Alice’s secret key').fill('7');
    expect(await filled('Alice’s public key')).toBe('040006');
    expect(await box('Alice’s secret key').getAttribute('placeholder')).toBe('Paste hex or base64');
    expect(await problems()).toEqual([]);
  });

  test('a failed check is explained against what the visitor chose', async () => {
    const { box, press, filled, says } = await play('#playground?format=der');
    await press('Make keys for Alice');
    await filled('Alice’s public key');
    await box('Message').fill('echoed\n');
    await press('Sign');
    await filled('Signature');
    await box('Hash').selectOption('sha512');
    await press('Verify');
    await says('It is valid with the hash SHA-256 in place of SHA-512.');
    await box('Hash').selectOption('sha256');
    await box('Message').fill('echoed');
    await press('Verify');
    await says('It is valid with a line break at the end of the message, as echo writes one.');

    const { privateKey, publicKey } = nodeKeyPair('ec', { namedCurve: 'P-256' });
    await box('Alice’s public key').fill(publicKey.export({ type: 'spki', format: 'pem' }));
    await box('Signature').fill(
      crypto.sign('sha3-256', Buffer.from('echoed'), privateKey).toString('hex'),
    );
    await press('Verify');
    await says(/^It was made with this key, but .*its hash is SHA3-256\.$/);
  });

  test('what `openssl dgst` makes by default is explained, and verifies with its settings', async () => {
    const { view, box, press, says } = await play('#playground');
    // A curve for each usual hash, of each family, and with an order longer than its field.
    const sample = ['secp160r1', 'p256', 'p384', 'sm2', 'k283', 'b571'].filter(isBuilt);
    for (const { name, openssl: group } of CURVES.filter(({ name }) => sample.includes(name))) {
      const key = openssl(`ecparam -genkey -noout -name ${group}`);
      const line = inFolder({ key }, (folder) =>
        openssl('dgst -sign key -hex', 'Hello, Bob', folder),
      );
      await box('Curve').selectOption(name);
      await box('Signature format').selectOption('compact');
      await box('Hash').selectOption('default');
      await box('Alice’s public key').fill(`${openssl('pkey -pubout', key)}`);
      await box('Signature').fill(`${line}`);
      await press('Verify');
      await says(/It is valid with the format DER in place of Compact/);
      await box('Signature format').selectOption('der');
      await box('Hash').selectOption(name === 'sm2' ? 'sm3' : 'sha256');
      if (name === 'sm2') await box('SM2 ID').fill('');
      await press('Verify');
      expect(await view.getByText(/The signature is (not )?valid for/).textContent(), name).toMatch(
        'is valid',
      );
    }
  });

  test('no cost and no verdict outlives its setting, one in a link included', async () => {
    const { page, view, box, press, filled, says } = await play('#playground?coordinates=affine');
    await press('Make keys for Alice');
    await says(/^Cost: /);
    await box('Coordinate system').selectOption('xyzz');
    await eventually(() => view.locator('.cost').count()).toBe(0);
    await press('Sign');
    await filled('Signature');
    await press('Verify');
    await says('is valid');
    await page.evaluate(() => location.assign('#playground?coordinates=xyzz&format=der'));
    await eventually(() => view.getByText('is valid').count()).toBe(0);
  });

  test('a signature may be base64, a cut one is called so, and no message names a function', async () => {
    const { box, press, filled, says, problem } = await play('#playground');
    await press('Make keys for Alice');
    await filled('Alice’s public key');
    await press('Sign');
    const signature = Buffer.from(await filled('Signature'), 'hex');
    for (const [bytes, answer] of [
      [signature, 'is valid'],
      [signature.subarray(0, 40), '40 bytes'],
    ]) {
      await box('Signature').fill(bytes.toString('base64'));
      await press('Verify');
      await says(answer);
    }
    for (const text of ['ab'.repeat(70), 'no key', '{}']) {
      await box('Bob’s public key').fill(text);
      expect(await problem('Bob’s public key')).not.toMatch(/import[A-Z]|curvecraft\//);
    }
  });

  test('it says what would puzzle the reader of a textbook', async () => {
    for (const [link, remark] of [
      ['small=f17', 'A doubling gives (X/4, Y/8, Z/2)'],
      ['small=gf128&system=lambda&multiplier=tnaf', 'is first reduced modulo τ^m − 1'],
      ['small=ed103&system=montgomery&multiplier=ladder', 'adds and doubles in one step'],
      ['multiplier=comb', 'The comb reads'],
    ]) {
      await (await play(`#playground?${link}`)).says(remark);
    }
    const { press, filled, says } = await play('#playground?curve=f17&coordinates=affine');
    await press('Make keys for Alice');
    await filled('Alice’s public key');
    await press('Sign');
    await filled('Signature');
    await press('Verify');
    await says('so few points that other messages');
  });

  test('it steps through a multiplication on a small curve', async () => {
    const tab = await play('#playground?small=f17&system=affine&k=7');
    const { view, box, says, press } = tab;
    const digits = () => view.locator('.digits li').allTextContents();
    // The multiples of (5, 1) on y² = x³ + 2x + 2 modulo 17.
    expect(await digits()).toEqual(['1', '0', '0', '−1']);
    await press('Next');
    await says('Double: 2G = (6, 3)');
    await says('x = 6, y = 3');
    await says(/^2.M \+ 2.S \+ 1.I$/);
    await box('Step').press('End');
    await says('Subtract G: 7G = (0, 6)');
    expect(await view.locator('.digits [aria-current]').textContent()).toBe('−1');
    expect(await view.locator('.stage circle:has(title)').count()).toBe(19);
    expect((await tab.table()).slice(0, 5).map((row) => row[2])).toEqual([
      'G',
      '2G',
      '4G',
      '8G',
      '7G',
    ]);

    await box('Multiplier').selectOption('ternary');
    await eventually(digits).toEqual(['2', '1']);
    await box('Multiply G by').fill('19');
    await eventually(digits).not.toEqual(['2', '1']);
    await box('Step').press('End');
    await says('19G = infinity');
    await says('The digits spell 0, which equals 19 modulo');
    await box('Multiply G by').fill('1e3');
    expect(await tab.problem('Multiply G by')).toMatch(/whole number/);

    for (const [curve, points] of [
      ['f97', 107],
      ['gf128', 142],
      ['ed103', 92],
    ]) {
      await box('Small curve').selectOption(curve);
      await eventually(() => view.locator('.stage circle:has(title)').count()).toBe(points);
    }
    await tab.expectToFitPhone();
  });
});

const OTHERS = ['ed25519', 'x25519', 'ed448', 'x448', 'schnorr', 'sm2'];

describePage('the other schemes', [...OTHERS, 'lab', 'keys'], () => {
  test.each(['ed25519', 'ed448', 'schnorr'])('%s signs and verifies', async (curve) => {
    const { view, box, filled, says, press } = await play(`#playground?curve=${curve}`);
    await press('Make keys for Alice');
    const publicKey = await filled('Alice’s public key');
    await press('Sign');
    const signature = await filled('Signature');
    const message = Buffer.from(await box('Message').inputValue());
    const peer = { ed25519, ed448, schnorr }[curve];
    expect(peer.verify(Buffer.from(signature, 'hex'), message, Buffer.from(publicKey, 'hex'))).toBe(
      true,
    );
    await press('Verify');
    await says('is valid');
    await box('Signature').fill('abcd');
    await press('Verify');
    await says(`It has 2 bytes, but a signature here has ${peer.lengths.signature}.`);
    expect(await view.getByText('Agree on a secret', { exact: true }).isVisible()).toBe(false);
  });

  test.each([
    ['x25519', 'tuned'],
    ['x25519', 'montgomery'],
    ['x448', 'tuned'],
    ['x448', 'montgomery'],
  ])('%s agrees in %s', async (curve, coordinates) => {
    const { filled, says, press } = await play(
      `#playground?curve=${curve}&coordinates=${coordinates}`,
    );
    for (const name of ['Alice', 'Bob']) {
      await press(`Make keys for ${name}`);
      await filled(`${name}’s public key`);
    }
    await press('Agree');
    await says('Both have the same secret');
  });

  test('sm2 encrypts, and refuses a changed ciphertext', async () => {
    const { view, box, filled, says, press } = await play('#playground?curve=sm2');
    await press('Make keys for Bob');
    await filled('Bob’s public key');
    await press('Encrypt');
    const ciphertext = await filled('Ciphertext');
    await press('Decrypt');
    expect(await view.locator('output').textContent()).toBe('For Bob alone');
    await box('Ciphertext').fill(`${ciphertext}00`);
    await press('Decrypt');
    await says('was changed');
  });

  test('sm2 decrypts what OpenSSL encrypts, with its line breaks, and names a wrong ID', async () => {
    const { view, box, filled, says, press } = await play('#playground?curve=sm2');
    const key = openssl('ecparam -genkey -noout -name SM2');
    const sealed = inFolder({ key }, (folder) =>
      openssl('pkeyutl -encrypt -inkey key', 'one\ntwo', folder),
    );
    await box('Bob’s secret key').fill(`${key}`);
    await box('Ciphertext').fill(Buffer.from(sealed).toString('base64'));
    await press('Decrypt');
    expect(await view.locator('output').innerText()).toBe('one\ntwo');

    await press('Make keys for Alice');
    await filled('Alice’s public key');
    await press('Sign');
    await filled('Signature');
    await box('SM2 ID').fill('Alice');
    await press('Verify');
    await says('It is valid with the SM2 ID 1234567812345678.');
  });
});
