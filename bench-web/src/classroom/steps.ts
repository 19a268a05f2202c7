// A signature in a textbook's steps.
import { placeOf } from '../playground/steps.js';
import type { ResultOf } from '../worker/jobs.js';

/** The numbers of a signature. */
export type Signature = Exclude<ResultOf<'signature'>, { refusal: string }>;

/** Each step's purpose, and its sum with the numbers put in. */
export function stepsOf(numbers: Signature): [string, string][] {
  const { n, d, e, k, kInverse, r, s, w, u1, u2, Q, R, P, isValid } = numbers;
  const [q, nonce, check] = [Q, R, P].map((at) => placeOf({ at }));
  return [
    ['Alice’s public key is Q = d·G', `Q = ${d}G = ${q}`],
    ['She multiplies G by her nonce: R = k·G', `R = ${k}G = ${nonce}`],
    ['r is the x of R, modulo n', `r = ${R?.x} mod ${n} = ${r}`],
    ['She inverts the nonce modulo n', `k⁻¹ = ${kInverse}, as ${k}·${kInverse} ≡ 1`],
    ['s = k⁻¹·(e + r·d) mod n', `s = ${kInverse}·(${e} + ${r}·${d}) mod ${n} = ${s}`],
    ['She sends the signature (r, s)', `(${r}, ${s})`],
    ['Bob inverts s modulo n', `w = ${w}, as ${s}·${w} ≡ 1`],
    [
      'u₁ = e·w and u₂ = r·w, modulo n',
      `u₁ = ${e}·${w} mod ${n} = ${u1}, u₂ = ${r}·${w} mod ${n} = ${u2}`,
    ],
    ['P = u₁·G + u₂·Q', `P = ${u1}G + ${u2}Q = ${check}`],
    [
      'He compares the x of P, modulo n, with r',
      `${P?.x} mod ${n} = ${r}: ${isValid ? 'valid' : 'not valid'}`,
    ],
  ];
}
