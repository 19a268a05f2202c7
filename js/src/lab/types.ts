/** The form of a curve's equation. */
export type Family = 'prime' | 'binary' | 'edwards';

/**
 * A coordinate system. Prime curves have `affine`, `projective`, `jacobian`, `chudnovsky`,
 * `modified-jacobian`, `mixed`, `xyzz`, `complete` and `co-z`; binary curves `affine`, `homogeneous`,
 * `jacobian`, `lopez-dahab` and `lambda`; Edwards curves `affine`, `projective`, `extended`,
 * `inverted` and `montgomery`. `co-z` and `montgomery` are ways to climb the `ladder`: their points
 * are Jacobian and projective ones.
 */
export type Coordinates =
  | 'affine'
  | 'projective'
  | 'jacobian'
  | 'chudnovsky'
  | 'modified-jacobian'
  | 'mixed'
  | 'homogeneous'
  | 'lopez-dahab'
  | 'lambda'
  | 'extended'
  | 'xyzz'
  | 'complete'
  | 'co-z'
  | 'inverted'
  | 'montgomery';

/** A method of scalar multiplication. `tnaf` needs a Koblitz curve, and `glv` secp256k1. */
export type Multiplier =
  | 'double-add'
  | 'naf'
  | 'wnaf'
  | 'booth'
  | 'ladder'
  | 'triple-double-add'
  | 'ternary'
  | 'balanced-ternary'
  | 'stored-binary'
  | 'stored-ternary'
  | 'booth-table'
  | 'split-wnaf'
  | 'tnaf'
  | 'comb'
  | 'glv';

/** The code behind field operations. `lookup-table` and `pipelined` need a binary curve. */
export type FieldKernel = 'tuned' | 'portable' | 'lookup-table' | 'pipelined';

/** How a lab curve computes. A choice that the curve or the other choices rule out is `UNSUPPORTED`. */
export interface MethodOptions {
  /** By default `jacobian`, `lambda` or `extended`, by the curve's family. */
  readonly coordinates?: Coordinates;
  /** By default `wnaf`, or `ladder` in `co-z` and `montgomery`, which take no other. */
  readonly multiplier?: Multiplier;
  /**
   * 2 to 8, for `wnaf` (by default 4), `booth` (5), `booth-table` (7), `split-wnaf` (4),
   * `tnaf` (2, the plain τ-NAF), `comb` (4 teeth) and `glv` (4).
   */
  readonly window?: number;
  /** By default `tuned`, which on a curve with no tuned path is the portable code. */
  readonly field?: FieldKernel;
  /** Gives each multiplication random projective coordinates. Not in `affine`. */
  readonly randomize?: boolean;

  /**
   * Which points get a stored table: `all` (the default), or the `generator` alone, with the
   * nearest multiplier that stores none for the rest. For the multipliers that store tables.
   */
  readonly storeFor?: 'all' | 'generator';
  /** Meets a negative digit by negating the accumulator, not the addend. For `wnaf`, `split-wnaf`. */
  readonly flipAccumulator?: boolean;
  /** Reads a whole row for each lookup. For `booth-table` on a prime curve. */
  readonly scanTables?: boolean;

  /**
   * P-256 only: computes in four 64-bit words, with this kind of Montgomery reduction. The field
   * `tuned` then uses MULX, ADCX and ADOX if the addon has them, and `portable` never does.
   */
  readonly reduction?: 'general' | 'friendly' | 'shaped';
  /**
   * By default `dedicated`. `product` squares by multiplying; `even-odd` is King's, for the fields
   * `lookup-table` and `pipelined`.
   */
  readonly squaring?: 'dedicated' | 'product' | 'even-odd';
  /**
   * Inverts by a power, in the field and modulo n, on a prime curve: `fermat` by any exponent,
   * `chain` by P-256's fixed chain. By default `gcd`.
   */
  readonly inversion?: 'gcd' | 'fermat' | 'chain';

