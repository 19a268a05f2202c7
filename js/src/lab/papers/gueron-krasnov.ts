import { withMethod } from '../curve.js';
import type { MethodOptions } from '../types.js';
import { type Comparison, compare, formula, multiplication, scheme, type Task } from './tasks.js';

/** All their techniques. */
const ALL: MethodOptions = {
  coordinates: 'jacobian',
  multiplier: 'booth-table',
  storeFor: 'generator',
  scanTables: true,
  reduction: 'shaped',
  inversion: 'chain',
  compiled: true,
};

/** None of them but Booth's window. Their own baseline, OpenSSL's `nistp`, is no part of the lab. */
const NONE: MethodOptions = {
  coordinates: 'jacobian',
  multiplier: 'booth',
  field: 'portable',
  reduction: 'general',
  squaring: 'product',
  inversion: 'fermat',
  compiled: true,
};

/** All techniques against none, and then each on against off with the others on, on P-256. */
export function gueronKrasnov(): Comparison[] {
  const technique = (
    experiment: string,
    task: Task,
    [on, off]: readonly [string, string],
    without: MethodOptions,
    claimed: number | null = null,
    within: MethodOptions = {},
  ): Comparison =>
    compare(
      experiment,
      'p256',
      task,
      [
        [on, { ...ALL, ...within }],
        [off, { ...ALL, ...without }],
      ],
      claimed,
    );
  const together = (what: string, task: Task, claimed: number): Comparison =>
    compare(
      'All against none',
      'p256',
      task,
      [
        [`${what} with all`, ALL],
        ['no technique', NONE],
      ],
      claimed,
    );
  const [keygen, ecdh, sign, verify] = (['keygen', 'ecdh', 'sign', 'verify'] as const).map(scheme);
  const toAffine = formula('affine');
  const noTable = { storeFor: undefined, scanTables: false };

  // They count instructions: 22%, 9% and 18% fewer.
  const adx = (
    [
      ['ECDH', ecdh, 0.78],
      ['sign', sign, 0.91],
      ['verify', verify, 0.82],
    ] as const
  ).map(([what, task, share]) =>
    technique(
      'MULX, ADCX and ADOX',
      task,
      [`${what}, with`, `${what}, without`],
      { field: 'portable' },
      1 / share,
    ),
  );
  return [
    together('multiplying G', keygen, 3),
    together('multiplying a point', multiplication(), 1.8),
    together('to affine', toAffine, 2.11),
    together('signing', sign, 2.33),
    together('verifying', verify, 1.86),
    together('ECDH', ecdh, 1.8),
    // They count word products: 32 against 36.
    technique(
      'The field, in ECDH',
      ecdh,
      ['friendly reduction', 'general reduction'],
      { reduction: 'general' },
      36 / 32,
      { reduction: 'friendly' },
    ),
    technique('The field, in ECDH', ecdh, ["P-256's reduction", 'friendly reduction'], {
      reduction: 'friendly',
    }),
    technique('The field, in ECDH', ecdh, ['dedicated squaring', 'squaring by a product'], {
      squaring: 'product',
    }),
    ...(withMethod('p256', ALL).backend().kernels.includes('adx') ? adx : []),
    technique('Booth windows', multiplication(), ['kP, window of 5', 'double-and-add'], {
      ...noTable,
      multiplier: 'double-add',
    }),
    technique('Booth windows', keygen, ['kG, table of 7', 'window of 5'], {
      ...noTable,
      multiplier: 'booth',
    }),
    technique('Booth windows', keygen, ['kG, scanned table', 'indexed table'], {
      scanTables: false,
    }),
    technique('Inversion', toAffine, ['to affine, fixed chain', 'any exponent'], {
      inversion: 'fermat',
    }),
    technique('Inversion', toAffine, ['to affine, fixed chain', 'division steps'], {
      inversion: 'gcd',
    }),
    technique('Inversion', ecdh, ['ECDH, x-only chain', 'any exponent'], { inversion: 'fermat' }),
    technique('Inversion', sign, ['sign, Fermat mod p and n', 'division steps'], {
      inversion: 'gcd',
    }),
  ];
}
