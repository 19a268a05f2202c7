import { createOperations } from '../api/curve.js';
import { createDomain } from '../api/domain.js';
import type { Curve, CurveParams, Lengths, Operations } from '../api/types.js';
import { describe, wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { type CurveName, expectCurveName, listCurves, namingOf } from '../names.js';
import { scheme as ecdsa } from '../schemes/ecdsa.js';
import { scheme as sm2 } from '../schemes/sm2.js';
import { createPointFactory } from './factory.js';
import { Link } from './link.js';
import { multipliersOf, resolveMethod, SYSTEMS } from './method.js';
import { Session } from './session.js';
import { Space } from './space.js';
import { customSubject, keyOf, namedSubject, type Subject } from './subject.js';
import type {
  CurveDefinition,
  Method,
  MethodOptions,
  MethodPair,
  OperationCounts,
  PointFactory,
} from './types.js';

/**
 * A curve that computes by a chosen method. It has the single calls of a tuned curve, with the same
 * validation and the same bytes, but it is **not constant time**: use it on throw-away keys only.
 */
export interface LabCurve extends Operations {
  /** The export name, or `custom`. */
  readonly name: string;
  readonly constantTime: false;
  readonly lengths: Lengths;
  /** What `defineCurve` takes. */
  readonly params: CurveDefinition;
  readonly method: Method;
  /** Its points. */
  readonly Point: PointFactory;
}

/** A tuned curve, a lab curve, or any name of a tuned curve. A name bundles no tuned code. */
export type AnyCurve = Curve | LabCurve | CurveName | (string & {});

const spaces = /* @__PURE__ */ new WeakMap<object, Space>();

/** The lab curve that runs `subject` by the method that `options` choose. It loads nothing. */
export function createLabCurve(subject: Subject, options?: unknown): LabCurve {
  const { name, named, params } = subject;
  const space = new Space(subject, resolveMethod(subject, options));
  const naming = named && namingOf(named);
  const domain = createDomain({ ...naming, name, params }, space.header, space.core);
  const curve: LabCurve = Object.freeze({
    name,
    constantTime: false,
    lengths: domain.lengths,
    params,
    method: space.method,
    Point: createPointFactory(space, domain.lengths.sharedSecret),
    ...createOperations(domain, naming?.signing === 'sm2' ? sm2 : ecdsa),
  });
  spaces.set(curve, space);
  return curve;
}

/** The link for asking the core about a curve, which opens and checks it. */
function probe(key: readonly number[]): Link {
  return new Link(key, {
    coordinates: 'affine',
    multiplier: 'naf',
    field: 'portable',
    randomize: false,
  });
}

function paramsOf(name: CurveName): CurveParams {
  const key = keyOf(name);
  const [modulus, a, b, gx, gy, n, h] = probe(key).ask('params', [], (answer) =>
    Array.from({ length: 7 }, () => answer.number()),
  );
  const field =
    namingOf(name).family === 'prime'
      ? ({ type: 'prime', p: modulus } as const)
      : ({ type: 'binary', poly: modulus } as const);
  return Object.freeze({ ...field, a, b, gx, gy, n, h });
}

function subjectOf(curve: unknown): Subject {
  if (typeof curve === 'string') {
    const name = expectCurveName(curve);
    return namedSubject(name, paramsOf(name));
  }
  const subject = spaces.get(curve as object)?.subject;
  if (subject) return subject;
  const { name, params, constantTime } = (curve ?? {}) as Curve;
  if (constantTime === true && listCurves().includes(name) && params)
    return namedSubject(name, params);
  throw wrongType('curve', 'a curve, a lab curve or the name of a curve', curve);
}

/**
 * The same curve, computing in the chosen coordinates by the chosen multiplier. Throws
 * `UNSUPPORTED`, with the valid choices, for a method that the curve cannot have.
 *
 * @example
 * const curve = withMethod(k283, { coordinates: 'lopez-dahab', multiplier: 'wnaf', window: 4 });
 * curve.sign(message, secretKey); // the same bytes as k283.sign
 */
export function withMethod(curve: AnyCurve, options?: MethodOptions): LabCurve {
  return createLabCurve(subjectOf(curve), options);
}

/** Every pair of coordinates and multiplier that `withMethod` takes for a curve. */
export function listMethods(curve: AnyCurve): MethodPair[] {
  const subject = subjectOf(curve);
  return SYSTEMS[subject.params.type].flatMap((coordinates) =>
    multipliersOf(subject).map((multiplier) => ({ coordinates, multiplier })),
  );
}

/**
 * A prime, binary or Edwards curve of up to 576 bits. Throws `INVALID_ARGUMENT`, naming the flaw,
 * unless G has the odd prime order n on a sound curve of n·h points, and `LIMIT_EXCEEDED` for a
 * larger curve. It does not ask whether the curve is secure.
 *
 * @example
 * defineCurve({ type: 'prime', p: 17n, a: 2n, b: 2n, gx: 5n, gy: 1n, n: 19n, h: 1n });
 */
export function defineCurve(definition: CurveDefinition): LabCurve {
  const subject = customSubject('custom', definition);
  return probe(subject.key).ask('params', [], () => createLabCurve(subject));
}

/**
 * The operations that `curve` and its points carry out during `work`, which must be synchronous.
 *
 * @example
 * countOperations(curve, () => curve.ecdh(secretKey, publicKey)).mul;
 */
export function countOperations(curve: LabCurve, work: () => unknown): OperationCounts {
  const space = spaces.get(curve);
  if (!space) throw wrongType('curve', 'a lab curve', curve, ': get one from withMethod');
  if (typeof work !== 'function') throw wrongType('work', 'a function', work);
  const { counter } = space;
  const outer = counter.session;
  const session = new Session(outer, () => space.ask('session', [], (answer) => answer.rest()));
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