  /** King's first option: lasting tables of this many bits for a and b. For `pipelined`. */
  readonly constantTables?: 4 | 6 | 8;
  /** King's second: lasting tables for the addends. For `pipelined` with `naf`, `wnaf` or `tnaf`. */
  readonly pointTables?: boolean;
  /** King's third: an addition hands X·Z to the next doubling. For `pipelined` in `lopez-dahab`. */
  readonly handOver?: boolean;
  /**
   * Runs the formulas in code that is compiled for the field, where the lab has such code. The list
   * `backend().kernels` then ends with `compiled`.
   */
  readonly compiled?: boolean;
}

/** A valid pair of coordinate system and multiplier. */
export interface MethodPair {
  readonly coordinates: Coordinates;
  readonly multiplier: Multiplier;
}

/** The choices of a lab curve, with the main defaults filled in. `withMethod` takes it back. */
export interface Method extends MethodOptions {
  readonly coordinates: Coordinates;
  readonly multiplier: Multiplier;
  readonly field: FieldKernel;
  readonly randomize: boolean;
}

/** Numbers of operations. They describe today's formulas, and may improve in any release. */
export interface Counts {
  /** Field products. One with a curve constant counts, unless the constant is 0 or 1. */
  readonly mul: number;
  /** Field squarings. */
  readonly sqr: number;
  /** Field inversions. */
  readonly inv: number;
  /** Lookup tables that King's fields built for their products. */
  readonly lookupTables: number;
  /** Point doublings. No point operation on the identity counts. */
  readonly double: number;
  /** Point additions and subtractions. */
  readonly add: number;
  /** Point triplings. */
  readonly triple: number;
  /** Frobenius maps. */
  readonly frobenius: number;
}

/** What `countOperations` saw. The top-level counts leave out the two groups. */
export interface OperationCounts extends Counts {
  /** Building the stored tables that were used, each once. */
  readonly precomputation: Counts;
  /** Decompressing and validating points. */
  readonly validation: Counts;
}

/** A point's x and y. On a binary curve each is a polynomial, one bit per coefficient. */
export interface AffinePoint {
  readonly x: bigint;
  readonly y: bigint;
}

/**
 * The coordinates that a system keeps, by their usual letters and in their usual order: `x` and `y`
 * in `affine`, and none at infinity; else `X`, `Y` (`L` in `lambda`) and `Z` (not in
 * `xyzz`), then any of `ZZ`, `ZZZ`, `W` and `T`.
 * They describe today's formulas, and may change in any release.
 */
export type RawCoordinates = Readonly<Record<string, bigint>>;

/** A scalar as a multiplier writes it. */
export interface Digits {
  /** Digit i weighs radix^i. In radix `tau` a digit above 1 names a short element of Z[τ]. */
  readonly radix: number | 'tau';
  /** The digits, lowest first. */
  readonly digits: readonly number[];
  /** `triple-double-add` only: the scalar is 3^triplings more than its digits say. */
  readonly triplings?: number;
  /** `comb` only: a step at position i reads the digits i, i + spacing, i + 2·spacing and so on. */
  readonly spacing?: number;
  /** `glv` only: the scalar is λ times these more than `digits` say, modulo n. They multiply (βx, y). */
  readonly imageDigits?: readonly number[];
}

/** One point operation of a multiplication. */
export interface Step {
  /** `load` is an addition to the identity, which is free. */
  readonly operation:
    | 'load'
    | 'add'
    | 'subtract'
    | 'double'
    | 'triple'
    | 'frobenius'
    | 'negate'
    | 'randomize';
  /** The index of the digit at work. */
  readonly position: number;
  /** What changed: the `accumulator`, which ends as the product, or the `running` point beside it. */
  readonly target: 'accumulator' | 'running';
  /** Its new value. */
  readonly point: Point;
  /** Its raw coordinates: those of `point`, or `X` and `Z` alone in an x-only ladder. */
  readonly raw: RawCoordinates;
  /** The cost so far, a window's table included and stored tables left out. */
  readonly counts: Counts;
}

