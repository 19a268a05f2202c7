// Measures curves in headless Chromium.
import { build } from 'esbuild';
import { chromium } from 'playwright';
import { CHROMIUM_FLAGS, findChromium } from '../../../scripts/support/chromium.js';
import { fromRoot } from '../../../scripts/support/paths.js';
import { settled } from './settled.js';

/** @param {Omit<import('../contest.js').Order, 'effort'>[]} orders */
export async function measureInChromium(orders) {
  const entryPoints = [fromRoot('js/bench/page.js')];
  const bundled = await build({
    entryPoints,
    bundle: true,
    write: false,
    globalName: 'bench',
    tsconfigRaw: {},
  });
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    const page = await browser.newPage();
    // WebCrypto needs a secure origin. The page is answered here, and no request leaves.
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto('http://localhost/');
    await page.addScriptTag({ content: bundled.outputFiles[0].text });
    const rows = await settled('Chromium', orders, async (order) => {
      /** @type {import('../report.js').Result[]} */
      const measured = await page.evaluate(`bench.measure(${JSON.stringify(order)})`);
      return measured.map((result) => ({ result }));
    });
    return { version: browser.version().split('.')[0], results: rows.map(({ result }) => result) };
  } finally {
    await browser.close();
  }
}
