import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { csvParse } from 'd3-dsv';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../js/test/support/host.js';
import { describePage, eventually, frames, visit } from './visit.js';

const upload = (view, content) =>
  view.getByLabel('Add the Node addon').setInputFiles({
    name: 'bench.json',
    mimeType: 'application/json',
    buffer: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)),
  });

const reportWith = (result, cpu = 'A CPU') => ({
  format: 'curvecraft-bench',
  version: 1,
  machine: { cpu, node: '20' },
  results: [
    {
      curve: 'p256',
      backend: 'native',
      kernels: ['adx'],
      operation: 'sign',
      rates: [{ library: 'curvecraft', worst: 90_000, median: 100_000, best: 110_000 }],
      ...result,
    },
  ],
});

describePage('the race', ['p256', 'p384', 'secp256k1', 'k283'], () => {
  test('one click on arrival draws a chart, and the run can be cancelled', async () => {
    const { page, view, press, status, requests, download } = await visit('');
    expect(requests.filter((url) => /assets\/(p256|lab)-/.test(url))).toEqual([]);
    await press('Run the race');
    await view
      .locator('svg')
      .getByText(/faster|slower/)
      .first()
      .waitFor();
    expect(await view.getByRole('progressbar').evaluate((bar) => bar.position)).toBeGreaterThan(0);
    expect(requests.some((url) => url.includes('assets/p256-'))).toBe(true);
    await press('Cancel');
    await status('Cancelled');
    await eventually(() => page.workers().length).toBe(0);
    const { rows } = JSON.parse(await download('JSON'));
    expect(rows[0]).toMatchObject({ curve: 'p256', operation: 'keygen', status: 'measured' });
    expect(requests.filter((url) => url.includes('assets/lab-'))).toEqual([]);
  });

  test('a partial heat says so and has no winner, and a double click loses nothing', async () => {
    const { view, press, status, table } = await visit(
      '#race?curves=p256,p384&operations=sign&rounds=21',
    );
    await press('Run the race');
    await view
      .locator('svg')
      .getByText(/Sign \(only \d+ of 21 rounds/)
      .first()
      .waitFor();
    await view.getByRole('button', { name: 'Cancel' }).dblclick();
    await status('Cancelled');
    const before = await table();
    expect(before[0][2]).toMatch(/^\d/);
    const partial = view.locator('svg', { hasText: 'only' });
    expect(await partial.locator('[font-weight="600"] text').allTextContents()).not.toContain(
      'curvecraft',
    );

    await view.getByLabel('3', { exact: true }).check();
    await status('The settings have changed');
    expect((await table())[0][2]).toBe('not measured');
    await view.getByLabel('21', { exact: true }).check();
    expect(await table()).toEqual(before);
  });

  test('a change of curves ends the run, and a file of other curves says so', async () => {
    const { view, press, status } = await visit('#race?curves=p384&rounds=21');
    await press('Run the race');
    await view.getByLabel('K-283').check();
    await status('Cancelled, since the settings changed');
    await upload(view, reportWith());
    await view.getByText('Your file has none of the curves').waitFor();
  });

  test('every operation runs in all three libraries', async () => {
    const operations =
      'keygen,sign,verify,ecdh,handshake,verifyPrepared,signEach,verifyEach,ecdhEach';
    const tab = await visit(`#race?curves=p256&operations=${operations}&rounds=3`);
    await tab.run('Run the race');
    const { rows, environment } = JSON.parse(await tab.download('JSON'));
    expect(rows.map((row) => `${row.operation} ${row.library}`)).toEqual(
      operations
        .split(',')
        .flatMap((op) => [`${op} curvecraft`, `${op} @noble/curves`, `${op} WebCrypto`]),
    );
    for (const [i, row] of rows.entries()) {
      expect(row.slowestPerSecond).toBeGreaterThan(0);
      expect(row.medianPerSecond).toBeGreaterThanOrEqual(row.slowestPerSecond);
      expect(row.fastestPerSecond).toBeGreaterThanOrEqual(row.medianPerSecond);
      expect(row.ratioToCurvecraft).toBe(row.medianPerSecond / rows[i - (i % 3)].medianPerSecond);
    }
    expect(environment.kernels).not.toEqual([]);
    const line = await tab.view.locator('.environment').textContent();
    expect(line).toMatch(/^Chrome \d+/);
    expect(line).toContain(environment.kernels[0]);

    const medians = rows.map((row) => row.medianPerSecond);
    const lines = csvParse(await tab.download('CSV'));
    expect(lines.map((each) => Number(each.medianPerSecond))).toEqual(medians);
    expect((await tab.table()).map((row) => Number(row[2].replaceAll(',', '')))).toEqual(
      medians.map((median) => Number(median.toPrecision(3))),
    );
    await tab.expectToFitPhone();
  });

  test('a peer that lacks a curve is unsupported, and one that wins is shown winning', async () => {
    // WebCrypto alone draws no random bytes through JavaScript, and so is spared this penalty.
    const inWorker = () => {
      const [now, draw] = [performance.now.bind(performance), crypto.getRandomValues.bind(crypto)];
      let penalty = 0;
      performance.now = () => now() + penalty;
      crypto.getRandomValues = (bytes) => {
        penalty += 100_000;
        return draw(bytes);
      };
    };
    const tab = await visit('#race?curves=p256,k283&operations=keygen&rounds=3', { inWorker });
    await tab.run('Run the race');
    const [p256, k283] = await tab.view.locator('.cards article:visible').all();
    expect((await tab.table(k283)).map((row) => row[2]).slice(1)).toEqual([
      'unsupported',
      'unsupported',
    ]);
    expect(await k283.locator('svg').getByText('unsupported').count()).toBe(2);
    const bold = await p256.locator('svg [font-weight="600"] text').allTextContents();
    expect(bold).toEqual([
      'Keygen',
      'WebCrypto',
      expect.any(String),
      expect.stringMatching(/faster$/),
    ]);
    expect(await tab.view.locator('.tile').last().textContent()).toMatch(/slower.*Ahead in 0 of 1/);
  });

  test('without crypto.subtle, the reason is that of plain HTTP', async () => {
    const hide = () => Object.defineProperty(crypto, 'subtle', { value: undefined });
    const tab = await visit('#race?curves=p256&operations=sign&rounds=3', { inWorker: hide });
    await tab.page.evaluate(hide);
    await tab.run('Run the race');
    expect(await tab.view.locator('.tile').last().textContent()).toMatch(/only over HTTPS/);
  });

  test('a wrong result gets no time', async () => {
    const inWorker = () => {
      crypto.subtle.deriveBits = async () => new ArrayBuffer(32);
    };
    const tab = await visit('#race?curves=p256&operations=ecdh', { inWorker });
    await tab.press('Run the race');
    await tab.status('Stopped');
    expect(await tab.view.locator('.run-bar .problem').textContent()).toMatch(
      /WebCrypto.*wrong result/,
    );
    expect((await tab.table()).map((row) => row[2])).toEqual(Array(3).fill('not measured'));
  });

  test('a coarse clock is noticed, and makes the batches longer', async () => {
    // A call seems to take 30 ms, on a clock whose step is 100 ms. One step would give 30 or 40.
    const inWorker = () => {
      let readings = 0;
      performance.now = () => 100 * Math.floor((30 * readings++) / 100);
    };
    const tab = await visit('#race?curves=k283&operations=sign&rounds=3', { inWorker });
    await tab.run('Run the race');
    const { rows, environment } = JSON.parse(await tab.download('JSON'));
    expect(environment.tickMilliseconds).toBe(100);
    expect(rows[0].slowestPerSecond).toBeCloseTo(1000 / 30, 0);
    expect(rows[0].fastestPerSecond).toBeCloseTo(1000 / 30, 0);
  });

  test('the report of `npm run bench` shows the addon alongside', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'curvecraft-report-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, 'bench.json');
    const options = ['p256', '--quick', '--backend', 'native', '--only', 'sign', '--json', file];
    execFileSync(process.execPath, ['js/bench/main.js', ...options], { cwd: ROOT });
    const [addon, openssl] = JSON.parse(readFileSync(file, 'utf8')).results[0].rates;

    const { view, download, press, table } = await visit('#race?curves=p256&operations=sign');
    await view.getByLabel('Add the Node addon').setInputFiles(file);
    await view.locator('svg').getByText('Node addon').waitFor();
    expect(JSON.parse(await download('JSON')).rows).toMatchObject([
      { library: 'Node addon', status: 'loaded', medianPerSecond: addon.median },
      { library: 'node:crypto', status: 'loaded', medianPerSecond: openssl.median },
    ]);
    await press('Remove');
    expect(await table()).toHaveLength(3);
  });

  test('a bad report gets a message, and the text of a good one stays text', async () => {
    const { page, view, problem, download } = await visit('#race?curves=p256&operations=sign');
    const rates = (median) => [{ library: 'curvecraft', worst: 1, median, best: 9 }];
    for (const [content, message] of [
      ['{"format": ', /not JSON/],
      ['null', /no report/],
      [' '.repeat(5e6), /over 4 MB/],
      [{ ...reportWith(), version: 2 }, /version 1/],
      [{ ...reportWith(), results: {} }, /a list at results/],
      [reportWith({ curve: 'constructor' }), /results\[0\]\.curve/],
      [reportWith({ rates: rates('5') }), /rates\[0\]\.median/],
      [reportWith({ rates: rates(10) }), /worst ≤ median ≤ best/],
      [reportWith({ backend: 'wasm' }), /no figures for the addon/],
    ]) {
      await upload(view, content);
      await eventually(() => problem('Add the Node addon')).toMatch(message);
    }

    const cpu = '=1+1,"<b id=markup>x</b>"';
    await upload(view, reportWith({ kernels: ['@sum'] }, cpu));
    await view.getByText(cpu).waitFor();
    await frames(page);
    expect(await page.locator('#markup').count()).toBe(0);
    expect([...csvParse(await download('CSV'))]).toMatchObject([
      { machine: `'${cpu}, Node 20`, kernels: "'@sum", medianPerSecond: '100000' },
    ]);
  });
});

