// The members that every scheme of key agreement has.
import type { Call } from '../api/call.js';
import { batches, single, singleAsync } from '../api/forms.js';
import type { Agreement } from '../api/types.js';
import { type Bytes, expectBytes } from '../bytes.js';
import type { AgreeItem } from '../derived/protocol.js';

/** What sets such a scheme apart. */
interface AgreementScheme<Settings extends object>
  extends Pick<Call<Settings, AgreeItem, Bytes>, 'domain' | 'operation' | 'options' | 'settings'> {
  /** Checks the type and the length of a secret key. */
  secret(value: unknown): Uint8Array;
  /** Says what form a public key must have. */
  keyForm(publicKey: Uint8Array): string;
}

/** `ecdh` in all its forms. In a batch, a bad public key is `null`. */
export function agreementMembers<Settings extends object>(
  scheme: AgreementScheme<Settings>,
): Agreement<unknown> {
  const call: Call<Settings, AgreeItem, Bytes> = {
    ...scheme,
    parameters: ['secretKey', 'publicKey'],
    item: (_, secretKey, publicKey) => ({
      secretKey: scheme.secret(secretKey),
      publicKey: expectBytes(publicKey, 'publicKey'),
    }),
    malformed: ({ publicKey }) => scheme.keyForm(publicKey),
  };
  const [ecdh, ecdhAsync] = [single(call), singleAsync(call)];
  return {
    ecdh: (secretKey, publicKey, options) => ecdh(options, secretKey, publicKey),
    ecdhAsync: (secretKey, publicKey, options) => ecdhAsync(options, secretKey, publicKey),
    ...batches<'ecdh', Bytes | null>('ecdh', {
      ...call,
      tolerates: ['INVALID_PUBLIC_KEY'],
      fallback: null,
    }),
  };
}
