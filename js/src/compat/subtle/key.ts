// Our `CryptoKey`. It has no member that leads to its bytes.
import type { EddsaOptions } from '../../api/scheme-types.js';
import type { Signer } from '../../api/types.js';
import { type Purpose, refusal, USAGES } from './arguments.js';

/** What is behind a key. */
export interface Material extends Purpose {
  readonly type: 'private' | 'public';
  readonly extractable: boolean;
  readonly usages: readonly KeyUsage[];
  readonly secretKey?: Uint8Array;
  readonly publicKey: Uint8Array;
  /** EdDSA's, made on first use. */
  signer?: Signer<EddsaOptions>;
  /** The objects that the key shows, made on first use. A change to them steers nothing. */
  shown?: Pick<CryptoKey, 'algorithm' | 'usages'>;
}

/** The map's methods are bound at once, so that a script which replaces them later sees nothing. */
const vault = /* @__PURE__ */ (() => {
  const materials = new WeakMap<object, Material>();
  return { get: materials.get.bind(materials), set: materials.set.bind(materials) };
})();

/** What is behind `key`, if it is ours. */
export const materialOf = (key: unknown): Material | undefined => vault.get(key as object);

/** Throws unless all of `usages` are among those allowed. */
export function requireUsages(usages: readonly KeyUsage[], allowed: readonly KeyUsage[]): void {
  const wrong = usages.find((usage) => !allowed.includes(usage));
  if (wrong) throw refusal('Syntax', `this key cannot have the usage ${wrong}`);
}

/** What a key is made of. */
export type Keys = Pick<Material, 'secretKey' | 'publicKey'>;

/** It has those of `wanted` that suit its type. A private key must be left with some. */
export function createMaterial(
  purpose: Purpose,
  { secretKey, publicKey }: Keys,
  extractable: boolean,
  wanted: readonly KeyUsage[],
): Material {
  const type = secretKey ? 'private' : 'public';
  const suited: readonly KeyUsage[] = USAGES[purpose.name][type];
  const usages = wanted.filter((usage) => suited.includes(usage));
  if (secretKey && usages.length === 0) throw refusal('Syntax', 'a private key needs a usage');
  const { name, namedCurve, curve } = purpose;
  return { name, namedCurve, curve, type, extractable, usages, secretKey, publicKey };
}

function shownBy(key: unknown): Partial<CryptoKey> {
  const material = materialOf(key);
  if (!material) return {};
  const { name, namedCurve, usages } = material;
  material.shown ??= {
    algorithm: { name, ...(namedCurve && { namedCurve }) },
    usages: [...usages],
  };
  return material.shown;
}

/** The prototype of our keys. They share its getters, so a key is cheap to make. */
const prototype = /* @__PURE__ */ (() => ({
  __proto__: globalThis.CryptoKey?.prototype ?? Object.prototype,
  [Symbol.toStringTag]: 'CryptoKey',
  get type() {
    return materialOf(this)?.type;
  },
  get extractable() {
    return materialOf(this)?.extractable;
  },
  get algorithm() {
    return shownBy(this).algorithm;
  },
  get usages() {
    return shownBy(this).usages;
  },
  // Node's own would look for its internal members.
  [Symbol.for('nodejs.util.inspect.custom')](this: CryptoKey) {
    const { type, extractable, algorithm, usages } = this;
    return { type, extractable, algorithm, usages };
  },
}))();

const TRANSPARENT = {};

/** The key that a caller gets. */
export function createKey(material: Material): CryptoKey {
  // A proxy refuses to be cloned. A plain object would be stored in IndexedDB as an empty one.
  const key = new Proxy(Object.create(prototype), TRANSPARENT);
  vault.set(key, material);
  return key;
}
