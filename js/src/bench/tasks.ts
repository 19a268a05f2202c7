// An operation of a library as something to time.
import { CurvecraftError } from '../errors.js';
import { expectChoice } from '../options.js';
import { type Fixed, type Input, makeInputs } from './inputs.js';
import type { Able, Library, Subject } from './library.js';
import { type Entrant, OPERATIONS, type Operation, ROWS, type Row } from './operations.js';
import type { Task } from './stopwatch.js';

/** Single calls cycle through this many inputs, which is more than a branch predictor learns. */
const CYCLE = 64;

const has = (library: Library, calls: Row['needs']): boolean =>
  calls.every((call) => typeof library?.[call] === 'function');

/** The operations that one of our curves or schemes has. */
export const operationsOf = (subject: Subject): Operation[] =>
  OPERATIONS.filter((operation) => {
    const { needs, ours }: Row = ROWS[operation];
    return has(subject, ours ? [...needs, ours] : needs);
  });

/** How the inputs of a workload are made. */
export interface WorkloadOptions {
  /** How many there are, and so the items of an `Each` call. By default 256 there, and else 64. */
  readonly items?: number | undefined;
  readonly fixed?: Fixed | undefined;
}

/** One operation on one curve, with inputs that all its contestants share. */
export class Workload {
  readonly inputs: readonly Input[];
  readonly #subject: Subject;
  readonly #row: Row;

  /** Throws `UNSUPPORTED` if the curve lacks the operation. */
  constructor(subject: Subject, operation: Operation, options: WorkloadOptions = {}) {
    expectChoice(operation, 'operation', OPERATIONS);
    if (!operationsOf(subject).includes(operation))
      throw new CurvecraftError('UNSUPPORTED', `${subject?.name} has no operation ${operation}`);
    const row: Row = ROWS[operation];
    const { items = row.item ? 256 : CYCLE, fixed = row.fixed } = options;
    this.inputs = makeInputs(subject, items, fixed);
    this.#subject = subject;
    this.#row = row;
  }

  /** Whether a library can take part. */
  admits(library: Library): boolean {
    return has(library, this.#row.needs);
  }

  /** The items of its `Each` call. */
  get items(): unknown[] {
    return this.inputs.map((input) => this.#row.item?.(input));
  }

  /** The task of such a library. One with no `Each` call makes single calls in its place. */
  async taskOf(name: string, library: Library): Promise<Task> {
    const [row, { inputs }] = [this.#row, this];
    const entrant: Entrant = { library: library as Able, subject: this.#subject as Able<Subject> };
    const check = (output: unknown, i: number) => row.check(output, inputs[i], entrant);
    const batch = (run: () => unknown): Task<unknown[]> => ({
      name,
      operations: inputs.length,
      run: run as () => unknown[],
      check: (outputs, i) =>
        outputs.length === inputs.length && check(outputs[i % inputs.length], i % inputs.length),
    });

    const each = row.item && (library[row.ours as 'signEach'] as Able['signEach'] | undefined);
    if (each) {
      const { items } = this;
      return batch(() => each(items));
    }
    const isAllAtOnce = row.item && library.isConcurrent;
    const calls: (() => unknown)[] = [];
    for (const input of isAllAtOnce ? inputs : inputs.slice(0, CYCLE))
      calls.push(await row.bind(input, entrant));
    if (isAllAtOnce) return batch(() => Promise.all(calls.map((call) => call())));
    return {
      name,
      operations: 1,
      run: (i) => calls[i % calls.length](),
      check: (output, i) => check(output, i % calls.length),
    };
  }
}
