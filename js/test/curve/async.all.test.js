// The Async batches: the same results, with the event loop free, and an abort that stops them.
import { expect, test } from 'vitest';
import { flipBit, times } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { expectRejection } from '../support/errors.js';
import { batchesOf, signers } from '../support/fixtures.js';
import { unhedged } from '../support/unhedged.js';

const nextTurn = () => new Promise((resolve) => setTimeout(resolve));

describeEveryCurve((subject) => {
  const { curve } = subject;

  test('three batches at once equal their synchronous forms, bad items included', async () => {
    const { sign, verify, ecdh } = batchesOf(signers(subject, 9));
    verify[2] = verify[2].with(1, 'another message');
    ecdh[5] = ecdh[5].with(1, flipBit(ecdh[5][1], 20));
    const options = { format: 'der' };
    const results = [
      unhedged(curve).signEachAsync(sign, options),
      curve.verifyEachAsync(verify),
      curve.ecdhEachAsync(ecdh),
    ];
    const expected = [
      unhedged(curve).signEach(sign, options),
      curve.verifyEach(verify),
      curve.ecdhEach(ecdh),
    ];
    expect(await Promise.all(results)).toEqual(expected);
  });
});

describeCurves(['p256', 'k283'], (subject) => {
  const curve = { ...subject.curve, ...unhedged(subject.curve) };
  const batches = batchesOf(signers(subject, 11));
  const calls = Object.keys(batches);
  const many = (call, count) => times(count, (i) => batches[call][i % 11]);

  test.for(calls)('%sEachAsync rejects, and never throws', async (call) => {
    const run = curve[`${call}EachAsync`];
    expect(await run([])).toEqual([]);
    await expectRejection(() => run(undefined), 'INVALID_ARGUMENT');
    await expectRejection(() => run(batches[call].with(10, [])), 'INVALID_ARGUMENT', /\b10\b/);
    await expectRejection(
      () => run(batches[call], { signl: undefined }),
      'INVALID_ARGUMENT',
      /signl/,
    );
    await expectRejection(() => run(batches[call], { signal: true }), 'INVALID_ARGUMENT', /signal/);
    await expectRejection(() => run(new Array(1_000_001)), 'LIMIT_EXCEEDED');
  });

  test('a bad secret key rejects, naming its index', async () => {
    const items = many('sign', 2000).with(1954, ['', new Uint8Array(subject.orderBytes)]);
    await expectRejection(() => curve.signEachAsync(items), 'INVALID_SECRET_KEY', /\b1954\b/);
  });

  test.for(calls)('%sEachAsync copies its inputs first, and keeps their order', async (call) => {
    const expected = curve[`${call}Each`](batches[call]);
    const items = many(call, 2000).map((item) => item.map((bytes) => bytes.slice()));
    const pending = curve[`${call}EachAsync`](items);
    for (const bytes of items.splice(0).flat()) bytes.fill(0);
    expect((await pending).map(String)).toEqual(times(2000, (i) => String(expected[i % 11])));
  });

  test('a long message and extra entropy are copied too', async () => {
    const [, secretKey] = batches.sign[0];
    const [message, extraEntropy] = [300_000, 32].map((length) => new Uint8Array(length).fill(7));
    const expected = curve.sign(message, secretKey, { extraEntropy });
    const pending = unhedged(curve).signEachAsync([...many('sign', 600), [message, secretKey]], {
      extraEntropy,
    });
    for (const bytes of [message, extraEntropy]) bytes.fill(0);
    expect((await pending).at(-1)).toEqual(expected);
  });

  test('timers run and single calls work while a batch is under way', async () => {
    let done = false;
    const pending = curve.verifyEachAsync(many('verify', 8000)).finally(() => {
      done = true;
    });
    let turns = 0;
    for (; !done; turns++) {
      expect(curve.verify(...batches.verify[turns % 11])).toBe(true);
      await nextTurn();
    }
    expect(turns).toBeGreaterThan(2);
    expect(await pending).not.toContain(false);
  });

  test.for(calls)('%sEachAsync rejects with the reason of an abort', async (call) => {
    const run = curve[`${call}EachAsync`];
    const reason = new Error('enough');
    await expect(run(batches[call], { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);

    const controller = new AbortController();
    const outcome = run(many(call, 50_000), { signal: controller.signal }).catch((error) => error);
    await nextTurn();
    controller.abort(reason);
    expect(await outcome).toBe(reason);

    const { signal } = new AbortController();
    expect(await run(batches[call], { signal })).toEqual(curve[`${call}Each`](batches[call]));
  });
});

describeCurves(['sm2'], ({ curve }) => {
  test('the longest options and the longest unstreamed messages fit a request', async () => {
    const { secretKey } = curve.keygen();
    const options = { id: new Uint8Array(8191), extraEntropy: new Uint8Array(8191) };
    // The sixth message ends just short of a request's limit, so a seventh goes in too.
    const items = times(15, (i) => [
      new Uint8Array(i % 7 === 5 ? 32_000 : 32_768).fill(i),
      secretKey,
    ]);
    const expected = items.map((item) => unhedged(curve).sign(...item, options));
    expect(unhedged(curve).signEach(items, options)).toEqual(expected);
    expect(await unhedged(curve).signEachAsync(items, options)).toEqual(expected);
  });
});
