// What the tests import as `vitest`, from vitest's own parts, for hosts that vitest cannot drive.
import * as matchers from '@vitest/expect';
import { fn, restoreAllMocks, spyOn } from '@vitest/spy';
import * as chai from 'chai';

export { afterAll, beforeAll, describe, it, onTestFinished, test } from '@vitest/runner';

export const vi = { fn, restoreAllMocks, spyOn };

/** The bundle has `PROVIDED` in place of vitest's `provide`. */
export const inject = (name) => PROVIDED[name];

const { GLOBAL_EXPECT, JestAsymmetricMatchers, JestChaiExpect, JestExtend } = matchers;
for (const plugin of [JestExtend, JestChaiExpect, JestAsymmetricMatchers]) chai.use(plugin);

export const expect = Object.assign((value, message) => chai.expect(value, message), chai.expect);
globalThis[GLOBAL_EXPECT] = expect;
matchers.setState({ assertionCalls: 0 }, expect);
