// Puts the public object of a curve together from its schemes.
import type { LazyCore } from '../backend/core.js';
import type { CurveName } from '../names.js';
import { callers, prepare, type Signing } from '../schemes/dsa.js';
import { signatureMembers } from '../schemes/dsa-members.js';
import { ecdh, ecdhMembers } from '../schemes/ecdh.js';
import { keypairMembers } from '../schemes/keypair.js';
import { setupMembers } from '../schemes/setup.js';
import { createDomain, type Definition, type Domain } from './domain.js';
import { batches } from './each.js';
import type { Curve, CurveParams, Operations } from './types.js';

/** A row of `core/curves.json`. */
export interface NamedDefinition extends Definition {
  readonly name: CurveName;
  /** Its number in requests. */
  readonly number: number;
  readonly params: CurveParams;
}

/** What is behind each named curve. */
export const domains: WeakMap<object, Domain> = /* @__PURE__ */ new WeakMap();

/** The calls on single values, which a lab curve has too. */
export function createOperations(domain: Domain, signing: Signing): Operations {
  return {
    ...keypairMembers(domain),
    ...signatureMembers(domain, signing),
    ...ecdhMembers(domain),
    ...setupMembers(domain),
  };
}

/** The public object of a named curve. Making it loads nothing. `more` gives the members of a second scheme. */
export function createCurve<More>(
  definition: NamedDefinition,
  core: LazyCore,
  signing: Signing,
  more?: (domain: Domain) => More,
): Curve & More {
  const domain = createDomain(definition, Uint8Array.of(definition.number), core);
  const [signer, verifier] = callers(domain, signing);
  const curve: Curve = Object.freeze({
    name: definition.name,
    constantTime: true,
    lengths: domain.lengths,
    params: Object.freeze(definition.params),
    ...createOperations(domain, signing),
    prepare: (publicKey: Uint8Array) => prepare(domain, verifier, publicKey),
    ...batches('sign', signer),
    ...batches('verify', verifier),
    ...batches('ecdh', ecdh(domain)),
    ...more?.(domain),
  });
  domains.set(curve, domain);
  return curve as Curve & More;
}
