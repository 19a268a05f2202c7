// The messages between the page and its worker, which does all the arithmetic.

/** Sends an update to the page. */
export type Emit<Update> = (update: Update) => void;

/** From the worker: any number of updates, and then a result or an error. */
export type Reply = { id: number } & (
  | { update: unknown }
  | { result: unknown }
  | { error: string; input?: string | undefined; curve?: string | undefined }
);

/** The median of a benchmark's rounds, with the lowest and the highest. */
export interface Spread {
  median: number;
  low: number;
  high: number;
}

/** What every update of a measuring job says. */
export interface Progress {
  /** From 0 to 1. */
  progress: number;
  /** What is being measured. */
  doing: string;
  /** The kernels of the curve at work. */
  kernels: string[];
  /** The step of the worker's clock, in milliseconds. */
  tick: number;
}

/** A job's failure, with the name of the input at fault if there is one. */
export class JobError extends Error {
  constructor(
    message: string,
    readonly input?: string,
    /** The curve that this input would suit. */
    readonly curve?: string,
  ) {
    super(message);
  }
}

/** The message for code that could not be fetched. */
export const NO_DOWNLOAD = 'a part of the page did not download, so check your connection';

/** The message of anything thrown. */
export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
