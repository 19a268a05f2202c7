// RFC 9497, by its vectors and with @noble/curves as the other side.
import { ed25519, p256, secp256k1 } from 'curvecraft';
import { groupOf } from 'curvecraft/group';
import { oprfOf } from 'curvecraft/oprf';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { concat, flipBit, fromHex, seeded, times, toHex, utf8 } from '../support/bytes.js';
import { expectError } from '../support/errors.js';
import { describeGroups } from './peers.js';

const vectors = inject('vectors');
const INFO = utf8('an info');

/** A whole exchange on `count` inputs, up to the client's last step. */
function exchange(oprf, mode, count) {
  const [{ secretKey, publicKey }, server] = [
    oprf.keygen(),
    mode === 'poprf' ? { info: INFO } : {},
  ];
  const blinds = times(count, (i) => ({ input: utf8(`input ${i}`), ...oprf.blind(`input ${i}`) }));
  const { evaluated, proof } = oprf.blindEvaluate(
    blinds.map((one) => one.blinded),
    secretKey,
    server,
  );
  const items = blinds.map((one, i) => ({ ...one, evaluated: evaluated[i] }));
  return {
    secretKey,
    items,
    server,
    client: mode === 'oprf' ? {} : { ...server, publicKey, proof },
  };
}

describeGroups(['ristretto255', 'p256', 'p384', 'p521'], ({ name, group, oprf: peer }) => {
  describe.for(['oprf', 'voprf', 'poprf'])('%s', (mode) => {
    const [oprf, noble] = [oprfOf(group, mode), mode === 'poprf' ? peer.poprf(INFO) : peer[mode]];

    test.runIf(vectors)('the vectors', () => {
      const cases = vectors.rfc9497.filter((each) => each.group === name && each.mode === mode);
      expect(cases).toHaveLength(mode === 'oprf' ? 2 : 3);
      for (const each of cases) {
        const { secretKey, publicKey } = oprf.deriveKeyPair(
          fromHex(each.seed),
          fromHex(each.keyInfo),
        );
        expect(toHex(secretKey)).toBe(each.secretKey);
        if (each.publicKey) expect(toHex(publicKey)).toBe(each.publicKey);
        const server = mode === 'poprf' ? { info: fromHex(each.info) } : {};
        const { evaluated, proof } = oprf.blindEvaluate(
          each.blinded.map(fromHex),
          secretKey,
          server,
        );
        expect(evaluated.map(toHex)).toEqual(each.evaluated);
        const items = evaluated.map((element, i) => ({
          input: fromHex(each.input[i]),
          blind: fromHex(each.blind[i]),
          blinded: fromHex(each.blinded[i]),
          evaluated: element,
        }));
        for (const one of [proof, fromHex(each.proof)]) {
          const client = mode === 'oprf' ? undefined : { ...server, publicKey, proof: one };
          expect(oprf.finalize(items, client).map(toHex)).toEqual(each.output);
        }
        expect(items.map(({ input }) => toHex(oprf.evaluate(input, secretKey, server)))).toEqual(
          each.output,
        );
      }
    });

    test('our server and our client each work with the other side of @noble/curves', () => {
      const { secretKey, items, server, client } = exchange(oprf, mode, 3);
      const outputs = items.map(({ input }) => oprf.evaluate(input, secretKey, server));
      expect(oprf.finalize(items, client)).toEqual(outputs);
      const blinded = items.map((item) => item.blinded);
      if (mode === 'oprf') {
        expect(items.map((item) => item.evaluated)).toEqual(
          blinded.map((one) => noble.blindEvaluate(secretKey, one)),
        );
        expect(items.map((one) => noble.finalize(one.input, one.blind, one.evaluated))).toEqual(
          outputs,
        );
        return;
      }
      const { publicKey, proof } = client;
      const isPartial = mode === 'poprf';
      const keys = isPartial
        ? [proof, noble.blind(INFO, publicKey).tweakedKey]
        : [publicKey, proof];
      expect(noble.finalizeBatch(items, ...keys)).toEqual(outputs);
      const theirs = noble.blindEvaluateBatch(
        secretKey,
        ...(isPartial ? [] : [publicKey]),
        blinded,
      );
      expect(oprf.finalize(items, { ...client, proof: theirs.proof })).toEqual(outputs);
    });

    test('a batch that fills the lanes', () => {
      const { secretKey, items, server, client } = exchange(
        oprf,
        mode,
        name === 'ristretto255' ? 270 : 11,
      );
      expect(oprf.finalize(items, client)).toEqual(
        items.map(({ input }) => oprf.evaluate(input, secretKey, server)),
      );
    });
  });

  test.for(['voprf', 'poprf'])('%s refuses a proof of anything else', (mode) => {
    const oprf = oprfOf(group, mode);
    const [{ items, client }, other] = times(2, () => exchange(oprf, mode, 2));
    const [first, second] = items;
    for (const [list, changes] of [
      [items, { proof: flipBit(client.proof, 100) }],
      [items, { proof: other.client.proof }],
      [items, { proof: new Uint8Array(client.proof.length) }],
      [items, { publicKey: other.client.publicKey }],
      [items, mode === 'poprf' ? { info: 'another' } : other.client],
      [[first], {}],
      [[second, first], {}],
      [[first, { ...second, evaluated: first.evaluated }], {}],
    ]) {
      const finalize = () => oprf.finalize(list, { ...client, ...changes });
      expect(expectError(finalize, 'INVALID_SIGNATURE', /^proof is not valid/).reason).toBe(
        'mismatch',
      );
    }
    for (const proof of [
      client.proof.subarray(1),
      client.proof.map(() => 255),
      new Uint8Array(0),
    ]) {
      expectError(
        () => oprf.finalize(items, { ...client, proof }),
        'INVALID_SIGNATURE',
        /two scalars/,
      );
    }
  });

  test('a bad element or scalar is named, with its index', () => {
    const oprf = oprfOf(group, 'voprf');
    const { secretKey, items, client } = exchange(oprf, 'voprf', 2);
    const zero = secretKey.map(() => 0);
    const { blinded } = items[0];
    const long = name === 'ristretto255' ? concat(blinded, [0]) : group.multiplyBase(secretKey);
    for (const bad of [
      group.multiplyBase(zero),
      blinded.map((byte, i) => (i ? 255 : byte)),
      long,
      new Uint8Array(0),
    ]) {
      const evaluate = () => oprf.blindEvaluate([blinded, bad], secretKey);
      expect(expectError(evaluate, 'INVALID_PUBLIC_KEY', /index 1: blinded is/).index).toBe(1);
      for (const field of ['blinded', 'evaluated']) {
        const list = items.with(1, { ...items[1], [field]: bad });
        expectError(
          () => oprf.finalize(list, client),
          'INVALID_PUBLIC_KEY',
          `index 1: ${field} is`,
        );
      }
      expectError(
        () => oprf.finalize(items, { ...client, publicKey: bad }),
        'INVALID_PUBLIC_KEY',
        /^publicKey is/,
      );
    }
    for (const bad of [zero, zero.map(() => 255), zero.subarray(1)]) {
      expectError(() => oprf.blindEvaluate([blinded], bad), 'INVALID_SECRET_KEY', /^secretKey/);
      expectError(() => oprf.evaluate('input', bad), 'INVALID_SECRET_KEY', /^secretKey/);
      const list = items.with(1, { ...items[1], blind: bad });
      expectError(() => oprf.finalize(list, client), 'INVALID_SECRET_KEY', /index 1: blind /);
    }
  });
});

