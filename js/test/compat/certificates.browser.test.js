import { expect, test } from 'vitest';
import { describeCurves, isBuilt } from '../support/curves.js';
import { CERTIFIED, MAKERS } from './certificates.js';

describeCurves(CERTIFIED, (subject) => {
  test.runIf(isBuilt('keys')).each(MAKERS)('%s makes and checks a certificate', async (_, make) => {
    expect((await make(subject)).isValid).toBe(true);
  });
});
