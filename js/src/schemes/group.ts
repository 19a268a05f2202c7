// Points and scalars: the twin of `core/src/scheme/group.rs`.
import { countItems } from '../api/batch.js';
import { type Call, type Item, readBytes } from '../api/call.js';
import { domains } from '../api/curve.js';
import type { Domain } from '../api/domain.js';
import { faultCode, faultError } from '../api/faults.js';
import { readRecord, writeHead, writeItem } from '../api/request.js';
import { command, runOnCandidates } from '../api/single.js';
import type { Curve } from '../api/types.js';
import { type Bytes, byteLength, expectBytes, wrongType } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import type { Group, Scalars } from '../group/types.js';
import { expectOptions } from '../options.js';
import { numberAt, RECORD_HEAD, withFrame } from '../wire/frame.js';
import { compressedOption, expectSecretKey, pointForm } from './keypair.js';

/** The most bytes that `reduce` takes. */
const LONGEST_NUMBER = 160;

/** The terms of a public sum in one request. More would save few additions, and cost memory. */
const TERMS_AT_ONCE = 1 << 15;

/** An operand's checked fields, and what an error calls its point and its scalar. */
interface Operand {
  readonly item: Item;
  name(isPoint: boolean): string;
}

function callOn(port: Domain, operation: number, compressed = false): Call<Bytes> {
  const method = command(operation, readBytes);
  return { port, method, settings: [compressed], misshapen: pointForm(port) };
}

/** The one result of `count` operands. Each is copied as soon as `operand` has checked it. */
function combine(call: Call<Bytes>, count: number, operand: (i: number) => Operand): Bytes {
  return withFrame((frame) => {
    writeHead(frame, call);
    for (let i = 0; i < count; i++) writeItem(frame, call, operand(i).item);
    const answer = frame.send(call.port.core.get());
    if (answer[0] === wire.OUTCOME_DONE) return readRecord(call, answer, 0, 0);
    const fault = answer[RECORD_HEAD];
    const code = faultCode(fault, call.port);
    if (!code.startsWith('INVALID')) throw faultError(fault, call);
    const { item, name } = operand(numberAt(answer, RECORD_HEAD + 1));
    throw faultError(fault, call, item, name(code === 'INVALID_PUBLIC_KEY'));
  });
}

const combineAll = (call: Call<Bytes>, operands: Operand[]): Bytes =>
  combine(call, operands.length, (i) => operands[i]);

const point = (value: unknown, name: string): Operand => ({
  item: [expectBytes(value, name)],
  name: () => name,
});

const scalar = (domain: Domain, value: unknown, name: string): Operand => ({
  item: [expectSecretKey(domain, value, name)],
  name: () => name,
});

/** The term k·P. Its names are put together only for an error, as a sum may have many. */
function term(domain: Domain, p: unknown, k: unknown, index?: number): Operand {
  const name = (isPoint: boolean): string =>
    (isPoint ? 'point' : 'scalar') + (index === undefined ? '' : ` at index ${index}`);
  try {
    return { item: [expectBytes(p, ''), expectSecretKey(domain, k, '')], name };
  } catch {
    return { item: [expectBytes(p, name(true)), expectSecretKey(domain, k, name(false))], name };
  }
}

function countTerms(points: unknown, scalars: unknown): number {
  const count = countItems(points, 'points', 'an array of points');
  const other = countItems(scalars, 'scalars', 'an array of scalars');
  if (count === other) return count;
  const message = `there must be a scalar for each point, but there are ${other} for ${count}`;
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}

function createScalars(domain: Domain): Scalars {
  const compute = (operation: number, ...operands: Operand[]): Bytes =>
    combineAll(callOn(domain, operation), operands);
  const onTwo =
    (operation: number) =>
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
      return compute(wire.GROUP_SCALAR_REDUCE, { item: [bytes], name: () => 'bytes' });
    },
    random: () => runOnCandidates(callOn(domain, wire.GROUP_SCALAR_RANDOM)),
  });
}

function createGroup(domain: Domain): Group {
  const call = (operation: number, options: unknown): Call<Bytes> =>
    callOn(domain, operation, compressedOption(domain, expectOptions(options, ['compressed'])));
  const infinity = point(Uint8Array.of(0), 'infinity');
  const group: Group = {
    multiplyBase: (k, options) =>
      combineAll(call(wire.GROUP_MULTIPLY_BASE, options), [scalar(domain, k, 'scalar')]),
    multiply: (p, k, options) => combineAll(call(wire.GROUP_SUM, options), [term(domain, p, k)]),
    sum: (points, scalars, options) =>
      combine(call(wire.GROUP_SUM, options), countTerms(points, scalars), (i) =>
        term(domain, points[i], scalars[i], i),
      ),
    sumVartime(points, scalars, options) {
      const adding = call(wire.GROUP_ADD, options);
      const count = countTerms(points, scalars);
      const sums: Operand[] = [];
      for (let start = 0; start < count; start += TERMS_AT_ONCE) {
        const length = Math.min(TERMS_AT_ONCE, count - start);
        const sum = combine(callOn(domain, wire.GROUP_SUM_VARTIME), length, (i) =>
          term(domain, points[start + i], scalars[start + i], start + i),
        );
        sums.push(point(sum, 'a partial sum'));
      }
      return combineAll(adding, sums);
    },
    add: (p, q, options) =>
      combineAll(call(wire.GROUP_ADD, options), [point(p, 'p'), point(q, 'q')]),
    subtract: (p, q, options) =>
      combineAll(call(wire.GROUP_SUBTRACT, options), [point(p, 'p'), point(q, 'q')]),
    negate: (p, options) =>
      combineAll(call(wire.GROUP_SUBTRACT, options), [infinity, point(p, 'p')]),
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
