// What the commands have in common: how one is described, and how its arguments are checked.

/** A mistake in how the command was called. It ends the process with status 2. */
export class UsageError extends Error {}

/** What a command was called with. */
export interface Call {
  readonly operands: readonly string[];
  /** The options that take a value. */
  readonly values: Readonly<Record<string, string | undefined>>;
  /** The options that take none. */
  readonly flags: ReadonlySet<string>;
  /** Prints lines for people, unless `--json` is given. */
  print(...lines: string[]): void;
}

/** What a command found. */
export interface Outcome {
  /** What `--json` prints. */
  readonly json: object;
  /** Whether the process ends with status 1. */
  readonly failed?: boolean;
}

/** One command. */
export interface Command {
  /** What follows its name in a call. */
  readonly synopsis: string;
  readonly summary: string;
  /** The least and the most operands. */
  readonly operands: readonly [number, number];
  /** The help of each option, by its name and, if it takes a value, a space and that value's name. */
  readonly options: Readonly<Record<string, string>>;
  /** The end of its help. */
  readonly notes?: string;
  run(call: Call): Promise<Outcome>;
}

/** `value`, if it is one of `known`. */
export function choose<T extends string>(what: string, known: readonly T[], value: string): T {
  const found = known.find((name) => name === value);
  if (found) return found;
  throw new UsageError(`there is no ${what} "${value}": choose from ${known.join(', ')}`);
}

/** The value of `--milliseconds`, if it is given. */
export function millisecondsOf({ values: { milliseconds } }: Call): number | undefined {
  if (milliseconds === undefined) return undefined;
  if (Number(milliseconds) > 0 && Number(milliseconds) < Infinity) return Number(milliseconds);
  throw new UsageError(`--milliseconds takes a positive number, not "${milliseconds}"`);
}
