import { ask } from '../api/request.js';
import type { Ed448, Ed25519, X448, X25519 } from '../api/scheme-types.js';
import type { Curve } from '../api/types.js';
import { classOf, describe, wrongType } from '../bytes.js';
import { LAB_SESSION } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { type CurveName, expectCurveName, listCurves } from '../names.js';
import { LabDomain } from './domain.js';
import { EDWARDS_NUMBERS } from './edwards-numbers.js';
import { createPointFactory } from './factory.js';
import { multipliersOf, resolveMethod, SYSTEMS } from './method.js';
import {
  checkedParameters,
  customParameters,
  type DomainParameters,
  namedParameters,
  SCHEMES,
  schemeParameters,
} from './parameters.js';
import { curveOperations, type LabOperations, type Single, schemeOperations } from './schemes.js';
import { Session } from './session.js';
import type {
  CurveDefinition,
  Method,
  MethodOptions,
  MethodPair,
  OperationCounts,
  PointFactory,
  SmallCurveDefinition,
} from './types.js';

/** What the lab adds to a curve or a scheme. */
interface InLab {
  readonly constantTime: false;
  /** What `defineCurve` takes. */
  readonly params: CurveDefinition;
  readonly method: Method;
  /** Its points. */
  readonly Point: PointFactory;
}

/**
 * A curve that computes by a chosen method. It has the single calls of a tuned curve, with the same
 * validation and the same bytes, but it is **not constant time**: use it on throw-away keys only.
 */
export interface LabCurve extends LabOperations, InLab {
  /** The export name, or `custom`. */
  readonly name: string;
}

/** The same for `ed25519`. Its points are those of the twisted Edwards curve. */
export interface LabEd25519 extends Single<Ed25519>, InLab {}

/** The same for `x25519`. */
export interface LabX25519 extends Single<X25519>, InLab {}

/** The same for `ed448`. Its points are those of `edwards448`. */
export interface LabEd448 extends Single<Ed448>, InLab {}

/** The same for `x448`. */
export interface LabX448 extends Single<X448>, InLab {}

type AnyEd448 = Ed448 | LabEd448 | 'ed448';
type AnyX448 = X448 | LabX448 | 'x448';
type AnyEd25519 = Ed25519 | LabEd25519 | 'ed25519';
type AnyX25519 = X25519 | LabX25519 | 'x25519';

/** A tuned curve, a lab curve, or any name of a tuned curve. A name bundles no tuned code. */
export type AnyCurve = Curve | LabCurve | CurveName | (string & {});

const domains = /* @__PURE__ */ new WeakMap<object, LabDomain>();

/** What runs `parameters` by the method that `options` choose. It loads nothing. */
function create<T>(
  parameters: DomainParameters,
  options: unknown,
  operations: (domain: LabDomain) => T,
) {
  const { name, params } = parameters;
  const domain = new LabDomain(parameters, resolveMethod(parameters, options));
  const own: InLab = {
    constantTime: false,
    params,
    method: domain.method,
    Point: createPointFactory(domain),
  };
  const curve = Object.freeze({ name, ...operations(domain), ...own });
  domains.set(curve, domain);
  return curve;
}

const schemeNamed = (name: unknown) => SCHEMES.find((scheme) => scheme === name);

function parametersOf(curve: unknown): DomainParameters {
  if (typeof curve === 'string') {
    const name = curve.toLowerCase();
    if (Object.hasOwn(EDWARDS_NUMBERS, name)) {
      return customParameters(name, { type: 'edwards', ...EDWARDS_NUMBERS[name], h: 4n });
    }
    const scheme = schemeNamed(name);
    return scheme ? schemeParameters(scheme) : namedParameters(expectCurveName(curve));
  }
  const parameters = domains.get(curve as object)?.curve;
  if (parameters) return parameters;
  const { name, params, constantTime } = (classOf(curve) === 'Object' ? curve : {}) as Curve;
  const scheme = schemeNamed(name);
  if (constantTime === true && scheme) return schemeParameters(scheme);
  if (constantTime === true && listCurves().includes(name) && params)
    return namedParameters(name, params);
  throw wrongType('curve', 'a curve, a lab curve or the name of a curve', curve);
}

