// A signature in a textbook's steps.
import { placeOf } from '../playground/steps.js';
import type { ResultOf } from '../worker/jobs.js';

/** The numbers of a signature. */
export type Signature = Exclude<ResultOf<'signature'>, { refusal: string }>;

/** A step's purpose, and its sum with the numbers put in. */
export type Step = [purpose: string, sum: string];

/** The steps as far as they go, and why they end there if the signature fails. */
export function stepsOf(numbers: Signature): { steps: Step[]; failure: string } {
  const { given, n, d, e, k, kInverse, r, s, w, u1, u2, Q, R, P } = numbers;
  const [q, nonce, check] = [Q, R, P].map((at) => placeOf({ at }));
  const reduced = (name: 'd' | 'e' | 'k', what: string): Step[] =>
    given[name] < n
      ? []
      : [[`${what} counts modulo n`, `${name} = ${given[name]} mod ${n} = ${numbers[name]}`]];
  const zero = (value: number, failure: string) => (value === 0 ? [failure] : []);
  const x = (P?.x ?? 0) % n;

  const all: (Step | string)[] = [
    ...reduced('d', 'The secret key'),
    ...zero(d, 'The secret key d is 0 modulo n, so its public key is infinity. Choose another d.'),
    ['Alice’s public key is Q = d·G', `Q = ${d}G = ${q}`],
    ...reduced('k', 'The nonce'),
    ...zero(k, 'The nonce k is 0 modulo n, so it has no inverse. Choose another k.'),
    ['She multiplies G by her nonce: R = k·G', `R = ${k}G = ${nonce}`],
    ['r is the x of R, modulo n', `r = ${R?.x} mod ${n} = ${r}`],
    ...zero(r, 'r is 0, so s would not depend on her key. Alice must choose another k.'),
    ['She inverts the nonce modulo n', `k⁻¹ = ${kInverse}, as ${k}·${kInverse} ≡ 1`],
    ...reduced('e', 'The hash value'),
    ['s = k⁻¹·(e + r·d) mod n', `s = ${kInverse}·(${e} + ${r}·${d}) mod ${n} = ${s}`],
    ...zero(s, 's is 0, which Bob could not invert. Alice must choose another k.'),
    ['She sends the signature (r, s)', `(${r}, ${s})`],
    ['Bob inverts s modulo n', `w = ${w}, as ${s}·${w} ≡ 1`],
    [
      'u₁ = e·w and u₂ = r·w, modulo n',
      `u₁ = ${e}·${w} mod ${n} = ${u1}, u₂ = ${r}·${w} mod ${n} = ${u2}`,
    ],
    ['P = u₁·G + u₂·Q', `P = ${u1}G + ${u2}Q = ${check}`],
    [
      'He compares the x of P, modulo n, with r',
      `${P?.x} mod ${n} = ${x}: ${x === r ? 'valid' : 'not valid'}`,
    ],
  ];
  const failure = all.find((each) => typeof each === 'string') ?? '';
  return { steps: (failure ? all.slice(0, all.indexOf(failure)) : all) as Step[], failure };
}
