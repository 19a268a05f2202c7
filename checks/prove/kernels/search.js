// The shipped binaries have no names, so a kernel is found by what it computes on one example.
import { demand, Refusal } from '../refusal.js';

/** @typedef {import('../machines/bytes.js').Bytes} Bytes */
/**
 * Runs some code on elements, and gives `count` elements of the same size.
 * @template Domain
 * @typedef {(domain: Domain, operands: Bytes[], count: number) => Bytes[]} Run
 */
/**
 * @template Domain
 * @typedef {{ places: number[], run: Run<Domain> }} Candidate The functions that it takes, and its run.
 */

/**
 * Numbers of this many bits that have no pattern, and are the same on each run.
 * @param {number} bits
 * @returns {Generator<bigint, never>}
 */
export function* examples(bits) {
  for (let power = 3n ** 1000n; ; power = (power * 3n ** 777n) % (2n ** 1279n - 1n)) {
    yield BigInt.asUintN(bits, power);
  }
}

/**
 * Proves every candidate that is right on the example, of which there must be one.
 * @template Domain
 * @param {Candidate<Domain>[]} candidates
 * @param {(run: Run<Domain>, isExample: boolean) => void} check
 * @returns {number[]} The functions that were proved.
 */
export function proveEach(candidates, check) {
  const found = candidates.filter(({ run }) => {
    try {
      check(run, true);
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  });
  demand(found.length > 0, 'not found: no function that the prover can run computes it');
  for (const { run } of found) check(run, false);
  return found.flatMap(({ places }) => places);
}