/** A multiplication, step by step. */
export interface Trace extends Digits {
  readonly steps: readonly Step[];
  /** The product. */
  readonly result: Point;
}

/** An immutable point of one curve in one coordinate system. Mixing two of either throws. */
export interface Point {
  /** Its coordinate system. */
  readonly coordinates: Coordinates;
  /** Its raw coordinates. */
  readonly raw: RawCoordinates;
  /** P + Q. */
  add(other: Point): Point;
  /** P − Q. */
  subtract(other: Point): Point;
  /** 2P. */
  double(): Point;
  /** 3P, by a dedicated formula where the system has one. */
  triple(): Point;
  /** −P. */
  negate(): Point;
  /** kP by the curve's multiplier, for any k, which is taken modulo n·h. */
  multiply(scalar: bigint): Point;
  /** The same multiplication, with its digits and each of its steps. */
  trace(scalar: bigint): Trace;
  /**
   * Builds this point's stored table now, afresh, if the multiplier has one. Scalars of up to 32
   * bits have a smaller table of their own, which `bits` of at most 32 asks for.
   */
  precompute(bits?: number): Point;
  /** Whether both are the same point, whatever their raw coordinates. */
  equals(other: Point): boolean;
  /** Whether it is the identity. */
  isZero(): boolean;
  /** Whether its raw coordinates satisfy the curve's equation. */
  isOnCurve(): boolean;
  /** The same point in another system of its family, with the same multiplier if that has it. */
  convert(coordinates: Coordinates): Point;
  /** x and y; `null` at infinity. The identity of an Edwards curve is (0, 1). */
  toAffine(): AffinePoint | null;
  /** The SEC 1 encoding, uncompressed by default; infinity is the single byte 0. */
  toBytes(options?: { readonly compressed?: boolean }): Uint8Array;
}

/** Where a lab curve's points come from. */
export interface PointFactory {
  /** The generator. */
  readonly BASE: Point;
  /** The identity. */
  readonly ZERO: Point;
  /** Any point of the curve, in the subgroup or not. Throws `INVALID_ARGUMENT` if it is off it. */
  fromAffine(point: AffinePoint): Point;
  /** Any encoded point of the curve, in the subgroup or not. Throws `INVALID_PUBLIC_KEY`. */
  fromBytes(bytes: Uint8Array): Point;
  /** Every point of the curve, as it is asked for: the identity, then by x and by y. */
  all(): IterableIterator<Point>;
  /** The sum of `scalars[i]` times `points[i]`, sharing doublings where the multiplier can. */
  sum(points: readonly Point[], scalars: readonly bigint[]): Point;
  /** The same points with Z = 1, at one inversion for all. */
  normalize(points: readonly Point[]): Point[];
  /** The digits that the curve's multiplier gives a scalar. */
  digits(scalar: bigint): Digits;
}

interface Subgroup {
  /** The generator's x. */
  readonly gx: bigint;
  /** The generator's y. */
  readonly gy: bigint;
  /** The generator's order: an odd prime, or on a small curve any. */
  readonly n: bigint;
  /** The cofactor. */
  readonly h: bigint;
}

/** y² = x³ + ax + b modulo p, or y² + xy = x³ + ax² + b modulo poly, or ax² + y² = 1 + dx²y². */
type Equation =
  | { readonly type: 'prime'; readonly p: bigint; readonly a: bigint; readonly b: bigint }
  | { readonly type: 'binary'; readonly poly: bigint; readonly a: bigint; readonly b: bigint }
  | { readonly type: 'edwards'; readonly p: bigint; readonly a?: bigint; readonly d: bigint };

/** A curve and its generator. An Edwards curve's a is 1 unless it is given. */
export type CurveDefinition = Subgroup & Equation;

/**
 * A curve over fewer than 2^20 elements. Without a generator, n is by default the largest prime
 * factor of the number of points, and G is the point of order n with the least (x, y).
 */
export type SmallCurveDefinition = Partial<Subgroup> & Equation;
