// What each paper claims, and which of its comparisons test that.
import type { PaperId, PaperRow } from './types.js';

/** What tells one comparison from another. */
export type Heading = Pick<PaperRow, 'paper' | 'experiment' | 'curve' | 'candidate' | 'claimed'>;

/** A claim in plain words, whether a row tests it, and why a backend may have no such row. */
export type Claim = readonly [text: string, tests: (row: Heading) => boolean, lack?: string];

/** The rows whose heading and candidate start so. */
const rows =
  (experiment: string, candidate = ''): Claim[1] =>
  (row) =>
    row.experiment.startsWith(experiment) && row.candidate.label.startsWith(candidate);

/** Whether a row's claim is that neither side wins. Any other small figure is still a gain. */
export const claimsTie = ({ paper, experiment }: Heading): boolean =>
  paper === 'brumley' && experiment.startsWith('ECDH');

const NO_MULX =
  'It needs the Node addon on an x86-64 CPU that has these instructions. A browser cannot test it, because WebAssembly lacks them.';

/** The ternary paper's own setting. */
const SHORT = '32-bit scalars, affine';

/** The main claim of each comes first. */
export const claims = (): Record<PaperId, Claim[]> => ({
  brumley: [
    ['λ coordinates with wNAF sign 3 to 6 times as fast as the ladder.', rows('ECDSA signing')],
    ['They verify 1.6 to 1.8 times as fast.', rows('ECDSA verifying')],
    ['They tie with it in ECDH.', rows('ECDH')],
  ],
  'gueron-krasnov': [
    ['All their techniques together make P-256 about twice as fast.', rows('All against none')],
    ['A Montgomery-friendly prime makes the reduction cheaper.', rows('The field', 'friendly')],
    ['MULX, ADCX and ADOX save up to a fifth of the work.', rows('MULX'), NO_MULX],
  ],
  king: [
    ['Sharing lookup tables saves up to a fifth of the time.', rows('Pipelining')],
    ['López-Dahab coordinates beat Jacobian ones.', rows('Ranking', 'lopez-dahab')],
  ],
  atay: [
    ['Modified Jacobian coordinates double fastest.', rows('Fastest doubling')],
    ['Chudnovsky and projective coordinates add fastest.', rows('Fastest addition')],
    [
      'Leaving affine coordinates saves 30% of a multiplication.',
      (row) => rows('Multiplication')(row) && row.claimed !== null,
    ],
  ],
  ternary: [
    [
      'In affine coordinates, balanced ternary beats binary on an Edwards curve.',
      (row) => rows(SHORT, 'balanced')(row) && row.curve === 'curve1174',
    ],
    [
      'Ternary methods lose to binary on a Weierstrass curve.',
      (row) => rows(SHORT)(row) && row.curve === 'p256' && !rows(SHORT, 'stored')(row),
    ],
    [
      'A table that is already stored saves two thirds of the time.',
      (row) => rows(SHORT, 'stored')(row) && row.claimed !== null,
    ],
  ],
});
