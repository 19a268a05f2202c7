import { wrongType } from '../bytes.js';
import { expectChoice } from '../options.js';
import { type Counter, Link } from './link.js';
import { CHOICES, expectSupported, inCoordinates, SYSTEMS } from './method.js';
import { encodeNumber } from './protocol.js';
import type { Subject } from './subject.js';
import type { Coordinates, Method } from './types.js';

/** The points of one curve under one method. */
export class Space extends Link {
  readonly subject: Subject;
  /** Equal for two spaces whose points may be mixed. */
  readonly id: string;
  readonly #siblings = new Map<Coordinates, Space>();

  constructor(subject: Subject, method: Method, counter?: Counter) {
    super(subject.key, method, counter);
    this.subject = subject;
    this.id = `${method.coordinates} ${subject.key}`;
  }

  /** The same curve and multiplier in any `coordinates` of its family, counted with this one. */
  sibling(value: unknown): Space {
    const { subject, method } = this;
    const coordinates =
      CHOICES.coordinates[expectChoice(value, 'coordinates', CHOICES.coordinates)];
    if (coordinates === method.coordinates) return this;
    expectSupported(subject, 'coordinates', coordinates, SYSTEMS[subject.params.type]);
    const sibling =
      this.#siblings.get(coordinates) ??
      new Space(subject, inCoordinates(method, coordinates), this.counter);
    this.#siblings.set(coordinates, sibling);
    return sibling;
  }

  /** A scalar in a request: modulo the number of points, which every point's order divides. */
  scalar(value: unknown): number[] {
    if (typeof value !== 'bigint') throw wrongType('a scalar', 'a bigint, such as 5n', value);
    const points = this.subject.params.n * this.subject.params.h;
    return encodeNumber(((value % points) + points) % points);
  }
}
