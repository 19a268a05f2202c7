/** A proof that did not go through. Any other exception is a fault of the prover, and fails too. */
export class Refusal extends Error {}

/**
 * @param {unknown} condition
 * @param {string} otherwise
 * @returns {asserts condition}
 */
export function demand(condition, otherwise) {
  if (!condition) throw new Refusal(otherwise);
}
