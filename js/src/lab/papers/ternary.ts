import { curve1174 } from '../edwards.js';
import type { Multiplier } from '../types.js';
import { type Comparison, type Contender, compare, multiplication, type Scalars } from './tasks.js';

/** The paper's scalars. */
const SHORT: Scalars = { count: 117, low: 4_000_000n, high: 0x1_0000_0000n };

/**
 * The five algorithms at 32 bits and at full size. The paper names no curve and seems to compute
 * in affine coordinates; P-256 and Curve1174 stand in, in affine coordinates and in projective ones.
 */
export function ternary(): Comparison[] {
  const forms = [
    // The change in time against double-and-add, in percent; then the table, and what it saves.
    {
      curve: 'p256',
      projective: 'jacobian',
      changes: [65.2, 23.4, 15.1],
      table: ['stored-binary', 'double-add'],
      saved: 69.77 / 24.44,
    },
    {
      curve: curve1174,
      projective: 'projective',
      changes: [36.7, -7.8, -18.3],
      table: ['stored-ternary', 'balanced-ternary'],
      saved: 110.92 / 35.86,
    },
  ] as const;
  const rivals = ['triple-double-add', 'ternary', 'balanced-ternary'] as const;

  const comparisons = [SHORT, undefined].flatMap((scalars) =>
    [true, false].flatMap((isAffine) =>
      forms.flatMap(({ curve, projective, changes, table: [stored, unstored], saved }) => {
        const coordinates = isAffine ? 'affine' : projective;
        const experiment = `${scalars ? '32-bit' : 'Full-size'} scalars, ${isAffine ? 'affine' : 'projective'} coordinates`;
        const by = (multiplier: Multiplier): Contender => [multiplier, { coordinates, multiplier }];
        const versus = (
          candidate: Contender,
          baseline: Multiplier,
          claimed: number | null,
        ): Comparison =>
          compare(experiment, curve, multiplication(scalars), [candidate, by(baseline)], claimed);
        return [
          ...rivals.map((rival, i) => versus(by(rival), 'double-add', 100 / (100 + changes[i]))),
          versus(by(stored), unstored, saved),
          versus(
            [`${stored}, table included`, by(stored)[1], multiplication(scalars, true)],
            unstored,
            null,
          ),
        ];
      }),
    ),
  );

  const near = (label: string, low: bigint): Contender => [
    label,
    { coordinates: 'affine', multiplier: 'double-add' },
    multiplication({ count: 16, low, high: low + low / 20n }),
  ];
  const growth = [near('k near 4·10⁶', 4_000_000n), near('k near 4·10⁹', 4_000_000_000n)] as const;
  return [...comparisons, compare('Time against k', 'p256', multiplication(), growth)];
}