/**
 * The same curve, computing in the chosen coordinates by the chosen multiplier. Throws
 * `UNSUPPORTED`, with the valid choices, for a method that the curve cannot have.
 *
 * @example
 * const curve = withMethod(k283, { coordinates: 'lopez-dahab', multiplier: 'wnaf', window: 4 });
 * curve.sign(message, secretKey); // k283.sign's bytes with extraEntropy: false
 */
export function withMethod(curve: Curve | LabCurve | CurveName, options?: MethodOptions): LabCurve;
/** Ed25519, in a system of the Edwards family. */
export function withMethod(scheme: AnyEd25519, options?: MethodOptions): LabEd25519;
/** X25519, in such a system. A public key on the twist is `UNSUPPORTED` outside `montgomery`. */
export function withMethod(scheme: AnyX25519, options?: MethodOptions): LabX25519;
/** Ed448, likewise. */
export function withMethod(scheme: AnyEd448, options?: MethodOptions): LabEd448;
/** X448, likewise. */
export function withMethod(scheme: AnyX448, options?: MethodOptions): LabX448;
export function withMethod(curve: AnyCurve, options?: MethodOptions): LabCurve;
export function withMethod(curve: unknown, options?: MethodOptions): InLab {
  const parameters = parametersOf(curve);
  return create<object>(
    parameters,
    options,
    schemeNamed(parameters.name) ? schemeOperations : curveOperations,
  );
}

/** Every pair of coordinates and multiplier that `withMethod` takes for a curve. */
export function listMethods(
  curve: AnyCurve | AnyEd25519 | AnyX25519 | AnyEd448 | AnyX448,
): MethodPair[] {
  const parameters = parametersOf(curve);
  return SYSTEMS[parameters.params.type].flatMap((coordinates) =>
    multipliersOf(parameters, coordinates).map((multiplier) => ({ coordinates, multiplier })),
  );
}

/**
 * A prime, binary or Edwards curve of up to 576 bits. Throws `INVALID_ARGUMENT`, naming the flaw,
 * unless G has the odd prime order n on a sound curve of n·h points, and `LIMIT_EXCEEDED` for a
 * larger curve. It does not ask whether the curve is secure.
 *
 * In a field of fewer than 2^20 elements, G, n and h are found if they are left out, and n need be
 * prime only for signing.
 *
 * @example
 * defineCurve({ type: 'prime', p: 17n, a: 2n, b: 2n }).params.n; // 19n
 */
export function defineCurve(definition: CurveDefinition | SmallCurveDefinition): LabCurve {
  return create(checkedParameters(customParameters('custom', definition)), {}, curveOperations);
}

/**
 * The operations that `curve` and its points carry out during `work`, which must be synchronous.
 *
 * @example
 * countOperations(curve, () => curve.ecdh(secretKey, publicKey)).mul;
 */
export function countOperations(
  curve: LabCurve | LabEd25519 | LabX25519 | LabEd448 | LabX448,
  work: () => unknown,
): OperationCounts {
  const domain = domains.get(curve);
  if (!domain) throw wrongType('curve', 'a lab curve', curve, ': get one from withMethod');
  if (typeof work !== 'function') throw wrongType('work', 'a function', work);
  const { counter } = domain;
  const outer = counter.session;
  const session = new Session(outer, () => ask(domain.endpoint, LAB_SESSION, {}));
  counter.session = session;
  try {
    if (describe(work()) === 'a Promise') {
      throw new CurvecraftError(
        'INVALID_ARGUMENT',
        'work must be synchronous, but returned a promise',
      );
    }
    return session.counts;
  } finally {
    counter.session = outer;
  }
}
