// Points and scalars.
import { countItems } from '../api/batch.js';
import type { Sec1Domain as Domain } from '../api/domain.js';
import { errorOf } from '../api/failure.js';
import { ask, askWithCandidates, beginRequest, readResult, send } from '../api/request.js';
import type { Curve } from '../api/types.js';
import { type Bytes, byteLength, expectBytes, wrongType } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import type { Group, Scalars } from '../group/types.js';
import { expectOptions } from '../options.js';
import { withFrame } from '../wire/frame.js';
import type { Operation } from '../wire/operation.js';
import { domains } from './curve.js';
import { compressedOption, expectSecretKey, pointForm } from './keypair.js';

/** The most bytes that `reduce` takes. */
const LONGEST_NUMBER = 160;

/** The terms of a public sum in one request. More would save few additions, and cost memory. */
const TERMS_AT_ONCE = 1 << 15;

/** An operand's checked item, its point if it has one, and what an error calls its point and its scalar. */
interface Operand<Item> {
  readonly item: Item;
  readonly point?: Uint8Array;
  readonly index?: number | undefined;
  name(isPoint: boolean): string;
}

/** The one result of a list of operands. Each is copied as soon as `at` has checked it. */
function combine<Settings, Item>(
  domain: Domain,
  operation: Operation<Settings, Item, Bytes>,
  settings: Settings,
  operands: { readonly length: number; at(i: number): Operand<Item> | undefined },
): Bytes {
  return withFrame((frame) => {
    beginRequest(frame, domain, operation, settings);
    for (let i = 0; i < operands.length; i++)
      operation.writeItem(frame, operands.at(i)?.item as Item);
    return readResult(send(frame, domain), operation, (failure) => {
      const operand = operands.at(failure.index ?? 0);
      throw errorOf({ ...failure, index: undefined }, domain, {
        argument: operand?.name(failure.code === 'INVALID_PUBLIC_KEY'),
        malformed: () => pointForm(domain)(operand?.point as Uint8Array),
        index: operand?.index,
      });
    });
  });
}

function point(value: unknown, name: string): Operand<wire.Operand> {
  const bytes = expectBytes(value, name);
  return { item: { bytes }, point: bytes, name: () => name };
}

const scalar = (domain: Domain, value: unknown, name: string): Operand<wire.Operand> => ({
  item: { bytes: expectSecretKey(domain, value, name) },
  name: () => name,
});

/** The term k·P. Its names are put together only for an error, as a sum may have many. */
function term(domain: Domain, p: unknown, k: unknown, index?: number): Operand<wire.Term> {
  const name = (isPoint: boolean): string =>
    (isPoint ? 'point' : 'scalar') + (index === undefined ? '' : ` at index ${index}`);
  let item: wire.Term;
  try {
    item = { point: expectBytes(p, ''), scalar: expectSecretKey(domain, k, '') };
  } catch {
    item = { point: expectBytes(p, name(true)), scalar: expectSecretKey(domain, k, name(false)) };
  }
  return { item, point: item.point, index, name };
}

function countTerms(points: unknown, scalars: unknown): number {
  const count = countItems(points, 'points', 'an array of points');
  const other = countItems(scalars, 'scalars', 'an array of scalars');
  if (count === other) return count;
  const message = `there must be a scalar for each point, but there are ${other} for ${count}`;
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}

