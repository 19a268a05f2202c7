// The calls of a curve's group, in the shapes that a benchmark takes.
import { domains } from '../api/domain.js';
import type { EdwardsGroup, Group } from '../api/group-types.js';
import type { Curve } from '../api/types.js';
import { CurvecraftError } from '../errors.js';
import { groupOf } from '../group/group-of.js';
import { oprfOf } from '../oprf/oprf.js';
import type { Library, Subject } from './library.js';

/** The tag under which every library hashes to a curve. */
export const DST = 'curvecraft-bench';

/** What `make` gives, unless the curve lacks it. */
function ifSupported<T>(make: () => T): T | undefined {
  try {
    return make();
  } catch (error) {
    if (error instanceof CurvecraftError && error.code === 'UNSUPPORTED') return undefined;
    throw error;
  }
}

/**
 * A curve, a scheme or `ristretto255` with the operations `hashToCurve`, `multiply` and
 * `blindEvaluate`, as far as it has them. A curve that cannot be hashed to is left as it is.
 *
 * @example
 * const trial = await race(withGroup(ristretto255), 'hashToCurve', peers);
 */
export function withGroup<S extends Subject>(curve: S): S;
export function withGroup(group: EdwardsGroup): Subject & Pick<Group, 'ready' | 'backend'>;
export function withGroup(curve: Subject | EdwardsGroup): object {
  const domain = domains.get(curve);
  if (!domain) return curve;
  const group = groupOf(curve as Curve);
  const options = { dst: DST, ...('lengths' in domain && { compressed: true }) };
  if (!ifSupported(() => group.hashToCurve('', options))) return curve;
  const oprf = ifSupported(() => oprfOf(group, 'oprf'));
  const form = 'lengths' in domain ? { compressed: true } : undefined;
  const calls: Library = {
    hashToCurve: (message) => group.hashToCurve(message, options),
    hashToScalar: (message) => group.hashToScalar(message, { dst: DST }),
    multiply: (point, scalar) => group.multiply(point, scalar, form),
    ...(oprf && {
      blindEvaluate: (blinded, key) => oprf.blindEvaluate([blinded], key).evaluated[0],
      blindEvaluateEach(list) {
        const items = list as [Uint8Array, Uint8Array][];
        return oprf.blindEvaluate(
          items.map(([blinded]) => blinded),
          items[0][1],
        ).evaluated;
      },
    }),
  };
  return { ...curve, ...calls };
}
