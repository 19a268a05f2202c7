// Opens a page in a real browser, and waits for what the page reports.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { CHROMIUM_FLAGS, findChromium, findProgram } from '../../test/support/host.js';
import { beside, emptyFolder } from './project.js';

/** Keeps Firefox off the network: it resolves no name, and the page is at an address. */
const FIREFOX_PREFERENCES = {
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'app.normandy.enabled': false,
};

/** WebKitGTK's own browser, which Debian's `webkit2gtk-driver` brings. */
const WEBKIT =
  process.env.WEBKIT ??
  ['webkit2gtk-4.1', 'webkit2gtk-4.0', 'webkitgtk-6.0']
    .map((folder) => `/usr/lib/x86_64-linux-gnu/${folder}/MiniBrowser`)
    .find(existsSync);

const TYPES = { '': 'text/html', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** Each browser's program, if it is installed, and its flags for a new profile. */
export const BROWSERS = {
  Chromium: {
    program: findChromium(),
    flags: async (profile) => [
      '--headless',
      ...CHROMIUM_FLAGS,
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      `--user-data-dir=${profile}`,
    ],
  },
  Firefox: {
    program: process.env.FIREFOX ?? findProgram('firefox', 'firefox-esr'),
    async flags(profile) {
      const lines = Object.entries(FIREFOX_PREFERENCES).map(
        ([name, value]) => `user_pref("${name}", ${value});`,
      );
      await writeFile(join(profile, 'user.js'), lines.join('\n'));
      return ['--headless', '--no-remote', '--profile', profile];
    },
  },
  // WebKitGTK has no headless mode, so it gets a display of its own.
  WebKit: {
    program: WEBKIT && findProgram('xvfb-run'),
    flags: async (profile) => [
      ...['--auto-servernum', 'env', `XDG_DATA_HOME=${profile}`, `XDG_CACHE_HOME=${profile}`],
      ...['WEBKIT_DISABLE_COMPOSITING_MODE=1', WEBKIT],
    ],
  },
};

/**
 * What a page reports. The page is `url`, or else one that runs `script` from `folder` with the
 * import map `imports`, or else the folder's index.html. `policy` is its Content-Security-Policy.
 */
export async function visit(
  t,
  { browser = BROWSERS.Chromium, url, folder, script, imports, policy, minutes = 2 },
) {
  const map = imports ? `<script type="importmap">${JSON.stringify({ imports })}</script>` : '';
  const server = createServer(async (request, response) => {
    if (policy) response.setHeader('content-security-policy', policy);
    if (request.method === 'POST') {
      server.emit('report', await json(request));
      return response.end();
    }
    const path = new URL(request.url, 'http://localhost').pathname;
    response.setHeader('content-type', TYPES[extname(path)] ?? 'text/javascript');
    if (path === '/' && script)
      return response.end(`${map}<script type="module" src="${script}"></script>`);
    try {
      response.end(await readFile(join(folder, path === '/' ? 'index.html' : path)));
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}/`;
  const args = [...(await browser.flags(emptyFolder(t))), `${url ?? origin}#${origin}`];
  try {
    const reported = () =>
      once(server, 'report', { signal: AbortSignal.timeout(minutes * 60_000) });
    return (await beside(browser.program, args, reported))[0];
  } finally {
    server.close().closeAllConnections();
  }
}
