// An npm registry on the loopback address that serves some tarballs, and nothing else.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename } from 'node:path';

/** Resolves with its `url`, the names of the tarballs that were `downloaded`, and `close`. */
export async function serveRegistry(tarballs) {
  const [routes, downloaded] = [new Map(), []];
  const server = createServer(({ url }, response) => {
    const body = routes.get(decodeURIComponent(url));
    if (Buffer.isBuffer(body)) downloaded.push(basename(url));
    else response.setHeader('content-type', 'application/json');
    response.statusCode = body ? 200 : 404;
    response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  for (const path of tarballs) {
    const bytes = readFileSync(path);
    const manifest = JSON.parse(execFileSync('tar', ['-xOzf', path, 'package/package.json']));
    const { name, version } = manifest;
    const file = `/${name}/-/${name.replace(/.*\//, '')}-${version}.tgz`;
    const dist = {
      tarball: url + file,
      shasum: createHash('sha1').update(bytes).digest('hex'),
      integrity: `sha512-${createHash('sha512').update(bytes).digest('base64')}`,
    };
    const { versions, time } = routes.get(`/${name}`) ?? {};
    routes.set(file, bytes).set(`/${name}`, {
      name,
      'dist-tags': { latest: version },
      versions: { ...versions, [version]: { ...manifest, dist } },
      // Some package managers hold back what was published lately.
      time: { ...time, [version]: new Date(0).toISOString() },
    });
  }
  return { url, downloaded, close: () => server.close().closeAllConnections() };
}
