// What the experiments measure. Inputs are fixed, so that every run measures the same work.
import type { AnyCurve, LabCurve } from '../curve.js';
import { withMethod } from '../curve.js';
import { bitLength, toBytes } from '../numbers.js';
import type { Coordinates, MethodOptions, Point } from '../types.js';

/** Some work that any method of a curve can do. */
export interface Task {
  /** Prepares the inputs, and returns the work on each. */
  readonly prepare: (curve: LabCurve) => (() => Point | Uint8Array | boolean)[];
  /** How often the core repeats it in one call, so that the cost of the call does not show. */
  readonly repetitions?: number;
  /** Whether the cost of building a stored table is part of it. */
  readonly buildsTable?: boolean;
}

/** One side of a comparison. */
export interface Side {
  readonly label: string;
  readonly curve: LabCurve;
  readonly task: Task;
}

/** A row before it is measured. */
export interface Comparison {
  readonly experiment: string;
  readonly candidate: Side;
  readonly baseline: Side;
  readonly claimed: number | null;
}

/** A method with its name in the results, and a task if it does not have the comparison's. */
export type Contender = readonly [label: string, method: MethodOptions, task?: Task];

/** The comparison of two methods on one curve. */
export function compare(
  experiment: string,
  curve: AnyCurve,
  task: Task,
  [candidate, baseline]: readonly [Contender, Contender],
  claimed: number | null = null,
): Comparison {
  const side = ([label, method, own = task]: Contender): Side => ({
    label,
    curve: withMethod(curve, method),
    task: own,
  });
  return { experiment, candidate: side(candidate), baseline: side(baseline), claimed };
}

/** `count` numbers in [low, high), from a linear congruential generator (Knuth's MMIX). */
function draw(count: number, low: bigint, high: bigint): bigint[] {
  let state = 1n;
  return Array.from({ length: count }, () => {
    let wide = 0n;
    for (let bits = 0; bits < bitLength(high) + 32; bits += 32) {
      state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
      wide = (wide << 32n) | (state >> 32n);
    }
    return low + (wide % (high - low));
  });
}

const SAMPLES = 4;
const MESSAGE = 'the five papers';

function onKeys(
  work: (curve: LabCurve, secretKey: Uint8Array) => () => Uint8Array | boolean,
): Task {
  const secretKeys = ({ params, lengths }: LabCurve): Uint8Array[] =>
    draw(SAMPLES, 1n, params.n - 1n).map((k) => Uint8Array.from(toBytes(k, lengths.secretKey)));
  return { prepare: (curve) => secretKeys(curve).map((secretKey) => work(curve, secretKey)) };
}

/** A point other than G, with Z = 1. */
function peer({ Point }: LabCurve): Point {
  return Point.normalize([Point.BASE.triple()])[0];
}

/** The schemes, on full-size keys. */
export function scheme(name: 'keygen' | 'ecdh' | 'sign' | 'verify'): Task {
  return onKeys((curve, secretKey) => {
    if (name === 'keygen') return () => curve.getPublicKey(secretKey);
    if (name === 'sign') return () => curve.sign(MESSAGE, secretKey);
    const publicKey = name === 'ecdh' ? peer(curve).toBytes() : curve.getPublicKey(secretKey);
    if (name === 'ecdh') return () => curve.ecdh(secretKey, publicKey);
    const signature = curve.sign(MESSAGE, secretKey);
    return () => curve.verify(signature, MESSAGE, publicKey);
  });
}

/** Which scalars a multiplication takes. */
export interface Scalars {
  readonly count: number;
  readonly low: bigint;
  readonly high: bigint;
}

/** kP, for full-size scalars unless others are given. With `buildsTable`, each starts afresh. */
export function multiplication(scalars?: Scalars, buildsTable = false): Task {
  return {
    buildsTable,
    repetitions: scalars && !buildsTable ? 6 : 1,
    prepare(curve) {
      const { count, low, high } = scalars ?? { count: SAMPLES, low: 1n, high: curve.params.n };
      const [point, bits] = [peer(curve), bitLength(high - 1n)];
      return draw(count, low, high).map(
        (k) => () => (buildsTable ? point.precompute(bits) : point).multiply(k),
      );
    },
  };
}

/** The multiplication within ECDH, signing or verifying, on full-size scalars of so many `bits`. */
export function multiples(kind: 'kP' | 'kG' | 'uG + vP', bits: number): Task {
  return {
    repetitions: Math.round((kind === 'kG' ? 6 : 1) * (571 / bits) ** 2),
    prepare(curve) {
      const { BASE, sum } = curve.Point;
      const points = { kP: [peer(curve)], kG: [BASE], 'uG + vP': [BASE, peer(curve)] }[kind];
      const scalars = draw(SAMPLES * points.length, 1n, curve.params.n);
      return Array.from({ length: SAMPLES }, () => {
        const own = scalars.splice(0, points.length);
        return () => sum(points, own);
      });
    },
  };
}

/** One formula, on points whose Z is not 1: an addition, a doubling, or a conversion. */
export function formula(name: 'add' | 'double' | Coordinates): Task {
  return {
    repetitions: name === 'affine' ? 50 : 1000,
    prepare: (curve) =>
      draw(1, 2n, 1n << 16n).map((k) => {
        const p = curve.Point.BASE.multiply(k).double();
        const q = p.double();
        if (name === 'add') return () => p.add(q);
        return name === 'double' ? () => p.double() : () => p.convert(name);
      }),
  };
}
