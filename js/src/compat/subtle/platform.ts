// The platform's WebCrypto, and the keys that are handed to it.
import type { Bytes } from '../../bytes.js';
import { isSec1 } from '../../keys/curve.js';
import { isStandard, type Purpose, refusal, STANDARD_NAMES } from './arguments.js';
import { writeDer } from './formats.js';
import type { Material } from './key.js';

/** The platform's `crypto` as it was on import, since a program may then put ours in its place. */
export const host: Crypto = /* @__PURE__ */ (() => globalThis.crypto)();
const hostSubtle: SubtleCrypto | undefined = /* @__PURE__ */ (() => host?.subtle)();

/** Its `subtle`. */
export function platform(): SubtleCrypto {
  if (hostSubtle) return hostSubtle;
  throw refusal('NotSupported', "this needs the platform's crypto.subtle, which is missing");
}

/** Runs `use` on secret bytes, and wipes them. */
export async function wiping<Result>(
  bytes: Bytes,
  use: (bytes: Bytes) => Promise<Result>,
): Promise<Result> {
  try {
    return await use(bytes);
  } finally {
    bytes.fill(0);
  }
}

/** A key's algorithm as the platform spells it. */
export const algorithmOf = ({ name, curve }: Purpose): Algorithm =>
  isSec1(curve) ? ({ name, namedCurve: STANDARD_NAMES[curve.name] } as EcKeyAlgorithm) : { name };

/** What `make` gives, unless the platform lacks this algorithm or curve. */
export async function ifPlatformHas<Result>(
  purpose: Purpose,
  make: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return isStandard(purpose) ? await make() : undefined;
  } catch (error) {
    if ((error as Error).name === 'NotSupportedError') return undefined;
    throw error;
  }
}

/** The platform's copy of a key of ours. A private one is not extractable. */
export function platformCopy(key: Material, usages: readonly KeyUsage[]): Promise<CryptoKey> {
  const algorithm = algorithmOf(key);
  if (key.type === 'public') {
    return platform().importKey('raw', key.publicKey as Bytes, algorithm, true, [...usages]);
  }
  return wiping(writeDer(key), (der) =>
    platform().importKey('pkcs8', der, algorithm, false, [...usages]),
  );
}
