// The forms in which the prime fields keep an element, with the bounds that their sources state. The
// kernels are proved on these bounds, and the formulas are proved to stay within them.

/** @typedef {import('../algebra/integers.js').Range} Range */
/**
 * @typedef {object} Bounds
 * @property {Range} value
 * @property {Range} limb Of each but the highest.
 * @property {Range} [top] Of the highest, if the value's does not say it.
 */
/**
 * An element a is some v ≡ a·2^shift modulo p, in `count` limbs of `width` bits.
 * @typedef {object} Form
 * @property {bigint} p
 * @property {number} width
 * @property {number} count
 * @property {number} size The bytes that hold a limb.
 * @property {boolean} isSigned
 * @property {bigint} shift
 * @property {Bounds} settled What a product gives.
 * @property {Bounds} loose What it takes.
 */

/** @type {(p: bigint) => number} */
export const bitsIn = (p) => p.toString(2).length;

/** @type {(p: bigint, width: number, size: number) => Omit<Form, 'settled' | 'loose'>} */
function withSpareBits(p, width, size) {
  const count = Math.ceil((bitsIn(p) + 4) / width);
  return { p, width, count, size, isSigned: true, shift: BigInt(width * count) };
}

/** The primes that have a `Fold`, whose products are not divided by R. */
const FOLDED = [2n ** 255n - 19n, 2n ** 256n - 2n ** 32n - 977n];

/** `Unsaturated` and `Fourfold`. @type {(p: bigint) => Form} */
export const in29Bits = (p) => ({
  ...withSpareBits(p, 29, 4),
  ...(FOLDED.includes(p) && { shift: 0n }),
  settled: { value: [1n - p, 2n * p - 1n], limb: [-255n, 2n ** 29n + 255n] },
  loose: { value: [1n - 4n * p, 4n * p - 1n], limb: [-(2n ** 29n) - 511n, 2n ** 29n + 511n] },
});

/** `Eightfold` and `Paired`. @type {(p: bigint) => Form} */
export const in52Bits = (p) => ({
  ...withSpareBits(p, 52, 8),
  settled: { value: [0n, 2n * p - 1n], limb: [0n, 2n ** 52n - 1n] },
  loose: { value: [0n, 4n * p - 1n], limb: [0n, 2n ** 52n - 1n] },
});

/** `Saturated`, by the curve's column `reduction`. @type {(p: bigint, reduction: string) => Form} */
export function in64Bits(p, reduction) {
  const count = Math.ceil(bitsIn(p) / 64);
  const shift = reduction.startsWith('Montgomery') ? BigInt(64 * count) : 0n;
  /** @type {Bounds} */
  const reduced = { value: [0n, p - 1n], limb: [0n, 2n ** 64n - 1n] };
  return { p, width: 64, count, size: 8, isSigned: false, shift, settled: reduced, loose: reduced };
}

/** `Golden`. @type {(p: bigint) => Form} */
export function in56Bits(p) {
  /** @type {(multiple: bigint) => Bounds} */
  function below(multiple) {
    const limb = /** @type {Range} */ ([0n, multiple * 2n ** 56n + 511n]);
    return { value: [0n, 2n * multiple * p], limb, top: limb };
  }
  return {
    p,
    width: 56,
    count: 8,
    size: 8,
    isSigned: false,
    shift: 0n,
    settled: below(1n),
    loose: below(3n),
  };
}

/** `Fourfold::PAYS`: p is long, is close to a power of two, and has short signed digits. @param {bigint} p */
export function hasAvx2Lanes(p) {
  const [bits, { count }] = [bitsIn(p), in29Bits(p)];
  let isShort = true;
  for (let rest = p; rest > 0n; rest = (rest + 2n ** 28n) >> 29n) {
    isShort &&= BigInt.asIntN(29, rest) ** 2n <= 2n ** 52n;
  }
  return (
    isShort && bits >= Math.max(224, 29 * (count - 1) + 7) && p >> BigInt(bits - 16) >= 0xfff0n
  );
}
