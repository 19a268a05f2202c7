// The benchmark page in Firefox and WebKit. `npm test` has it in Chromium.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fromRoot, ROOT } from '../../scripts/support/paths.js';
import { BROWSERS, visit } from './support/browser.js';
import { exec, PROJECT } from './support/project.js';

const folder = join(PROJECT, 'page');
const vite = fromRoot('node_modules/vite/bin/vite.js');
await exec(process.execPath, [vite, 'build', 'bench-web', '--outDir', folder], { cwd: ROOT });
for (const file of ['drive-page.js', 'report.js'])
  cpSync(join(PROJECT, 'site', file), join(folder, file));
const index = join(folder, 'index.html');
writeFileSync(
  index,
  readFileSync(index, 'utf8')
    .replace("connect-src 'none'", "connect-src 'self'")
    .replace('</body>', '<script type="module" src="drive-page.js"></script></body>'),
);

for (const name of ['Firefox', 'WebKit']) {
  const browser = BROWSERS[name];
  test(`each view works in ${name}`, {
    skip: !browser.program && 'is not installed',
  }, async (t) => {
    const views = await visit(t, { browser, folder, minutes: 4 });
    const expected = { race: /^[\d.]+× faster/, coordinates: /the best/, papers: /lookup tables/ };
    for (const [view, result] of Object.entries(expected)) {
      assert.match(views[view]?.status ?? '', /^Done/, JSON.stringify(views));
      assert.equal(views[view].problems, '');
      assert.match(views[view].result, result);
    }
    assert.match(views.playground, /is valid/);
    assert.match(views.classroom, /\(7, 17\).*: valid/);
  });
}
