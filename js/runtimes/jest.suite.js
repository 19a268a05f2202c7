// Jest, whose sandbox lacks much of Node, and with jsdom also much of a browser.
import { test } from 'node:test';
import { exec, tool } from './support/project.js';

for (const testEnvironment of ['node', 'jsdom']) {
  for (const backend of ['native', 'wasm']) {
    test(`Jest with ${testEnvironment}, ${backend}`, async () => {
      const config = JSON.stringify({ testEnvironment, testRegex: 'jest/.*\\.test\\.cjs$' });
      await exec(tool('jest'), ['--config', config], { env: { CURVECRAFT_BACKEND: backend } });
    });
  }
}
