// Puts the public object of a curve with SEC 1's keys together from its schemes.
import { type Definition, domains, onRow, type Sec1Domain, sec1Domain } from '../api/domain.js';
import type { Curve, CurveParams, DsaMembers } from '../api/types.js';
import type { LazyCore } from '../backend/core.js';
import { ECDH_AGREE } from '../derived/protocol.js';
import type { CurveName } from '../names.js';
import { booleanOption } from '../options.js';
import { agreementMembers } from './agreement.js';
import { expectSecretKey, keypairMembers, pointForm } from './keypair.js';
import { setupMembers } from './setup.js';

/** A row of `core/curves.json`. */
export interface NamedDefinition extends Definition {
  readonly name: CurveName;
  /** Its number in requests. */
  readonly number: number;
  readonly params: CurveParams;
}

/** The calls of a curve, which signs by the scheme that `signatures` gives. */
export function curveMembers(
  domain: Sec1Domain,
  signatures: (domain: Sec1Domain) => DsaMembers,
): Omit<Curve, 'name' | 'constantTime' | 'params'> {
  return {
    lengths: domain.lengths,
    ...keypairMembers(domain),
    ...signatures(domain),
    ...agreementMembers({
      domain,
      operation: ECDH_AGREE,
      options: ['cofactor'],
      settings: (options) => ({ cofactor: booleanOption(options, 'cofactor') }),
      secret: (value) => expectSecretKey(domain, value),
      keyForm: pointForm(domain),
    }),
    ...setupMembers(domain),
  };
}

/** The public object of a named curve. Making it loads nothing. `more` give the members of further schemes. */
export function createCurve<Type extends Curve = Curve>(
  definition: NamedDefinition,
  core: LazyCore,
  signatures: (domain: Sec1Domain) => DsaMembers,
  ...more: ((domain: Sec1Domain) => Partial<Type>)[]
): Type {
  const domain = sec1Domain(definition, onRow(definition.number, core));
  const curve: Curve = Object.freeze({
    name: definition.name,
    constantTime: true,
    params: Object.freeze(definition.params),
    ...curveMembers(domain, signatures),
    ...Object.assign({}, ...more.map((members) => members(domain))),
  });
  domains.set(curve, domain);
  return curve as Type;
}