describePage('the race of the other schemes', ['ed25519', 'x25519', 'schnorr', 'sm2'], () => {
  test('each runs the operations that it has, beside the peers that have it', async () => {
    const settings =
      'curves=ed25519,x25519,schnorr,sm2&operations=keygen,verify,ecdh,signEach,decrypt';
    const { press, status, download } = await visit(`#race?${settings}&rounds=3`);
    await press('Run the race');
    await status('Done');
    const { rows } = JSON.parse(await download('JSON'));
    const ran = (library) =>
      rows
        .filter((row) => row.library === library && row.status === 'measured')
        .map((row) => `${row.curve} ${row.operation}`);
    const signs = (curve) =>
      ['keygen', 'verify', 'signEach'].map((operation) => `${curve} ${operation}`);
    const of25519 = [...signs('ed25519'), 'x25519 keygen', 'x25519 ecdh'];
    expect(ran('WebCrypto').sort()).toEqual(of25519.sort());
    expect(ran('@noble/curves').sort()).toEqual([...of25519, ...signs('schnorr')].sort());
    expect(ran('curvecraft').sort()).toEqual(
      [...ran('@noble/curves'), ...signs('sm2'), 'sm2 ecdh', 'sm2 decrypt'].sort(),
    );
  });
});

describePage('more peers', ['ed25519', 'x25519', 'schnorr', 'secp256k1'], () => {
  test('each loads only when chosen, and runs the curves that it has', async () => {
    const tab = await visit(
      '#race?curves=secp256k1,ed25519,x25519,schnorr&rounds=3&operations=keygen',
    );
    const loaded = () => tab.requests.filter((url) => /libsodium|tiny-secp256k1/.test(url));
    await tab.run('Run the race');
    expect(loaded()).toEqual([]);

    for (const label of ['libsodium', 'tiny-secp256k1', 'Sign', 'Verify', 'ECDH'])
      await tab.view.getByLabel(label, { exact: true }).check();
    expect(await tab.fragment()).toContain('peers=libsodium,tiny-secp256k1');
    expect((await tab.table())[0][2]).toBe('not measured');
    await tab.run('Run the race');
    expect(loaded()).toHaveLength(2);
    const { rows } = JSON.parse(await tab.download('JSON'));
    const ran = (library) =>
      rows
        .filter((row) => row.library === library && row.status === 'measured')
        .map((row) => row.curve);
    expect(ran('libsodium')).toEqual([...Array(3).fill('ed25519'), 'x25519', 'x25519']);
    expect(ran('tiny-secp256k1')).toEqual([
      ...Array(4).fill('secp256k1'),
      ...Array(3).fill('schnorr'),
    ]);
    expect(await tab.view.locator('.tile').last().textContent()).toMatch(/tiny-secp256k1.* of 7/);
  });
});
