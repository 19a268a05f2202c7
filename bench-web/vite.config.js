import { defineConfig } from 'vite';
import { fromRoot, readJson } from '../scripts/support/paths.js';

const PEERS = ['@noble/curves', 'libsodium-wrappers', 'tiny-secp256k1'];

const versionOf = (folder) => readJson(fromRoot(folder, 'package.json')).version;

/** Vite imports a WebAssembly global as its value, where tiny-secp256k1 expects the global. */
const plainGlobals = () => ({
  name: 'plain-globals',
  transform: (code, id) =>
    id.endsWith('tiny-secp256k1/lib/index.js')
      ? code.replace(/\b(wasm\.\w+)\.value\b/g, '$1')
      : null,
});

export default defineConfig({
  // Relative addresses let the built folder work from any path.
  base: './',
  define: {
    VERSIONS: {
      curvecraft: versionOf('.'),
      ...Object.fromEntries(PEERS.map((name) => [name, versionOf(`node_modules/${name}`)])),
    },
  },
  // A module worker can load each curve when it needs it.
  worker: { format: 'es', plugins: () => [plainGlobals()] },
  build: {
    target: 'es2022',
    // The page's Content-Security-Policy allows neither data: URLs nor fetch.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
});
