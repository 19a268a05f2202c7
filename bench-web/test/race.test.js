import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { csvParse } from 'd3-dsv';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../js/test/support/host.js';
import { NO_DOWNLOAD } from '../src/protocol.ts';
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

describePage('the race', ['p256', 'ed25519'], () => {
  test('one click on arrival draws a chart, and the run can be cancelled', async () => {
    const { page, view, press, status, requests, rows } = await visit('', {
      clock: { stallAt: 600 },
    });
    expect(requests.filter((url) => /assets\/(p256|lab)-/.test(url))).toEqual([]);
    await press('Run the race');
    await view.locator('svg').getByText('Keygen (not settled)').waitFor();
    expect(await view.locator('.doing').textContent()).toMatch(
      /of a budget of 48.s · P-256: Keygen/,
    );
    expect(await view.getByRole('progressbar').evaluate((bar) => bar.position)).toBeGreaterThan(0);
    // The second half of a double click does not start it again.
    await view.getByRole('button', { name: 'Cancel' }).dblclick();
    await status('Cancelled');
    await eventually(() => page.workers().length).toBe(0);
    const measured = await rows();
    expect(measured[0]).toMatchObject({ curve: 'p256', operation: 'keygen', status: 'measured' });
    expect(measured.map((row) => row.firstPlace)).toEqual([null, null, null]);
    expect(requests.filter((url) => /assets\/(lab|keys)-/.test(url))).toEqual([]);
  });

  test('a noisy heat is not settled, and one button settles it as a tie', async () => {
    const tab = await visit('#race?curves=p256&operations=verify', { clock: { noisyUntil: 3000 } });
    await tab.run('Run the race');
    await tab.view.getByText('The result is not settled. Close other programs').waitFor();
    const before = await tab.rows();
    expect(before.map((row) => row.firstPlace)).toEqual([null, null, null]);
    while (await tab.view.locator('.more').isVisible()) await tab.run(/Measure up to 3.s more/);
    const after = await tab.rows();
    expect(after.map((row) => row.firstPlace)).toEqual(['tie', 'tie', 'tie']);
    expect(after[0].rounds).toBeGreaterThan(before[0].rounds);
    expect(await tab.view.locator('.tile strong').allTextContents()).toEqual(['tie', 'tie']);
    await eventually(() => tab.page.workers().length).toBe(0);
  });

  test('a result and its status show only beside the settings that made them', async () => {
    const { view, run, status, table } = await visit('#race?curves=p256&operations=sign&rounds=21');
    await run('Run the race');
    const before = await table();
    expect(before.map((row) => Number(row[7]) >= 21)).toEqual([true, true, true]);
    await view.getByLabel('3', { exact: true }).check();
    await status('Ready');
    expect((await table())[0][2]).toBe('not measured');
    await view.getByLabel('21', { exact: true }).check();
    await status('Done');
    expect(await table()).toEqual(before);
  });

  test('a peer that is ticked in mid-run ends it, and is neither unsupported nor blanks a result', async () => {
    const link = '#race?curves=p256,ed25519&operations=verify';
    const { view, press, status, rows } = await visit(link, { clock: { stallAt: 1500 } });
    await press('Run the race');
    await view.locator('.doing', { hasText: 'Ed25519' }).waitFor();
    await view.getByLabel('libsodium').check();
    await status('Cancelled, since the settings changed');
    expect((await rows()).map((row) => `${row.curve} ${row.status} ${row.firstPlace}`)).toEqual([
      ...Array(3).fill('p256 measured tie'),
      ...Array(3).fill('ed25519 measured null'),
    ]);
    await view.getByLabel('P-384').check();
    await status('Ready');
  });

  test('what a scheme lacks is named, and a complaint goes with its cause', async () => {
    const { view, press, problem, problems } = await visit('#race?curves=ed25519&operations=ecdh');
    await view.getByText('Ed25519 does not race in ECDH. For ECDH, pick X25519.').waitFor();
    await press('Run the race');
    expect(await problem('Operations')).toMatch(/Pick an operation/);
    await view.getByLabel('X25519', { exact: true }).check();
    expect(await problems()).toEqual([]);
    await upload(view, reportWith());
    await view.getByText('Your file has none of the curves').waitFor();
  });

  test('a browser that lacks Ed25519 still races the others', async () => {
    const inWorker = () => {
      crypto.subtle.generateKey = () => Promise.reject(new DOMException('', 'NotSupportedError'));
    };
    const tab = await visit('#race?curves=ed25519&operations=sign', { inWorker });
    await tab.run('Run the race');
    expect((await tab.rows()).map((row) => row.status)).toEqual([
      'measured',
      'measured',
      'unsupported',
    ]);
    expect(await tab.view.locator('.tile').last().textContent()).toMatch(
      /In this browser it has nothing/,
    );
  });

  test('a download that fails says so in plain words', async () => {
    const tab = await visit('#race?curves=p256&operations=sign&peers=tiny-secp256k1');
    await tab.page.context().route(/\.wasm$/, (route) => route.fulfill({ body: '' }));
    await tab.press('Run the race');
    await tab.status('Stopped');
    expect(await tab.problems()).toEqual([`The run failed: ${NO_DOWNLOAD}.`]);
    tab.faults.length = 0;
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
      if (i % 3 > 0) expect(row.ratioLow).toBeLessThanOrEqual(row.ratioToCurvecraft);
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

  test('a peer that wins is shown winning', async () => {
    // WebCrypto alone draws no random bytes through JavaScript, and so is spared this penalty.
    const inWorker = () => {
      const draw = crypto.getRandomValues.bind(crypto);
      crypto.getRandomValues = (bytes) => {
        globalThis.pass(2.6);
        return draw(bytes);
      };
    };
    const tab = await visit('#race?curves=ed25519&operations=keygen', { inWorker });
    await tab.run('Run the race');
    await frames(tab.page);
    const bold = await tab.view.locator('svg:visible [font-weight="600"] text').allTextContents();
    expect(bold).toEqual(['Keygen', 'WebCrypto', '385', '2.0× faster']);
    expect(await tab.view.locator('.tile').last().textContent()).toMatch(
      /2.0× slower.*behind in 1/,
    );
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
      /webcrypto gave a wrong result/i,
    );
    expect((await tab.table()).map((row) => row[2])).toEqual(Array(3).fill('not measured'));
  });

  test('a coarse clock is noticed, and makes the turns longer', async () => {
    // A call seems to take 30 ms, on a clock whose step is 100 ms. One step would give 30 or 40.
    const inWorker = () => {
      let readings = 0;
      performance.now = () => 100 * Math.floor((30 * readings++) / 100);
    };
    const tab = await visit('#race?curves=ed25519&operations=sign', { inWorker });
    await tab.run('Run the race');
    const { rows, environment } = JSON.parse(await tab.download('JSON'));
    expect(environment.tickMilliseconds).toBe(100);
    for (const rate of [rows[0].slowestPerSecond, rows[0].fastestPerSecond])
      expect(Math.abs((rate * 30) / 1000 - 1)).toBeLessThan(0.02);
  });

  test('the report of `npm run bench:peers` shows the addon alongside', async () => {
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
      [reportWith({ curve: 7 }), /results\[0\]\.curve/],
      [reportWith({ curve: 'constructor' }), /no figures for the addon/],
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

describePage('a curve that no peer has', ['k283'], () => {
  test('its peers are unsupported, on the browser’s own clock', async () => {
    const tab = await visit('#race?curves=k283&operations=keygen', { clock: false });
    await tab.run('Run the race');
    const [ours, ...peers] = (await tab.table()).map((row) => row[2]);
    expect([ours, ...peers]).toEqual([expect.stringMatching(/^\d/), 'unsupported', 'unsupported']);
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

describePage('the race on Curve448', ['ed448', 'x448'], () => {
  test('each scheme runs its operations beside @noble/curves', async () => {
    const tab = await visit('#race?curves=ed448,x448&operations=sign,verify,ecdh');
    await tab.run('Run the race');
    const ran = (await tab.rows()).filter((row) => row.library === '@noble/curves');
    expect(ran.map((row) => `${row.curve} ${row.operation} ${row.status}`)).toEqual([
      'ed448 sign measured',
      'ed448 verify measured',
      'x448 ecdh measured',
    ]);
  });
});

describePage('the race of groups', ['p256', 'ed25519', 'ristretto255'], () => {
  test('each hashes to its curve, and those of RFC 9497 evaluate', async () => {
    const link = '#race?curves=p256,ed25519,ristretto255&operations=hashToCurve,blindEvaluate';
    const tab = await visit(link);
    await tab.run('Run the race');
    const ran = (await tab.rows()).filter((row) => row.againstCurvecraft);
    expect(ran.map((row) => `${row.curve} ${row.operation}`)).toEqual([
      'p256 hashToCurve',
      'p256 blindEvaluate',
      'ed25519 hashToCurve',
      'ristretto255 hashToCurve',
      'ristretto255 blindEvaluate',
    ]);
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
    const figures = (await tab.table()).slice(0, 5).map((row) => row[2]);
    expect(figures).toEqual(['385', '385', 'unsupported', 'not measured', 'not measured']);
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
    expect(await tab.view.locator('.tile').last().textContent()).toMatch(
      /tiny-secp256k1.*mean of 7/,
    );
  });
});
