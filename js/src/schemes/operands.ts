// The points and scalars that go into a group's operations, and the errors that name them.
import type { EdwardsDomain, Sec1Domain } from '../api/domain.js';
import { errorOf } from '../api/failure.js';
import { beginRequest, readResult, send } from '../api/request.js';
import { type Bytes, byteLength, expectBytes } from '../bytes.js';
import type * as wire from '../derived/protocol.js';
import { withFrame } from '../wire/frame.js';
import type { Operation } from '../wire/operation.js';
import { expectSecret } from './arguments.js';
import { expectSecretKey, pointForm } from './keypair.js';

/** A group as its operations see it. */
export type GroupDomain = Sec1Domain | EdwardsDomain;

/** An operand's checked item, its point if it has one, and what an error calls its point and its scalar. */
export interface Operand<Item> {
  readonly item: Item;
  readonly point?: Uint8Array;
  readonly index?: number | undefined;
  name(isPoint: boolean): string;
}

/** A list of them, which may be made one by one. */
export interface Operands<Item> {
  readonly length: number;
  at(i: number): Operand<Item> | undefined;
}

/** The bytes in a scalar. */
export const scalarLength = (domain: GroupDomain): number =>
  'lengths' in domain ? domain.lengths.secretKey : domain.length;

/** Bytes of a scalar's length. The core checks their range. */
export const expectScalar = (domain: GroupDomain, value: unknown, name: string): Uint8Array =>
  'lengths' in domain
    ? expectSecretKey(domain, value, name)
    : expectSecret(value, name, domain.name, domain.length);

const misshapen = (domain: GroupDomain, point: Uint8Array): string =>
  'lengths' in domain
    ? pointForm(domain)(point)
    : `it must have ${domain.length} bytes, but has ${byteLength(point)}`;

/** The one result of a list of operands. Each is copied as soon as `at` has checked it. */
export function combine<Settings, Item>(
  domain: GroupDomain,
  operation: Operation<Settings, Item, Bytes>,
  settings: Settings,
  operands: Operands<Item>,
): Bytes {
  return withFrame((frame) => {
    beginRequest(frame, domain, operation, settings);
    for (let i = 0; i < operands.length; i++) {
      operation.writeItem(frame, operands.at(i)?.item as Item);
    }
    return readResult(send(frame, domain), operation, (failure) => {
      const operand = operands.at(failure.index ?? 0);
      throw errorOf({ ...failure, index: undefined }, domain, {
        argument: operand?.name(failure.code === 'INVALID_PUBLIC_KEY'),
        malformed: () => misshapen(domain, operand?.point as Uint8Array),
        index: operand?.index,
      });
    });
  });
}

/** A point by itself. */
export function point(value: unknown, name: string): Operand<wire.Operand> {
  const bytes = expectBytes(value, name);
  return { item: { bytes }, point: bytes, name: () => name };
}

/** A scalar by itself. */
export function scalar(domain: GroupDomain, value: unknown, name: string): Operand<wire.Operand> {
  return { item: { bytes: expectScalar(domain, value, name) }, name: () => name };
}

/** The term k·P. Its names are put together only for an error, as a sum may have many. */
export function term(
  domain: GroupDomain,
  p: unknown,
  k: unknown,
  index?: number,
): Operand<wire.Term> {
  const name = (isPoint: boolean): string =>
    (isPoint ? 'point' : 'scalar') + (index === undefined ? '' : ` at index ${index}`);
  let item: wire.Term;
  try {
    item = { point: expectBytes(p, ''), scalar: expectScalar(domain, k, '') };
  } catch {
    item = { point: expectBytes(p, name(true)), scalar: expectScalar(domain, k, name(false)) };
  }
  return { item, point: item.point, index, name };
}
