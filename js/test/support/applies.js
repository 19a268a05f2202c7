// A test that does not apply to a curve, a backend or a platform is not registered. `test.runIf` is
// for a test that applies but lacks a tool, data or a part of the build: it skips, which fails in CI.
import { test } from 'vitest';

/** `test` if it applies, and otherwise a function that registers nothing. */
export const testIf = (applies) => (applies ? test : () => {});
