// The members that every signature scheme has.
import type { Call } from '../api/call.js';
import type { Domain } from '../api/domain.js';
import { batches, type Single, single, singleAsync } from '../api/forms.js';
import type { Message, Signatures } from '../api/types.js';
import { type Bytes, copyBytes, EMPTY, expectBytes } from '../bytes.js';
import type { SignItem, VerifyItem } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';

/** What a scheme says of `sign` or of `verify`. */
interface Side<Settings extends object, Item extends object, Result>
  extends Pick<Call<Settings, Item, Result>, 'operation' | 'options' | 'settings'> {
  /** Checks a message. */
  message(settings: Settings, value: unknown): Message;
}

/** What sets a signature scheme apart. */
export interface SignatureScheme<S extends object, V extends object> {
  readonly sign: Side<S, SignItem, Bytes>;
  readonly verify: Side<V, VerifyItem, true>;
  /** Checks the type and the length of a secret key. */
  secret(value: unknown): Uint8Array;
  /** Says what form a public key must have. */
  keyForm(publicKey: Uint8Array): string;
  /** Checks a secret key, and gives its public key, and the form of it that signing takes. */
  derive(secretKey: Uint8Array): Record<'publicKey' | 'publicHalf', Bytes>;
  /** Checks a public key, and gives a copy of it and its table. */
  prepare(publicKey: Uint8Array): Record<'key' | 'table', Uint8Array>;
}

/** `object`, which `using` disposes of by `dispose`. */
function disposable<T extends object>(object: T, dispose: () => void): T & Disposable {
  // Compilers that translate `using` for engines without the symbol agree on this one.
  const name: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');
  return Object.freeze({ ...object, [name]: dispose });
}

const disposed = (what: string): CurvecraftError =>
  new CurvecraftError('INVALID_ARGUMENT', `the ${what} was disposed`, { reason: 'disposed' });

/** `sign` in all its forms, and `signer`. */
function signing<S extends object>(domain: Domain, scheme: SignatureScheme<S, object>) {
  const call: Call<S, SignItem, Bytes> = {
    ...scheme.sign,
    domain,
    parameters: ['message', 'secretKey'],
    item: (settings, message, secretKey) => ({
      message: scheme.sign.message(settings, message),
      secretKey: scheme.secret(secretKey),
      publicHalf: EMPTY,
    }),
    isQuick: true,
  };
  // The calls of all signers. Their second argument gives the key, which no user can reach.
  const held: typeof call = {
    ...call,
    item(settings, message, key) {
      const { secretKey, publicHalf } = (key as () => Omit<SignItem, 'message'>)();
      return { message: scheme.sign.message(settings, message), secretKey, publicHalf };
    },
  };
  const [sign, signAsync] = [single(call), singleAsync(call)];
  const [signHeld, signHeldAsync] = [single(held), singleAsync(held)];
  return {
    sign: (message: unknown, secretKey: unknown, options?: unknown) =>
      sign(options, message, secretKey),
    signAsync: (message: unknown, secretKey: unknown, options?: unknown) =>
      signAsync(options, message, secretKey),
    ...batches('sign', call),
    signer(given: unknown) {
      const secretKey = copyBytes(scheme.secret(given));
      let key: Omit<SignItem, 'message'> | undefined;
      try {
        const { publicKey, publicHalf } = scheme.derive(secretKey);
        key = { secretKey, publicHalf: copyBytes(publicHalf) };
        const live = (): typeof key => {
          if (!key) throw disposed('signer');
          return key;
        };
        return disposable(
          {
            publicKey,
            sign: (message: unknown, options?: unknown) => signHeld(options, message, live),
            signAsync: (message: unknown, options?: unknown) =>
              signHeldAsync(options, message, live),
          },
          () => {
            key = undefined;
            secretKey.fill(0);
          },
        );
      } finally {
        if (!key) secretKey.fill(0);
      }
    },
  };
}

/** `verify` in all its forms, and `prepare`. A bad signature is `false`, and in a batch so is a bad key. */
function verifying<V extends object>(domain: Domain, scheme: SignatureScheme<object, V>) {
  const call: Call<V, VerifyItem, boolean> = {
    ...scheme.verify,
    domain,
    parameters: ['signature', 'message', 'publicKey'],
    item: (settings, signature, message, publicKey) => ({
      signature: expectBytes(signature, 'signature'),
      message: scheme.verify.message(settings, message),
      publicKey: expectBytes(publicKey, 'publicKey'),
    }),
    malformed: ({ publicKey }) => scheme.keyForm(publicKey),
    tolerates: ['INVALID_SIGNATURE'],
    fallback: false,
  };
  const [verify, verifyAsync] = [single(call), singleAsync(call)];
  return {
    verify: (signature: unknown, message: unknown, publicKey: unknown, options?: unknown) =>
      verify(options, signature, message, publicKey),
    verifyAsync: (signature: unknown, message: unknown, publicKey: unknown, options?: unknown) =>
      verifyAsync(options, signature, message, publicKey),
    ...batches('verify', { ...call, tolerates: ['INVALID_SIGNATURE', 'INVALID_PUBLIC_KEY'] }),
    prepare(publicKey: unknown) {
      const { key, ...more } = scheme.prepare(expectBytes(publicKey, 'publicKey'));
      return prepared(key, { ...call, ...more });
    },
  };
}

/** The prepared key for `key`, a copy that no caller holds, and a call that has its table. */
function prepared(key: Uint8Array, call: Call<object, VerifyItem, boolean>) {
  let forms: [Single<boolean>, Single<Promise<boolean>>] | undefined = [
    single(call),
    singleAsync(call),
  ];
  return disposable(
    {
      verify(signature: unknown, message: unknown, options?: unknown) {
        if (!forms) throw disposed('prepared key');
        return forms[0](options, signature, message, key);
      },
      verifyAsync: (signature: unknown, message: unknown, options?: unknown) =>
        forms?.[1](options, signature, message, key) ?? Promise.reject(disposed('prepared key')),
    },
    () => {
      forms = undefined;
    },
  );
}

/** The members that sign and verify. */
export function signatureMembers<S extends object, V extends object>(
  domain: Domain,
  scheme: SignatureScheme<S, V>,
): Signatures<unknown, unknown> {
  return { ...signing(domain, scheme), ...verifying(domain, scheme) };
}
