const { p256 } = require('curvecraft/p256');

const { secretKey, publicKey } = p256.keygen();
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
const signature = hex(p256.sign('m', secretKey, { format: 'der' }));
const signed = { curve: 'p256', message: 'm', signature, publicKey: hex(publicKey) };
globalThis.signed = JSON.stringify([{ ...signed, backend: p256.backend() }]);