function createScalars(domain: Domain): Scalars {
  const compute = (
    operation: typeof wire.GROUP_SCALAR_ADD,
    ...operands: Operand<wire.Operand>[]
  ): Bytes => combine(domain, operation, {}, operands);
  const onTwo =
    (operation: typeof wire.GROUP_SCALAR_ADD) =>
    (a: unknown, b: unknown): Bytes =>
      compute(operation, scalar(domain, a, 'a'), scalar(domain, b, 'b'));
  const zero = scalar(domain, new Uint8Array(domain.lengths.secretKey), 'zero');
  return Object.freeze({
    add: onTwo(wire.GROUP_SCALAR_ADD),
    subtract: onTwo(wire.GROUP_SCALAR_SUBTRACT),
    multiply: onTwo(wire.GROUP_SCALAR_MULTIPLY),
    negate: (a: unknown) => compute(wire.GROUP_SCALAR_SUBTRACT, zero, scalar(domain, a, 'a')),
    invert: (a: unknown) => compute(wire.GROUP_SCALAR_INVERT, scalar(domain, a, 'a')),
    reduce(value: unknown) {
      const bytes = expectBytes(value, 'bytes');
      const length = byteLength(bytes);
      if (length > LONGEST_NUMBER) {
        const message = `reduce takes at most ${LONGEST_NUMBER} bytes, but was given ${length}`;
        throw new CurvecraftError('LIMIT_EXCEEDED', message);
      }
      return ask(domain, wire.GROUP_SCALAR_REDUCE, { number: bytes });
    },
    random: () =>
      askWithCandidates(domain, wire.GROUP_SCALAR_RANDOM, (candidates) => ({ candidates })),
  });
}

function createGroup(domain: Domain): Group {
  const form = (options: unknown): { compressed: boolean } => ({
    compressed: compressedOption(domain, expectOptions(options, ['compressed'])),
  });
  const terms = (
    points: readonly unknown[],
    scalars: readonly unknown[],
    start: number,
    length: number,
  ) => ({
    length,
    at: (i: number) => term(domain, points[start + i], scalars[start + i], start + i),
  });
  const infinity = point(Uint8Array.of(0), 'infinity');
  const group: Group = {
    multiplyBase: (k, options) =>
      combine(domain, wire.GROUP_MULTIPLY_BASE, form(options), [scalar(domain, k, 'scalar')]),
    multiply: (p, k, options) =>
      combine(domain, wire.GROUP_SUM, form(options), [term(domain, p, k)]),
    sum: (points, scalars, options) =>
      combine(
        domain,
        wire.GROUP_SUM,
        form(options),
        terms(points, scalars, 0, countTerms(points, scalars)),
      ),
    sumVartime(points, scalars, options) {
      const [settings, count] = [form(options), countTerms(points, scalars)];
      const sums: Operand<wire.Operand>[] = [];
      for (let start = 0; start < count; start += TERMS_AT_ONCE) {
        const some = terms(points, scalars, start, Math.min(TERMS_AT_ONCE, count - start));
        sums.push(
          point(
            combine(domain, wire.GROUP_SUM_VARTIME, { compressed: false }, some),
            'a partial sum',
          ),
        );
      }
      return combine(domain, wire.GROUP_ADD, settings, sums);
    },
    add: (p, q, options) =>
      combine(domain, wire.GROUP_ADD, form(options), [point(p, 'p'), point(q, 'q')]),
    subtract: (p, q, options) =>
      combine(domain, wire.GROUP_SUBTRACT, form(options), [point(p, 'p'), point(q, 'q')]),
    negate: (p, options) =>
      combine(domain, wire.GROUP_SUBTRACT, form(options), [infinity, point(p, 'p')]),
    scalars: createScalars(domain),
  };
  return Object.freeze(group);
}

const groups = /* @__PURE__ */ new WeakMap<Domain, Group>();

/**
 * The points and scalars of any curve of `listCurves()`, in constant time.
 *
 * @example
 * const group = groupOf(secp256k1);
 * const child = group.scalars.add(secretKey, tweak);
 */
export function groupOf(curve: Curve): Group {
  const domain = domains.get(curve);
  if (!domain) {
    const hint = typeof curve === 'string' ? ': getCurve finds a curve by its name' : '';
    throw wrongType('curve', 'a curve of listCurves(), such as p256', curve, hint);
  }
  const group = groups.get(domain) ?? createGroup(domain);
  groups.set(domain, group);
  return group;
}
