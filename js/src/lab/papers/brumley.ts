import { type Comparison, type Contender, compare, multiples, scheme } from './tasks.js';

/** His Tables 2 and 3: the gain in percent for ECDH, signing and verifying. */
const GAINS = {
  k163: [-4.0, 191.8, 58.1],
  k233: [-0.3, 349.1, 65.9],
  k283: [-0.9, 307.0, 68.1],
  k409: [-4.4, 477.5, 62.9],
  k571: [-1.5, 466.4, 65.6],
  b163: [-1.6, 190.6, 66.4],
  b233: [2.5, 345.2, 67.3],
  b283: [1.4, 307.4, 75.0],
  b409: [1.4, 474.7, 70.2],
  b571: [6.3, 444.9, 77.9],
};

/** His λ coordinates and OpenSSL's wNAF, with stored multiples of G, against the x-only ladder. */
export function brumley(): Comparison[] {
  const contenders: [Contender, Contender] = [
    [
      'λ, wNAF',
      {
        coordinates: 'lambda',
        multiplier: 'split-wnaf',
        storeFor: 'generator',
        flipAccumulator: true,
        compiled: true,
      },
    ],
    ['ladder', { coordinates: 'lopez-dahab', multiplier: 'ladder', compiled: true }],
  ];
  // His field was so slow that a signature was nearly all multiplication. Here it is not, so his claims
  // are tried on the multiplications, and the whole signatures follow with no claim.
  const experiments = [
    ['ECDH: kP', (bits: number) => multiples('kP', bits)],
    ['ECDSA signing: kG', (bits: number) => multiples('kG', bits)],
    ['ECDSA verifying: uG + vP', (bits: number) => multiples('uG + vP', bits)],
    ['Whole signatures', () => scheme('sign')],
  ] as const;
  return experiments.flatMap(([experiment, task], column) =>
    Object.entries(GAINS).map(([curve, gains]) =>
      compare(
        experiment,
        curve,
        task(Number(curve.slice(1))),
        contenders,
        column in gains ? 1 + gains[column] / 100 : null,
      ),
    ),
  );
}
