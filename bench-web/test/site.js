// Builds the page for production, and serves it from a sub-path as any static host would.
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { fromRoot } from '../../scripts/support/paths.js';
import { run } from '../../scripts/support/process.js';

const PATH = '/some/folder/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

export default async function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'curvecraft-page-'));
  const vite = fromRoot('node_modules/vite/bin/vite.js');
  const options = ['--outDir', folder, '--emptyOutDir', '--logLevel', 'error'];
  await run(process.execPath, [vite, 'build', 'bench-web', ...options], {
    env: { NODE_ENV: 'production' },
  });

  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const file = join(folder, pathname.slice(PATH.length) || 'index.html');
    if (!pathname.startsWith(PATH) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[extname(file)] }).end(readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  project.provide('site', `http://127.0.0.1:${server.address().port}${PATH}`);
  return () => {
    server.close();
    rmSync(folder, { recursive: true });
  };
}
