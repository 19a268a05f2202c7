import { domains } from '../api/domain.js';
import type { EdwardsGroup, Group } from '../api/group-types.js';
import type { RawKeyed } from '../api/scheme-types.js';
import type { Curve } from '../api/types.js';
import { wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { createGroup } from '../schemes/group.js';

const WANTED = 'a curve of listCurves() such as p256, or ed25519 or ed448';

/** The exports whose keys are one coordinate of a point, and the curve that has whole points. */
const WHOLE_POINTS = new Map([
  ['schnorr', 'secp256k1'],
  ['x25519', 'ed25519'],
  ['x448', 'ed448'],
]);

/** What one of the package's objects says of itself. Any other value says nothing. */
function selfOf(value: unknown): { name?: unknown; constantTime?: unknown } {
  try {
    const { name, constantTime } = value as Curve;
    return { name, constantTime };
  } catch {
    return {};
  }
}

function refusal(curve: unknown): CurvecraftError {
  const { name, constantTime } = selfOf(curve);
  if (typeof constantTime !== 'boolean') {
    const hint = typeof curve === 'string' ? ': getCurve finds a curve by its name' : '';
    return wrongType('curve', WANTED, curve, hint);
  }
  const whole = WHOLE_POINTS.get(name as string);
  const found = !constantTime
    ? 'a curve of the lab, which computes with its own Point'
    : whole
      ? `${name}, whose keys are one coordinate of a point: use groupOf(${whole})`
      : 'a copy of one, or one from another copy of the package';
  return new CurvecraftError('INVALID_ARGUMENT', `curve must be ${WANTED}, but is ${found}`);
}

const groups = /* @__PURE__ */ new WeakMap<object, Group>();

/**
 * The points and scalars of a curve, in constant time. On `ed25519` and `ed448` the points are those
 * of the subgroup of prime order.
 *
 * @example
 * const group = groupOf(secp256k1);
 * const child = group.scalars.add(secretKey, tweak);
 */
export function groupOf(curve: Curve): Group;
export function groupOf(curve: Curve | RawKeyed<'ed25519' | 'ed448'>): EdwardsGroup;
export function groupOf(curve: object): Group {
  const domain = domains.get(curve);
  if (!domain) throw refusal(curve);
  const group = groups.get(domain) ?? createGroup(domain);
  groups.set(domain, group);
  return group;
}