describeGroups(['p256'], ({ group }) => {
  const [oprf, voprf, poprf] = ['oprf', 'voprf', 'poprf'].map((mode) => oprfOf(group, mode));

  test('an info that cancels the key', () => {
    const dst = 'HashToScalar-OPRFV1-\x02-P256-SHA256';
    const secretKey = group.scalars.negate(group.hashToScalar('Info\x00\x01x', { dst }));
    const { items, client } = exchange(poprf, 'poprf', 1);
    const publicKey = group.multiplyBase(secretKey, { compressed: true });
    for (const call of [
      () => poprf.evaluate('input', secretKey, { info: 'x' }),
      () => poprf.blindEvaluate([items[0].blinded], secretKey, { info: 'x' }),
      () => poprf.finalize(items, { ...client, publicKey, info: 'x' }),
    ]) {
      expect(expectError(call, 'INVALID_ARGUMENT', /info/).reason).toBe('unusable-info');
    }
  });

  test('a generator that repeats itself does not repeat the nonce of a proof', () => {
    const { secretKey, items } = exchange(voprf, 'voprf', 2);
    const stuck = vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(7));
    onTestFinished(() => stuck.mockRestore());
    const [first, second] = items.map(({ blinded }) => {
      const { proof } = voprf.blindEvaluate([blinded], secretKey);
      return group.scalars.add(
        proof.subarray(32),
        group.scalars.multiply(proof.subarray(0, 32), secretKey),
      );
    });
    expect(first).not.toEqual(second);
  });

  test('wrong arguments, and the limits', () => {
    expectError(() => oprfOf(p256, 'oprf'), 'INVALID_ARGUMENT', /groupOf\(p256\)/);
    expectError(() => oprfOf('p256', 'oprf'), 'INVALID_ARGUMENT', /string/);
    expectError(() => oprfOf(group), 'INVALID_ARGUMENT', /mode/);
    for (const curve of [secp256k1, ed25519]) {
      expectError(() => oprfOf(groupOf(curve), 'oprf'), 'UNSUPPORTED', curve.name);
    }
    const { secretKey, items, client } = exchange(voprf, 'voprf', 1);
    expectError(() => voprf.evaluate('a', secretKey, { info: 'x' }), 'INVALID_ARGUMENT', /poprf/);
    expectError(() => oprf.finalize(items, client), 'INVALID_ARGUMENT', /takes no publicKey/);
    expectError(() => voprf.finalize(items), 'INVALID_ARGUMENT', /^publicKey must/);
    expectError(
      () => voprf.finalize(items, { publicKey: client.publicKey }),
      'INVALID_ARGUMENT',
      /^proof must/,
    );
    expectError(() => oprf.finalize([[]]), 'INVALID_ARGUMENT', /index 0/);
    expectError(() => oprf.blindEvaluate(items[0].blinded, secretKey), 'INVALID_ARGUMENT', /array/);
    expectError(() => oprf.blindEvaluate([], secretKey), 'INVALID_ARGUMENT', /has 0/);
    expectError(() => oprf.deriveKeyPair(new Uint8Array(31), ''), 'INVALID_ARGUMENT', /seed/);
    expectError(() => oprf.keygen(secretKey), 'INVALID_ARGUMENT', /seed/);

    const longest = seeded('oprf').bytes(65_535);
    const { blind, blinded } = oprf.blind(longest);
    const item = {
      input: longest,
      blind,
      blinded,
      evaluated: oprf.blindEvaluate([blinded], secretKey).evaluated[0],
    };
    expect(oprf.finalize([item])).toEqual([oprf.evaluate(longest, secretKey)]);
    for (const call of [
      () => oprf.blind(new Uint8Array(65_536)),
      () => oprf.evaluate('é'.repeat(32_768), secretKey),
      () => poprf.evaluate('a', secretKey, { info: 'x'.repeat(65_536) }),
      () => oprf.blindEvaluate(new Array(65_536), secretKey),
      () => oprf.finalize(new Array(65_536)),
      () => oprf.finalize(Array(257).fill(item)),
    ]) {
      expectError(call, 'LIMIT_EXCEEDED');
    }
  });
});
