// Opens the page in headless Chromium. A console error or an outside request fails the test.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished } from 'vitest';
import { isBuilt } from '../../js/test/support/curves.js';
import { CHROMIUM_FLAGS, findChromium } from '../../js/test/support/host.js';
import { simulateClock } from './clock.js';

let browser;

/** A suite that has a browser, and is skipped if the build lacks one of `parts`. */
export function describePage(name, parts, suite) {
  describe.runIf(parts.every(isBuilt))(name, () => {
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
    });
    afterAll(() => browser.close());
    suite();
  });
}

/**
 * Visits a fragment of the page. Each worker first runs `simulateClock` with the options `clock`, unless
 * that is `false`, and then the function `inWorker`.
 */
export async function visit(fragment, { clock = {}, inWorker = () => {}, ...options } = {}) {
  const site = inject('site');
  const context = await browser.newContext({ viewport: { width: 1320, height: 900 }, ...options });
  context.setDefaultTimeout(90_000);
  const faults = [];
  const requests = [];
  context.on('request', (request) => {
    const url = request.url();
    requests.push(url);
    const isFile = url.startsWith(site) && !url.includes('?') && request.method() === 'GET';
    if (!isFile) faults.push(`a request for ${url}`);
  });
  const prelude = `${clock && `(${simulateClock})(${JSON.stringify(clock)})`};(${inWorker})();`;
  await context.route(/assets\/main-[^/]*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: prelude + (await response.text()) });
  });
  const page = await context.newPage();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type())) faults.push(message.text());
  });
  page.on('response', (response) => response.ok() || faults.push(`no file at ${response.url()}`));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(site + fragment);

  const view = page.locator('main > section:visible');
  const press = (name) => view.getByRole('button', { name, exact: true }).click();
  const status = (text) => view.locator('.status', { hasText: text }).waitFor();
  const fieldOf = (label) =>
    view.locator('.field', {
      has: page.locator('> label, > legend').getByText(label, { exact: true }),
    });
  async function download(kind) {
    const [file] = await Promise.all([page.waitForEvent('download'), press(`Download ${kind}`)]);
    return readFileSync(await file.path(), 'utf8');
  }
  return {
    page,
    view,
    requests,
    faults,
    press,
    status,
    fragment: () => page.evaluate(() => location.hash),
    /** Starts a benchmark and waits for its end. */
    async run(verb) {
      // The last run's status would pass for this one's.
      await view.locator('.status').evaluate((element) => element.replaceChildren());
      await view.getByRole('button', { name: verb, exact: true }).click();
      await status(/Done|Stopped/);
      expect(await view.locator('.run-bar .problem').textContent()).toBe('');
    },
    download,
    /** Waits for a message beside the field with this label, and returns it. */
    problem: (label) => fieldOf(label).locator('.problem:not(:empty)').textContent(),
    /** The same for a remark, which is no fault. */
    remark: (label) => fieldOf(label).locator('.remark:not(:empty)').textContent(),
    /** Every message of a fault that is on show. */
    problems: () => page.locator('.problem:not(:empty):visible').allTextContents(),
    /** The rows of the JSON download. */
    rows: async () => JSON.parse(await download('JSON')).rows,
    /** The cells of the table behind the first chart within `scope`, row by row. */
    async table(scope = view) {
      const details = scope.locator('.data:visible').first();
      if ((await details.getAttribute('open')) === null) await details.locator('summary').click();
      await details.locator('table').waitFor();
      await frames(page);
      return details.evaluate((element) =>
        Array.from(element.querySelectorAll('tbody tr'), (row) =>
          Array.from(row.cells, (cell) => cell.textContent),
        ),
      );
    },
    /** Narrows the window to a phone's, and expects nothing to stick out. */
    async expectToFitPhone() {
      await page.setViewportSize({ width: 375, height: 700 });
      await eventually(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    },
  };
}

/** Waits until what was scheduled has been drawn. */
export const frames = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

/** An assertion that may take a while to come true. */
export const eventually = (read) => expect.poll(read, { timeout: 60_000 });
