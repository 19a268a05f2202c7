import { expect, test } from 'vitest';
import { describeKeys, inFolder, openssl, pemOf } from '../keys/files.js';
import { CERTIFIED, MAKERS } from './certificates.js';

describeKeys(CERTIFIED, (subject) => {
  test.each(MAKERS)('%s makes and checks a certificate that OpenSSL accepts', async (_, make) => {
    const { der, isValid } = await make(subject);
    expect(isValid).toBe(true);
    const verdict = inFolder({ pem: pemOf('CERTIFICATE', der) }, (folder) =>
      openssl('verify -check_ss_sig -CAfile pem pem', '', folder),
    );
    expect(`${verdict}`).toMatch('OK');
  });
});
