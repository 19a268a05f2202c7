/** @typedef {{ name: string, prove: () => void }} Claim `prove` throws unless it holds. */
/** @typedef {{ name: string, refusal?: string }} Verdict */

/** @type {(claim: Claim) => Verdict} */
export function verdictOn({ name, prove }) {
  try {
    prove();
    return { name };
  } catch (error) {
    return { name, refusal: error instanceof Error ? error.message : String(error) };
  }
}
