import type { Endpoint } from '../api/domain.js';
import { wrongType } from '../bytes.js';
import { readTotals } from '../derived/protocol.js';
import { expectChoice } from '../options.js';
import { CHOICES, expectSupported, inCoordinates, SYSTEMS } from './method.js';
import { encodeNumber } from './numbers.js';
import type { DomainParameters } from './parameters.js';
import { labEndpoint } from './service.js';
import type { Session } from './session.js';
import type { Coordinates, Method } from './types.js';

/** Where a lab curve, and the points converted from its own, look for a session to count in. */
export interface Counter {
  session?: Session | undefined;
}

/** One curve under one method. */
export class LabDomain {
  /** Equal for two domains whose points may be mixed. */
  readonly id: string;
  /** Where its requests go. */
  readonly endpoint: Endpoint;
  readonly #siblings = new Map<Coordinates, LabDomain>();

  constructor(
    readonly curve: DomainParameters,
    readonly method: Method,
    readonly counter: Counter = {},
  ) {
    this.id = `${method.coordinates} ${curve.id}`;
    this.endpoint = {
      ...labEndpoint(curve.wanted, method, () => counter.session?.name),
      name: curve.name,
      readContext: (reader) => counter.session?.add(readTotals(reader)),
    };
  }

  /** The same curve and multiplier in any `coordinates` of its family, counted with this one. */
  sibling(value: unknown): LabDomain {
    const { curve, method } = this;
    const coordinates =
      CHOICES.coordinates[expectChoice(value, 'coordinates', CHOICES.coordinates)];
    if (coordinates === method.coordinates) return this;
    expectSupported(curve, 'coordinates', coordinates, SYSTEMS[curve.params.type]);
    const sibling =
      this.#siblings.get(coordinates) ??
      new LabDomain(curve, inCoordinates(method, coordinates), this.counter);
    this.#siblings.set(coordinates, sibling);
    return sibling;
  }

  /** A scalar in a request: modulo the number of points, which every point's order divides. */
  scalar(value: unknown): Uint8Array {
    if (typeof value !== 'bigint') throw wrongType('a scalar', 'a bigint, such as 5n', value);
    const points = this.curve.params.n * this.curve.params.h;
    return encodeNumber(((value % points) + points) % points);
  }
}
