// An HTTP server that issues and checks ES256 tokens, on curvecraft or on node:crypto.
//
//   node examples/token-server.js [curvecraft | node:crypto] [PORT]
//
//   GET /issue                               gives a token to anyone: a real server logs them in first
//   GET /check, Authorization: Bearer TOKEN  gives the token's claims, or 401
import crypto from 'node:crypto';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { p256 } from 'curvecraft';

/**
 * @typedef {object} Keys
 * @property {(text: string) => Promise<Uint8Array>} sign
 * @property {(signature: Uint8Array, text: string) => Promise<boolean>} verify
 */

/** @type {Record<string, () => Keys>} */
const LIBRARIES = {
  // Each request makes a call of its own. Calls that wait at the same time share a batch.
  curvecraft() {
    const signer = p256.signer(p256.keygen().secretKey);
    const verifier = p256.prepare(signer.publicKey);
    return { sign: signer.signAsync, verify: verifier.verifyAsync };
  },

  'node:crypto'() {
    const { privateKey, publicKey } = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const [sign, verify] = [promisify(crypto.sign), promisify(crypto.verify)];
    const dsaEncoding = 'ieee-p1363';
    return {
      sign: (text) => sign('sha256', Buffer.from(text), { key: privateKey, dsaEncoding }),
      verify: (signature, text) =>
        verify('sha256', Buffer.from(text), { key: publicKey, dsaEncoding }, signature),
    };
  },
};

const [library = 'curvecraft', port = '8080'] = process.argv.slice(2);
if (!Object.hasOwn(LIBRARIES, library)) throw new Error('name curvecraft or node:crypto');
const keys = LIBRARIES[library]();

/** @param {string | Uint8Array} data */
const encode = (data) => Buffer.from(data).toString('base64url');
const HEADER = encode('{"alg":"ES256"}');
const now = () => Math.floor(Date.now() / 1000);

async function issue() {
  const claims = { jti: crypto.randomUUID(), exp: now() + 3600 };
  const text = `${HEADER}.${encode(JSON.stringify(claims))}`;
  return `${text}.${encode(await keys.sign(text))}`;
}

/** The claims of a token that is ours and has not expired, as JSON. */
async function check(authorization = '') {
  const [, text, payload, signature] =
    /^Bearer ([\w-]+\.([\w-]+))\.([\w-]+)$/.exec(authorization) ?? [];
  if (!text || !(await keys.verify(Buffer.from(signature, 'base64url'), text))) return undefined;
  const claims = Buffer.from(payload, 'base64url').toString();
  return JSON.parse(claims).exp > now() ? claims : undefined;
}

const server = createServer(async ({ url, headers }, response) => {
  if (url === '/issue') return response.end(await issue());
  if (url !== '/check') return response.writeHead(404).end();
  const claims = await check(headers.authorization);
  return claims ? response.end(claims) : response.writeHead(401).end();
});

server.listen(Number(port), '127.0.0.1', () => {
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${address.port}`);
});
