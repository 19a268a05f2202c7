import { defineConfig } from 'vite';
import { fromRoot, readJson } from '../scripts/support/paths.js';

const versionOf = (folder) => readJson(fromRoot(folder, 'package.json')).version;

export default defineConfig({
  // Relative addresses let the built folder work from any path.
  base: './',
  define: {
    VERSIONS: { curvecraft: versionOf('.'), noble: versionOf('node_modules/@noble/curves') },
  },
  // A module worker can load each curve when it needs it.
  worker: { format: 'es' },
  build: {
    target: 'es2022',
    // The page's Content-Security-Policy allows neither data: URLs nor fetch.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
});
