// Points and scalars, and hashing to them.
import { countItems } from '../api/batch.js';
import { domains } from '../api/domain.js';
import { single } from '../api/forms.js';
import type { Group, Scalars } from '../api/group-types.js';
import { ask, askWithCandidates } from '../api/request.js';
import { type Bytes, byteLength, expectBytes, expectText, wipeAll } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectOptions, type Options } from '../options.js';
import { encodeUtf8 } from '../vendor/utf8.js';
import type { Operation } from '../wire/operation.js';
import { copyOption } from './arguments.js';
import {
  combine,
  type GroupDomain,
  type Operand,
  point,
  scalar,
  scalarLength,
  term,
} from './operands.js';
import { setupMembers } from './setup.js';

/** The most bytes that `reduce` takes. */
const LONGEST_NUMBER = 160;

/** The terms in one request, which bound a sum's memory. Only a public sum gains from many. */
const SECRET_TERMS = 1 << 9;
const PUBLIC_TERMS = 1 << 15;

function countTerms(points: unknown, scalars: unknown): number {
  const count = countItems(points, 'points', 'an array of points');
  const other = countItems(scalars, 'scalars', 'an array of scalars');
  if (count === other) return count;
  const message = `there must be a scalar for each point, but there are ${other} for ${count}`;
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}

/** A copy of the option `dst`. */
function dstOption({ dst }: Options): Uint8Array {
  const tag = dst === undefined ? '' : expectText(dst, 'dst');
  const bytes = copyOption(typeof tag === 'string' ? encodeUtf8(tag) : tag, 'dst');
  if (bytes.length > 0) return bytes;
  const message = `dst is ${dst === undefined ? 'missing' : 'empty'}: pass { dst }, a tag that names your protocol and its version`;
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}

function createScalars(domain: GroupDomain): Scalars {
  const compute = (
    operation: typeof wire.GROUP_SCALAR_ADD,
    ...operands: Operand<wire.Operand>[]
  ): Bytes => combine(domain, operation, {}, operands);
  const onTwo =
    (operation: typeof wire.GROUP_SCALAR_ADD) =>
    (a: unknown, b: unknown): Bytes =>
      compute(operation, scalar(domain, a, 'a'), scalar(domain, b, 'b'));
  const zero = scalar(domain, new Uint8Array(scalarLength(domain)), 'zero');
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

/** The public object of a group. Making it loads nothing. */
export function createGroup(domain: GroupDomain): Group {
  const forms = 'lengths' in domain ? ['compressed'] : [];
  const formOf = (options: Options) => ({ compressed: booleanOption(options, 'compressed') });
  const form = (options: unknown) => formOf(expectOptions(options, forms));

  /** A sum by `operation`, of which each request has at most `size` terms. */
  const inPieces =
    (operation: typeof wire.GROUP_SUM, size: number): Group['sum'] =>
    (points, scalars, options) => {
      const [settings, count] = [form(options), countTerms(points, scalars)];
      const piece = (start: number, compressed: boolean): Bytes =>
        combine(
          domain,
          operation,
          { compressed },
          {
            length: Math.min(size, count - start),
            at: (i) => term(domain, points[start + i], scalars[start + i], start + i),
          },
        );
      if (count <= size) return piece(0, settings.compressed);
      const sums: Bytes[] = [];
      try {
        for (let start = 0; start < count; start += size) sums.push(piece(start, false));
        const operands = sums.map((sum) => point(sum, 'a partial sum'));
        return combine(domain, wire.GROUP_ADD, settings, operands);
      } finally {
        wipeAll(sums);
      }
    };

  function hasher<Settings extends object>(
    operation: Operation<Settings, wire.HashItem, Bytes>,
    names: readonly string[],
    settings: (options: Options) => Settings,
  ): (message: unknown, options: unknown) => Bytes {
    const hash = single<Bytes>({
      domain,
      operation,
      parameters: ['message'],
      options: ['dst', ...names],
      settings,
      item: (_, message) => ({ message: expectText(message, 'message') }),
    });
    return (message, options) => hash(options, message);
  }
  const toCurve = (uniform: boolean) =>
    hasher(wire.GROUP_HASH_TO_CURVE, forms, (options) => ({
      ...formOf(options),
      uniform,
      dst: dstOption(options),
    }));

  const group: Group = {
    name: domain.name,
    multiplyBase: (k, options) =>
      combine(domain, wire.GROUP_MULTIPLY_BASE, form(options), [scalar(domain, k, 'scalar')]),
    multiply: (p, k, options) =>
      combine(domain, wire.GROUP_SUM, form(options), [term(domain, p, k)]),
    sum: inPieces(wire.GROUP_SUM, SECRET_TERMS),
    sumVartime: inPieces(wire.GROUP_SUM_VARTIME, PUBLIC_TERMS),
    add: (p, q, options) =>
      combine(domain, wire.GROUP_ADD, form(options), [point(p, 'p'), point(q, 'q')]),
    subtract: (p, q, options) =>
      combine(domain, wire.GROUP_SUBTRACT, form(options), [point(p, 'p'), point(q, 'q')]),
    negate: (p, options) => combine(domain, wire.GROUP_NEGATE, form(options), [point(p, 'p')]),
    hashToCurve: toCurve(true),
    encodeToCurve: toCurve(false),
    hashToScalar: hasher(wire.GROUP_HASH_TO_SCALAR, [], (options) => ({ dst: dstOption(options) })),
    scalars: createScalars(domain),
    ...setupMembers(domain),
  };
  domains.set(group, domain);
  return Object.freeze(group);
}
