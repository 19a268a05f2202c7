// Our `CryptoKey`. It has no member that leads to its bytes.
import { type Purpose, refusal, USAGES } from './arguments.js';

/** What is behind a key. */
export interface Material extends Purpose {
  readonly type: 'private' | 'public';
  readonly extractable: boolean;
  readonly usages: readonly KeyUsage[];
  readonly secretKey?: Uint8Array;
  readonly publicKey: Uint8Array;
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
  return { ...purpose, type, extractable, usages, secretKey, publicKey };
}

/** The key that a caller gets. */
export function createKey(material: Material): CryptoKey {
  const { name, namedCurve, type, extractable, usages } = material;
  const face = Object.create(globalThis.CryptoKey?.prototype ?? Object.prototype, {
    [Symbol.toStringTag]: { value: 'CryptoKey' },
    // Node's own would look for its internal members.
    [Symbol.for('nodejs.util.inspect.custom')]: {
      value: () => ({ type, extractable, name, namedCurve, usages: [...usages] }),
    },
    type: { value: type },
    extractable: { value: extractable },
    algorithm: { value: namedCurve ? { name, namedCurve } : { name } },
    usages: { value: [...usages] },
  });
  // A proxy refuses to be cloned. A plain object would be stored in IndexedDB as an empty one.
  const key = new Proxy(face, {});
  vault.set(key, material);
  return key;
}
