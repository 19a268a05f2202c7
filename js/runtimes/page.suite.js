// The benchmark page in Firefox and WebKit, on their own clocks. `npm test` has it in Chromium. A
// result may come out either way here, so these tests ask only that the page says which it is.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { fromRoot, ROOT } from '../../scripts/support/paths.js';
import { BROWSERS, visit } from './support/browser.js';
import { emptyFolder, exec, PROJECT } from './support/project.js';

const built = join(PROJECT, 'page');
const vite = fromRoot('node_modules/vite/bin/vite.js');
await exec(process.execPath, [vite, 'build', 'bench-web', '--outDir', built], { cwd: ROOT });

/** What an older browser, or a page on plain HTTP, lacks. Each runs in the page and in its workers. */
const LACKS = {
  Ed25519() {
    const generateKey = crypto.subtle.generateKey.bind(crypto.subtle);
    crypto.subtle.generateKey = (algorithm, ...rest) =>
      algorithm.name === 'Ed25519'
        ? Promise.reject(new DOMException('', 'NotSupportedError'))
        : generateKey(algorithm, ...rest);
  },
  WebCrypto() {
    Object.defineProperty(crypto, 'subtle', { value: undefined });
  },
};

const edit = (file, change) => writeFileSync(file, change(readFileSync(file, 'utf8')));

/** What these steps of drive-page.js find. */
function drive(t, browser, steps, lack) {
  const folder = emptyFolder(t);
  cpSync(built, folder, { recursive: true });
  for (const file of ['drive-page.js', 'report.js'])
    cpSync(join(PROJECT, 'site', file), join(folder, file));
  const script = `<script type="module" src="drive-page.js" data-steps="${steps}"></script>`;
  edit(join(folder, 'index.html'), (text) =>
    text.replace("connect-src 'none'", "connect-src 'self'").replace('</body>', `${script}</body>`),
  );
  const entries = readdirSync(join(folder, 'assets')).filter((name) =>
    /^(main|index)-.*js$/.test(name),
  );
  for (const name of lack ? entries : [])
    edit(join(folder, 'assets', name), (text) => `({ ${LACKS[lack]} }).${lack}();${text}`);
  return visit(t, { browser, folder, minutes: 10 });
}

function assertRan(found, result) {
  assert.match(found?.status ?? '', /^Done/, JSON.stringify(found));
  assert.equal(found.problems, '');
  assert.match(found.result, result);
}

for (const name of ['Firefox', 'WebKit']) {
  const browser = BROWSERS[name];
  describe(`the page in ${name}`, { skip: !browser.program && 'is not installed' }, () => {
    test('each view works, with settings that are not the defaults', async (t) => {
      const found = await drive(t, browser, [
        'change',
        'race',
        'coordinates',
        'papers',
        'play',
        'teach',
      ]);
      t.diagnostic(`${found.coordinates?.result} ${found.papers?.result}`);
      assert.deepEqual(found.change, ['Cancelled, since the settings changed', 'Ready']);
      assertRan(found.race, /noble\/curves[\d.]+× faster.*WebCrypto.*Geometric mean of 2/);
      assertRan(found.coordinates, /is the best|tie for the best|may each be the best/);
      assertRan(found.papers, /: Sharing lookup tables.*: López-Dahab/);
      assert.match(found.play, /not valid.*the hash SHA-256 in place of SHA-512/);
      assert.match(found.teach, /\(7, 17\).*: valid/);
    });

    test('without Ed25519, WebCrypto still races on P-256', async (t) => {
      const { race } = await drive(t, browser, ['race'], 'Ed25519');
      assertRan(race, /WebCrypto.*Geometric mean of 1/);
    });

    test('without WebCrypto, the others race and the page says why', async (t) => {
      const { race } = await drive(t, browser, ['race'], 'WebCrypto');
      assertRan(race, /Geometric mean of 2.*WebCrypto.*only over HTTPS/);
    });
  });
}
